#include "ui/panels/TextLabel.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace egoscope {

TextLabel::TextLabel(std::string_view text, QPalette::ColorRole role)
{
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    setMinimumWidth(1); // A long word must not widen the window.
    setForegroundRole(role);
    setText(textOf(text));
}

void TextLabel::setBar(const QColor& colour)
{
    m_bar = colour;
    setContentsMargins(8, 2, 2, 2);
}

void TextLabel::setColour(const QColor& colour)
{
    QPalette colours = palette();
    colours.setColor(foregroundRole(), colour);
    setPalette(colours);
}

void TextLabel::paintEvent(QPaintEvent* event)
{
    {
        QPainter painter(this);
        if (m_bar.isValid())
            painter.fillRect(0, 0, 2, height(), m_bar);
        if (hasFocus() && focusPolicy() == Qt::TabFocus) {
            painter.setPen(palette().link().color());
            painter.drawRect(rect().adjusted(0, 0, -1, -1));
        }
    }
    QLabel::paintEvent(event);
}

void TextLabel::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit clicked();
    else
        QLabel::keyPressEvent(event);
}

void TextLabel::mouseReleaseEvent(QMouseEvent* event)
{
    QLabel::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !hasSelectedText())
        emit clicked();
}

QLabel* makeHeading(const QString& title)
{
    auto* heading = new QLabel(title);
    heading->setFont(theme::font(0.8, QFont::Bold));
    heading->setForegroundRole(QPalette::PlaceholderText);
    return heading;
}

QLabel* makeBadge(const char* name, const QString& text, Status status, BadgeStyle style)
{
    auto* badge = new QLabel(text);
    badge->setObjectName(name);
    badge->setAlignment(Qt::AlignCenter);
    badge->setFont(theme::font(1.3, QFont::Bold));
    badge->setStyleSheet(QString(style == BadgeStyle::Hollow
                                     ? "#%2 { border: 2px dashed %1; color: %1; border-radius: 5px; padding: 2px }"
                                     : "#%2 { background: %1; color: palette(base); border-radius: 5px; padding: 4px }")
                             .arg(theme::colourOf(status).name(), name));
    return badge;
}

} // namespace egoscope

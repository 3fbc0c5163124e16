#include "ui/panels/TextLabel.h"

#include "ui/Theme.h"

#include <QMouseEvent>

namespace egoscope {

TextLabel::TextLabel(std::string_view text, QPalette::ColorRole role)
{
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    setMinimumWidth(1);                      // A long word must not widen the window.
    setForegroundRole(QPalette::WindowText); // Else it would depend on the background.
    setColour(palette().color(role));
    setText(QString::fromUtf8(text.data(), qsizetype(text.size())));
}

void TextLabel::setColour(const QColor& colour)
{
    QPalette colours = palette();
    colours.setColor(QPalette::WindowText, colour);
    setPalette(colours);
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

} // namespace egoscope

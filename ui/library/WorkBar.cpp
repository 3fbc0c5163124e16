#include "ui/library/WorkBar.h"

#include "ui/Theme.h"
#include "ui/panels/TextLabel.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace egoscope {

WorkBar::WorkBar(const QString& name) : m_text(new TextLabel), m_progress(new QProgressBar), m_close(new QToolButton)
{
    setAutoFillBackground(true);
    m_text->setObjectName(name);
    m_text->setFont(theme::font(0.9));
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    m_close->setObjectName(name + "_close");
    m_close->setIcon(theme::icon("cancel"));
    m_close->setAutoRaise(true);
    auto* lines = new QVBoxLayout;
    lines->setSpacing(4);
    lines->addWidget(m_text);
    lines->addWidget(m_progress);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 6, 5);
    layout->addLayout(lines, 1);
    layout->addWidget(m_close);
    hide();
    connect(m_close, &QToolButton::clicked, this, [this] {
        if (m_progress->isHidden())
            hide();
        emit closed();
    });
}

void WorkBar::showProgress(const QString& text, std::optional<int> percent, bool canCancel)
{
    m_progress->setAccessibleName(text);
    m_progress->setMaximum(percent ? 100 : 0);
    m_progress->setValue(percent.value_or(0));
    m_progress->show();
    m_close->setVisible(canCancel);
    say(percent ? QString("%1: %2%").arg(text, QString::number(*percent)) : text, false, "Cancel");
}

void WorkBar::showOutcome(const QString& text, bool isBad)
{
    m_progress->hide();
    m_close->show();
    say(text, isBad, "Dismiss");
}

void WorkBar::say(const QString& text, bool isBad, const QString& closing)
{
    QPalette colours;
    colours.setColor(QPalette::Window, isBad ? QColor(255, 70, 70, 70) : QColor(61, 155, 255, 50));
    setPalette(colours);
    m_text->setText(text);
    m_close->setText(closing);
    m_close->setToolTip(closing);
    setVisible(!text.isEmpty());
}

} // namespace egoscope

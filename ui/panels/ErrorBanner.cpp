#include "ui/panels/ErrorBanner.h"

#include "ui/Theme.h"
#include "ui/panels/TextLabel.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace egoscope {

ErrorBanner::ErrorBanner() : m_text(new TextLabel)
{
    QPalette colours;
    colours.setColor(QPalette::Window, QColor(255, 70, 70, 90));
    setPalette(colours);
    setAutoFillBackground(true);
    m_text->setObjectName("error");

    auto* dismiss = new QToolButton;
    dismiss->setIcon(theme::icon("cancel"));
    dismiss->setAutoRaise(true);
    dismiss->setAccessibleName("Dismiss");
    dismiss->setToolTip("Dismiss");
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(m_text, 1);
    layout->addWidget(dismiss);
    hide();
}

void ErrorBanner::setError(const QString& error)
{
    m_text->setText(error);
    setVisible(!error.isEmpty());
}

} // namespace egoscope

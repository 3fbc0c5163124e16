#include "ui/panels/VerdictPanel.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"
#include "ui/panels/VerdictView.h"

#include <QEvent>
#include <QScrollBar>
#include <QVBoxLayout>

namespace egoscope {

VerdictPanel::VerdictPanel(Workbench& bench) : m_bench(bench), m_notices(new TextLabel), m_verdict(new QWidget)
{
    setAccessibleName("Verdict");
    m_notices->setObjectName("notices");
    m_notices->setFont(theme::font(0.9));
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 6, 10, 10);
    layout->addWidget(m_notices);
    layout->addWidget(m_verdict);
    layout->addStretch();
    scrollIn(*this, content);
    connect(&bench, &Workbench::runChanged, this, &VerdictPanel::showVerdict);
    connect(&bench, &Workbench::causeShown, this, [this](const Cause& cause) {
        for (TextLabel* line : m_verdict->findChildren<TextLabel*>("evidence"))
            if (line->text() == textOf(cause.text))
                ensureWidgetVisible(line, 0, 2 * fontMetrics().height());
    });
    connect(&bench.session, &Session::stalenessChanged, this, &VerdictPanel::showVerdict);
}

void VerdictPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &VerdictPanel::showVerdict, Qt::QueuedConnection);
    QScrollArea::changeEvent(event);
}

void VerdictPanel::showNotices()
{
    QStringList lines;
    for (const std::string& notice : m_bench.runs.showsPrevious() || m_bench.edits.draft()
                                         ? m_bench.stage().replay().run().notices
                                         : m_bench.session.notices())
        lines << textOf(notice);
    // The verdict must stay in view below them.
    constexpr qsizetype mostShown = 3;
    m_notices->setToolTip(lines.size() > mostShown ? plainTip(lines.join('\n')) : QString());
    if (lines.size() > mostShown)
        lines = lines.first(mostShown - 1) << QString("and %1 more, in the tooltip").arg(lines.size() - mostShown + 1);
    m_notices->setText(lines.join("\n\n"));
    m_notices->setColour(theme::findingColour());
    m_notices->setVisible(!lines.isEmpty());
}

void VerdictPanel::showVerdict()
{
    if (!m_bench.stage().shown)
        return;
    verticalScrollBar()->setValue(0);
    showNotices();
    auto* verdict = new VerdictView(m_bench);
    delete widget()->layout()->replaceWidget(m_verdict, verdict);
    delete std::exchange(m_verdict, verdict);
    verdict->show();
    for (QWidget* before = this; QWidget * line : verdict->findChildren<QWidget*>())
        if (line->focusPolicy() == Qt::TabFocus)
            setTabOrder(std::exchange(before, line), line);
}

} // namespace egoscope

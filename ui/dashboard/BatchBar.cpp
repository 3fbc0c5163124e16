#include "ui/dashboard/BatchBar.h"

#include "app/QtPaths.h"
#include "app/session/BatchView.h"
#include "ui/Commands.h"
#include "ui/Workbench.h"
#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace egoscope {

BatchBar::BatchBar(Workbench& bench, const Commands& commands)
    : m_bench(bench), m_text(new TextLabel), m_cancel(new QPushButton("Cancel")), m_resume(new QPushButton("Resume…"))
{
    QPalette colours;
    colours.setColor(QPalette::Window, QColor(61, 155, 255, 50));
    setPalette(colours);
    setAutoFillBackground(true);
    m_text->setObjectName("batch_state");
    m_cancel->setObjectName("cancel_batch");
    m_cancel->setToolTip("Finished rows are kept (Ctrl+.)");
    m_resume->setObjectName("resume_batch");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 5, 10, 5);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_cancel);
    layout->addWidget(m_resume);
    hide();

    connect(m_cancel, &QPushButton::clicked, commands.cancelBatch, &QAction::trigger);
    connect(m_resume, &QPushButton::clicked, commands.resumeBatch, &QAction::trigger);
    connect(commands.resumeBatch, &QAction::enabledChanged, m_resume, &QWidget::setVisible);
    connect(&bench.launcher, &BatchLauncher::started, this, [this] { m_notices.clear(); });
    connect(&bench.launcher, &BatchLauncher::ended, this, [this](const QString& error, const QStringList& notices) {
        m_notices = error.isEmpty() ? notices.mid(0, 3) : QStringList(error);
        showState();
    });
    connect(&bench.launcher, &BatchLauncher::changed, this, &BatchBar::showState);
    connect(&bench.batches, &BatchSession::viewChanged, this, &BatchBar::showState);
    connect(&bench, &Workbench::pageChanged, this, &BatchBar::showState);
}

void BatchBar::showState()
{
    const BatchLauncher& launcher = m_bench.launcher;
    const BatchStatus status = launcher.status();
    if (launcher.isRunning() && !m_progress) {
        m_progress = new QProgressBar;
        m_progress->setAccessibleName("Batch progress");
        m_progress->setTextVisible(false);
        m_progress->setFixedHeight(8);
        static_cast<QBoxLayout*>(layout())->insertWidget(1, m_progress, 1);
    }
    if (m_progress) {
        m_progress->setVisible(launcher.isRunning());
        m_progress->setMaximum(int(status.total));
        m_progress->setValue(int(status.done));
    }
    m_cancel->setVisible(launcher.isRunning());
    m_cancel->setEnabled(!launcher.isCancelling());
    if (launcher.isCancelling())
        m_text->setText("Cancelling the batch. Its finished rows are kept.");
    else if (launcher.isRunning())
        m_text->setText(status.total == 0 ? "Listing the scenarios…" : "Running the batch: " + textOf(status.text()));
    else
        m_text->setText(remark());
    setVisible(!m_text->text().isEmpty());
}

QString BatchBar::remark() const
{
    if (!m_bench.showsDashboard())
        return {};
    const BatchView& view = *m_bench.batches.view();
    QStringList lines;
    if (m_bench.batches.isUnfinished())
        lines << (view.batch->isFinished
                      ? "A later run of this batch is unfinished. These are the rows from before it."
                      : QString("This batch is unfinished. Rows so far: %1.").arg(view.batch->rows.size()));
    if (view.baseline && view.baseline != view.batch && !view.baseline->isFinished)
        lines << "The batch that it is compared with is unfinished.";
    if (m_bench.hasLaunchedOpenBatch())
        lines << m_notices;
    return lines.join('\n');
}

} // namespace egoscope

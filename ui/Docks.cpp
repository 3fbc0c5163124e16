#include "ui/Docks.h"

#include "ui/Workbench.h"
#include "ui/panels/CandidatePanel.h"
#include "ui/panels/ConsolePanel.h"
#include "ui/panels/Inspector.h"
#include "ui/panels/PlannerPanel.h"
#include "ui/panels/RunsPanel.h"
#include "ui/panels/VerdictPanel.h"

#include <QAction>
#include <QDockWidget>
#include <QMainWindow>

namespace egoscope {

namespace {

/// Its list or table, or else the first that the Tab key reaches.
QWidget* mainControlOf(QWidget* panel)
{
    QList<QWidget*> controls = panel->findChildren<QWidget*>();
    controls.removeIf([panel](const QWidget* control) {
        return !control->isVisibleTo(panel) || control->window() != panel->window() ||
               !(control->focusPolicy() & Qt::TabFocus);
    });
    std::ranges::stable_partition(controls,
                                  [](const QWidget* control) { return control->inherits("QAbstractItemView"); });
    return controls.value(0, panel);
}

} // namespace

Docks::Docks(QMainWindow& window, Workbench& bench, const Commands& commands) : m_window(window), m_bench(bench)
{
    auto* inspector = new Inspector(bench);
    auto* candidates = new CandidatePanel(bench, *commands.coloursByRank);
    const std::array<QWidget*, 6> panels{new RunsPanel(bench, *commands.toParting),
                                         new PlannerPanel(bench, commands),
                                         new VerdictPanel(bench),
                                         inspector,
                                         candidates,
                                         new ConsolePanel(bench.session)};
    for (QWidget* panel : panels) {
        QAction* command = commands.panels[m_docks.size()];
        auto* dock = m_docks.emplace_back(new QDockWidget(command->iconText(), &window));
        dock->setObjectName(command->iconText());
        dock->setWidget(panel);
        dock->hide();
        panel->setMinimumWidth(230);
        // A dock behind a tab only lies out of sight, and the Tab key would still go there.
        connect(dock, &QDockWidget::visibilityChanged, panel,
                [dock, panel](bool isInView) { panel->setEnabled(isInView || dock->geometry().right() >= 0); });
        connect(command, &QAction::triggered, this, [dock, panel] {
            dock->show();
            dock->raise();
            dock->activateWindow();
            panel->setEnabled(true);
            mainControlOf(panel)->setFocus(Qt::ShortcutFocusReason);
        });
    }
    connect((*this)[Panel::Inspector], &QDockWidget::visibilityChanged, inspector, &Inspector::setInView);
    connect((*this)[Panel::Candidates], &QDockWidget::visibilityChanged, candidates, &CandidatePanel::setInView);
    connect(&bench.session, &Session::outputStarted, (*this)[Panel::Console], &QWidget::raise);
    connect(commands.resetLayout, &QAction::triggered, this, &Docks::arrange);
    connect(&bench, &Workbench::selectionChanged, this, &Docks::showSelection);
}

void Docks::appear()
{
    if (std::exchange(m_haveAppeared, true))
        return;
    arrange();
    m_window.restoreState(m_bench.preferences.value("docks").toByteArray());
}

void Docks::setAside(bool areAside)
{
    if (!m_haveAppeared)
        return;
    if (!areAside) {
        m_window.restoreState(std::exchange(m_stateBeforeAside, {}));
        return;
    }
    m_stateBeforeAside = m_window.saveState();
    for (QDockWidget* dock : m_docks)
        dock->hide();
}

void Docks::remember()
{
    if (m_haveAppeared)
        m_bench.preferences.set("docks", m_stateBeforeAside.isEmpty() ? m_window.saveState() : m_stateBeforeAside);
}

void Docks::arrange()
{
    using enum Panel;
    const Docks& dock = *this;
    for (QDockWidget* each : m_docks) {
        m_window.removeDockWidget(each);
        m_window.addDockWidget(
            each == dock[Runs] || each == dock[Planner] ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea, each);
        each->setFloating(false);
        each->show();
    }
    m_window.tabifyDockWidget(dock[Inspector], dock[Candidates]);
    m_window.tabifyDockWidget(dock[Candidates], dock[Console]);
    dock[Inspector]->raise();

    const int line = m_window.fontMetrics().height();
    const int height = m_window.height() - 7 * line;
    const int spare = std::max(0, m_window.width() - 1400) / 6;
    m_window.resizeDocks({dock[Runs], dock[Verdict]}, {18 * line + spare / 2, 22 * line + spare}, Qt::Horizontal);
    m_window.resizeDocks({dock[Runs], dock[Planner], dock[Verdict], dock[Inspector]},
                         {height * 3 / 10, height * 7 / 10, height * 6 / 10, height * 4 / 10}, Qt::Vertical);
}

/// The panel that describes the selection comes to the front of its tabs.
void Docks::showSelection()
{
    const std::optional<Subject> subject = m_bench.stage().selected;
    if (std::exchange(m_selected, subject) == subject || !subject)
        return;
    (*this)[subject->kind == Subject::Kind::Candidate ? Panel::Candidates : Panel::Inspector]->raise();
}

} // namespace egoscope

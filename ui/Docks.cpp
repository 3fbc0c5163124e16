#include "ui/Docks.h"

#include "ui/Workbench.h"
#include "ui/edit/EditPanel.h"
#include "ui/library/LibraryPanel.h"
#include "ui/panels/CandidatePanel.h"
#include "ui/panels/ConsolePanel.h"
#include "ui/panels/Inspector.h"
#include "ui/panels/PlannerPanel.h"
#include "ui/panels/RunsPanel.h"
#include "ui/panels/VerdictPanel.h"

#include <QAction>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QTabBar>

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

/// The bar of a single tab only lies out of sight, and the Tab key would still go there.
void skipIdleTabBars(const QMainWindow& window)
{
    for (QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        bar->setFocusPolicy(bar->count() > 1 ? Qt::TabFocus : Qt::NoFocus);
}

} // namespace

Docks::Docks(QMainWindow& window, Workbench& bench, const Commands& commands) : m_window(window), m_bench(bench)
{
    auto* inspector = new Inspector(bench);
    auto* candidates = new CandidatePanel(bench, *commands.coloursByRank);
    auto* editing = new EditPanel(bench.edits, commands); // It must hear of Run before the planner's panel.
    const std::array<QWidget*, 7> panels{new RunsPanel(bench, *commands.toParting),
                                         new PlannerPanel(bench, commands),
                                         new VerdictPanel(bench),
                                         inspector,
                                         candidates,
                                         new ConsolePanel(bench.session),
                                         editing};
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
    addLibrary(*commands.library);
    for (const QDockWidget* dock : m_docks + QList{m_library})
        connect(
            dock, &QDockWidget::visibilityChanged, this, [&window] { skipIdleTabBars(window); }, Qt::QueuedConnection);
    connect((*this)[Panel::Inspector], &QDockWidget::visibilityChanged, inspector, &Inspector::setInView);
    connect((*this)[Panel::Candidates], &QDockWidget::visibilityChanged, candidates, &CandidatePanel::setInView);
    connect(&bench.session, &Session::outputStarted, (*this)[Panel::Console], &QWidget::raise);
    connect(commands.resetLayout, &QAction::triggered, this, [this] { keepingLibrary([this] { arrange(); }); });
    connect(commands.typeOperation, &QAction::triggered, commands.panels[qsizetype(Panel::Edit)], &QAction::trigger);
    connect(commands.typeOperation, &QAction::triggered, editing, &EditPanel::startTyping);
    connect(&bench.edits, &EditSession::refused, this, &Docks::showEdits);
    connect(&bench, &Workbench::editingChanged, this, [this](bool isEditing) {
        if (isEditing)
            showEdits();
    });
    connect(&bench, &Workbench::selectionChanged, this, &Docks::showSelection);
}

void Docks::appear()
{
    if (std::exchange(m_haveAppeared, true))
        return;
    keepingLibrary([this] {
        arrange();
        m_window.restoreState(m_bench.preferences.value("docks").toByteArray());
    });
}

void Docks::setAside(bool areAside)
{
    if (!areAside) {
        keepingLibrary([this] { m_window.restoreState(std::exchange(m_stateBeforeAside, {})); });
        return;
    }
    if (m_haveAppeared)
        m_stateBeforeAside = m_window.saveState();
    for (QDockWidget* dock : m_docks + QList{m_library})
        dock->hide();
}

void Docks::remember()
{
    if (m_haveAppeared)
        m_bench.preferences.set("docks", m_stateBeforeAside.isEmpty() ? m_window.saveState() : m_stateBeforeAside);
}

/// Its panel is made when it is first asked for.
void Docks::addLibrary(const QAction& command)
{
    m_library = new QDockWidget(command.iconText(), &m_window);
    m_library->setObjectName(command.iconText());
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_library);
    m_library->hide();
    connect(m_library, &QDockWidget::visibilityChanged, this, [this](bool isInView) {
        if (QWidget* panel = m_library->widget()) {
            panel->setEnabled(isInView || m_library->geometry().right() >= 0);
            m_bench.library.setInUse(isInView);
        }
    });
    connect(&command, &QAction::triggered, this, [this] {
        const bool isNew = !m_library->widget();
        if (isNew)
            m_library->setWidget(new LibraryPanel(m_bench));
        m_library->show();
        m_library->raise();
        m_library->activateWindow();
        if (isNew && !m_haveAppeared)
            m_window.resizeDocks({m_library}, {24 * m_window.fontMetrics().height()}, Qt::Horizontal);
        m_library->widget()->setEnabled(true);
        static_cast<LibraryPanel*>(m_library->widget())->takeFocus();
    });
}

/// Whatever the new layout says, the library stays open or closed.
void Docks::keepingLibrary(const std::function<void()>& change)
{
    const bool isOpen = !m_library->isHidden();
    change();
    m_library->setVisible(isOpen);
    m_library->raise();
}

void Docks::arrange()
{
    using enum Panel;
    const Docks& dock = *this;
    for (QDockWidget* each : m_docks) {
        m_window.removeDockWidget(each);
        m_window.addDockWidget(each == dock[Runs] || each == dock[Planner] || each == dock[Edit]
                                   ? Qt::LeftDockWidgetArea
                                   : Qt::RightDockWidgetArea,
                               each);
        each->setFloating(false);
        each->show();
    }
    m_library->setFloating(false);
    m_window.layout()->setEnabled(false); // Otherwise Qt 6.4 makes the second bar of tabs twice, and leaves one empty.
    m_window.tabifyDockWidget(dock[Planner], dock[Edit]);
    m_window.tabifyDockWidget(dock[Edit], m_library);
    m_window.tabifyDockWidget(dock[Inspector], dock[Candidates]);
    m_window.tabifyDockWidget(dock[Candidates], dock[Console]);
    m_window.layout()->setEnabled(true);
    dock[Inspector]->raise();
    dock[Planner]->raise();

    const int line = m_window.fontMetrics().height();
    const int height = m_window.height() - 7 * line;
    const int spare = std::max(0, m_window.width() - 1400) / 6;
    m_window.resizeDocks({dock[Runs], dock[Verdict]}, {18 * line + spare / 2, 22 * line + spare}, Qt::Horizontal);
    m_window.resizeDocks({dock[Runs], dock[Planner], dock[Verdict], dock[Inspector]},
                         {height * 3 / 10, height * 7 / 10, height * 6 / 10, height * 4 / 10}, Qt::Vertical);
}

void Docks::showEdits()
{
    if (!m_stateBeforeAside.isEmpty())
        return;
    (*this)[Panel::Edit]->show();
    (*this)[Panel::Edit]->raise();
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

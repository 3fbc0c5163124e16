#include "ui/panels/RunsPanel.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QEvent>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace egoscope {
namespace {

QString factsOf(const Scenario& scenario)
{
    const auto counted = [](std::size_t count, const QString& noun) {
        return QString("%1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
    };
    return QString("%1 · %2 · %3 s a step")
        .arg(counted(scenario.lanelets.size(), "lanelet"), counted(scenario.obstacles.size(), "obstacle"))
        .arg(scenario.dt);
}

QString hintFor(const std::vector<RunEntry>& entries, bool isDraft)
{
    if (isDraft)
        return "Run plans a copy with the edits.";
    return entries.empty() ? "No runs yet. Press Run to plan one." : "Tick a second run to overlay it.";
}

} // namespace

RunsPanel::RunsPanel(Workbench& bench, QAction& jumpToParting)
    : m_bench(bench), m_title(new TextLabel), m_facts(new TextLabel({}, QPalette::PlaceholderText)),
      m_scenarios(makeChoice("Scenario")), m_list(new QTreeWidget),
      m_hint(new TextLabel({}, QPalette::PlaceholderText)), m_parting(new QPushButton)
{
    m_title->setFont(theme::font(0.9, QFont::Bold));
    m_title->setTextInteractionFlags(Qt::NoTextInteraction);
    m_facts->setFont(theme::font(0.85));
    m_hint->setFont(theme::font(0.85));
    m_parting->setObjectName("parting");
    m_list->setObjectName("runs");
    m_list->setAccessibleName("Runs");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setMinimumHeight(3 * fontMetrics().height());
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 6);
    layout->setSpacing(4);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_title, m_facts, m_scenarios, m_list, m_hint, m_parting})
        layout->addWidget(widget);

    connect(&bench, &Workbench::runChanged, this, &RunsPanel::showScenario);
    connect(&bench.runs, &RunList::changed, this, &RunsPanel::showEntries);
    connect(&bench.edits, &EditSession::draftChanged, this, &RunsPanel::showEntries);
    connect(&bench, &Workbench::stageChanged, this, &RunsPanel::showParting);
    connect(m_parting, &QPushButton::clicked, &jumpToParting, &QAction::trigger);
    connect(m_scenarios, &QComboBox::activated, this, [this](int index) {
        m_bench.session.open(m_bench.session.run()->scenarioChoices[index]);
        showScenario(); // It names the open one until the other has been read.
    });
    connect(m_list, &QTreeWidget::itemChanged, this, &RunsPanel::tick);
    connect(m_list, &QTreeWidget::itemPressed, this, [this] { m_hasJustTicked = false; });
    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (!m_hasJustTicked)
            open(item);
    });
    connect(m_list, &QTreeWidget::itemActivated, this, &RunsPanel::open);
}

void RunsPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_bench.stage().shown)
        showEntries();
    QWidget::changeEvent(event);
}

void RunsPanel::showScenario()
{
    const Run& run = *m_bench.session.run();
    const Scenario& scenario = m_bench.stage().replay().scenario();
    m_title->setText(textOf(scenario.id).replace('_', "_\u200b")); // It may wrap there.
    m_facts->setText(factsOf(scenario));
    QStringList names;
    for (const std::filesystem::path& path : run.scenarioChoices)
        names << toQString(path.filename());
    m_scenarios->clear();
    m_scenarios->addItems(names);
    m_scenarios->setCurrentIndex(int(names.indexOf(toQString(run.scenarioPath.filename()))));
    m_scenarios->setVisible(names.size() > 1);
}

void RunsPanel::showEntries()
{
    const bool isDraft = m_bench.edits.draft() != nullptr;
    const std::vector<RunEntry> entries = isDraft ? std::vector<RunEntry>() : m_bench.runs.entries();
    const QSignalBlocker quiet(m_list);
    while (m_list->topLevelItemCount() > std::ssize(entries))
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; const RunEntry& entry : entries) {
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        ++row;
        bool isShown = !entry.path.empty() && entry.path == m_bench.session.run()->path();
        bool isCompared = entry.path == m_bench.runs.compared();
        if (m_bench.runs.showsPrevious())
            std::swap(isShown, isCompared);
        item->setText(0, textOf(entry.name()));
        item->setCheckState(0, isShown || isCompared ? Qt::Checked : Qt::Unchecked);
        item->setFont(0, theme::font(1, isShown ? QFont::Bold : QFont::Normal));
        item->setForeground(0, isCompared ? theme::colourOf(look::otherPath.colour) : palette().text());
        item->setText(1, entry.badge.empty() ? "…" : textOf(entry.badge));
        item->setFont(1, theme::font(0.85, entry.status ? QFont::Bold : QFont::Normal));
        item->setForeground(1, theme::colourOf(entry.status.value_or(Status::Skip)));
        for (const int column : {0, 1})
            item->setToolTip(column,
                             plainTip(textOf(entry.name() + (entry.remark.empty() ? "" : '\n' + entry.remark))));
    }
    // Names that start alike are told apart by their ends.
    constexpr std::size_t start = 10;
    m_list->setTextElideMode(entries.size() > 1 &&
                                     entries[0].name().substr(0, start) == entries[1].name().substr(0, start)
                                 ? Qt::ElideLeft
                                 : Qt::ElideMiddle);
    m_hint->setText(hintFor(entries, isDraft));
    m_hint->setVisible(isDraft || (entries.size() != 1 && !m_bench.runs.compared()));
}

void RunsPanel::showParting()
{
    const std::optional<TimeStep> step = m_bench.stage().parting();
    m_parting->setText(step ? QString("They part at step %1 (J)").arg(*step) : "They drive alike");
    m_parting->setEnabled(step.has_value());
    m_parting->setVisible(bool(m_bench.stage().other));
}

void RunsPanel::open(QTreeWidgetItem* item)
{
    const std::filesystem::path path = m_bench.runs.entries()[m_list->indexOfTopLevelItem(item)].path;
    if (path.empty())
        m_bench.runs.showPrevious(true);
    else if (path != m_bench.session.run()->path())
        m_bench.session.showRun(path);
    else if (m_bench.runs.showsPrevious())
        m_bench.runs.showPrevious(false);
}

void RunsPanel::tick(QTreeWidgetItem* item)
{
    m_hasJustTicked = true;
    const std::filesystem::path path = m_bench.runs.entries()[m_list->indexOfTopLevelItem(item)].path;
    const std::filesystem::path shown = m_bench.session.run()->path();
    const std::optional<std::filesystem::path> compared = m_bench.runs.compared();
    if (shown.empty() && !path.empty()) {
        m_bench.session.showRun(path);
    } else if (path.empty() || path != shown) {
        m_bench.runs.compareWith(item->checkState(0) == Qt::Checked ? std::optional(path) : std::nullopt);
    } else if (compared && !compared->empty()) { // The other one is left.
        m_bench.runs.compareWith({});
        m_bench.session.showRun(*compared);
    } else {
        showEntries();
    }
}

} // namespace egoscope

#include "ui/dashboard/Dashboard.h"

#include "app/QtPaths.h"
#include "ui/Commands.h"
#include "ui/RecentFolders.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/dashboard/ChartView.h"
#include "ui/dashboard/FigureTables.h"
#include "ui/dashboard/Headlines.h"
#include "ui/dashboard/RowsView.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QHeaderView>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>
#include <QTableWidget>
#include <QToolButton>

namespace egoscope {
namespace {

QTableWidget* makeFigureTable(const QString& name)
{
    auto* table = new QTableWidget;
    makeCompact(*table, name);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setWordWrap(false);
    table->horizontalHeader()->setHighlightSections(false);
    return table;
}

QToolButton* makeButton(QAction* command)
{
    auto* button = new QToolButton;
    button->setDefaultAction(command);
    button->setAutoRaise(true);
    button->setIconSize({20, 20});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

} // namespace

Dashboard::Dashboard(Workbench& bench, const Commands& commands)
    : m_bench(bench), m_commands(commands), m_title(new TextLabel),
      m_origin(new TextLabel({}, QPalette::PlaceholderText)), m_comparisons(new QMenu("Compare", this)),
      m_headlines(new Headlines), m_tabs(new QTabWidget), m_rows(new RowsView), m_weights(makeFigureTable("Heat map")),
      m_differences(makeFigureTable("Differences"))
{
    m_weights->setAlternatingRowColors(false);
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName("Tables");
    m_tabs->tabBar()->setDrawBase(false);
    m_tabs->addTab(m_rows, "&Runs");
    m_tabs->addTab(m_weights, "W&eights");
    m_tabs->addTab(m_differences, "&Differences");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 4, 10, 0);
    layout->setSpacing(8);
    layout->addLayout(makeHeader());
    layout->addWidget(m_headlines);
    auto* splitter = new QSplitter(Qt::Vertical);
    layout->addWidget(splitter, 1);
    splitter->addWidget(makeCharts());
    splitter->addWidget(m_tabs);
    splitter->setHandleWidth(8);
    splitter->setCollapsible(1, false);
    splitter->setSizes({3300, 6700});
    setFocusProxy(m_rows);

    bindRows();
    connect(m_comparisons, &QMenu::aboutToShow, this, &Dashboard::listComparisons);
    connect(&bench.batches, &BatchSession::viewChanged, this, &Dashboard::showView);
    showView(false);
}

QLayout* Dashboard::makeHeader()
{
    m_title->setObjectName("batch");
    m_title->setFont(theme::font(1.3, QFont::Bold));
    m_title->setWordWrap(false);
    m_origin->setWordWrap(false);
    m_comparisons->setObjectName("comparisons");
    m_comparisons->setIcon(theme::icon("layers"));
    QToolButton* compare = makeButton(m_comparisons->menuAction());
    compare->setPopupMode(QToolButton::InstantPopup);
    QToolButton* toRun = makeButton(m_commands.toRun);
    connect(&m_bench, &Workbench::runChanged, toRun, &QWidget::show);

    auto* header = new QHBoxLayout;
    header->addWidget(m_title);
    header->addSpacing(6);
    header->addWidget(m_origin, 1);
    for (QToolButton* button : {toRun, compare, makeButton(m_commands.newBatch), makeButton(m_commands.openFolder)})
        header->addWidget(button);
    if (!m_bench.session.run())
        toRun->hide();
    return header;
}

QWidget* Dashboard::makeCharts()
{
    auto* charts = new QWidget;
    auto* row = new QHBoxLayout(charts);
    row->setContentsMargins({});
    row->setSpacing(8);
    for (std::size_t i = 0; i < m_bench.batches.view()->charts.size(); ++i) {
        row->addWidget(m_charts.emplace_back(new ChartView(i)), 1);
        connect(m_charts.back(), &ChartView::barPicked, this, [this, i](const std::string& label) {
            m_tabs->setCurrentWidget(m_rows);
            m_rows->toggleBar(i, label);
        });
    }
    return charts;
}

void Dashboard::bindRows()
{
    connect(m_rows, &RowsView::lineOpened, &m_bench, &Workbench::openRow);
    connect(m_rows, &RowsView::filterChanged, this, [this] {
        const std::map<std::size_t, std::string>& bars = m_rows->filter().bars;
        for (std::size_t i = 0; ChartView * chart : m_charts) {
            chart->setPicked(bars.contains(i) ? bars.at(i) : "");
            ++i;
        }
    });
    const auto bind = [this](const QAction* command, void (RowsView::*effect)()) {
        connect(command, &QAction::triggered, this, [this, effect] {
            m_tabs->setCurrentWidget(m_rows);
            (m_rows->*effect)();
        });
    };
    bind(m_commands.filterRows, &RowsView::focusFilter);
    bind(m_commands.clearFilters, &RowsView::clearFilters);
    bind(m_commands.sortRows, &RowsView::sortByCurrentColumn);
}

void Dashboard::showView(bool isReload)
{
    const std::shared_ptr<const BatchView> view = m_bench.batches.view();
    const BatchRecord& record = view->batch->record;
    m_title->setText(textOf(nameOf(*view->batch)));
    m_title->setToolTip(plainTip(shortened(toQString(view->batch->folder))));
    const QDateTime started = QDateTime::fromString(textOf(record.started), Qt::ISODate).toLocalTime();
    m_origin->setText(
        QString("started %1  ·  egoscope %2").arg(started.toString("yyyy-MM-dd HH:mm"), textOf(record.version)));
    m_origin->setToolTip(record.command.empty() ? QString() : plainTip(textOf(record.command)));
    m_headlines->setView(view);
    for (ChartView* chart : m_charts)
        chart->setView(view);
    m_rows->setView(view, isReload);
    if (view->comparison)
        showDifferences(*m_differences, *view->comparison);
    if (isReload)
        return;
    showWeights(*m_weights, view->weights);
    m_tabs->setTabVisible(m_tabs->indexOf(m_weights), !view->weights.rows.empty());
    m_tabs->setTabVisible(m_tabs->indexOf(m_differences), view->comparison.has_value());
    m_tabs->tabBar()->setVisible(!view->weights.rows.empty() || view->comparison);
    m_tabs->setCurrentWidget(m_rows);
    m_rows->setFocus();
}

/// Every two planners of the batch, or every planner of the one batch with every planner of the other.
void Dashboard::listComparisons()
{
    const std::shared_ptr<const BatchView> view = m_bench.batches.view();
    const StoredBatch& after = *view->batch;
    const StoredBatch& before = view->baseline ? *view->baseline : after;
    m_comparisons->clear();
    m_comparisons->addAction(m_commands.compareBatch);
    m_comparisons->addSeparator();
    const bool hasChoice = before.record.planners.size() > 1 || after.record.planners.size() > 1;
    for (std::size_t old = 0; hasChoice && old < before.record.planners.size(); ++old)
        for (std::size_t now = &before == &after ? old + 1 : 0; now < after.record.planners.size(); ++now) {
            const std::vector names{before.record.planners[old].name, after.record.planners[now].name};
            QAction* pair = m_comparisons->addAction(
                textOf(oneLine(names[0] + " → " + names[1])).replace('&', "&&"), this,
                [this, names, folder = before.folder] { m_bench.batches.compareWith(folder, names); });
            pair->setCheckable(true);
            pair->setChecked(view->comparison && view->sides[0].planner == old && view->sides[1].planner == now);
        }
    m_comparisons->addSeparator();
    m_comparisons->addActions({m_commands.swapSides, m_commands.stopComparing});
}

} // namespace egoscope

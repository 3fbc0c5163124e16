#include "ui/panels/CandidatePanel.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QGridLayout>
#include <QHeaderView>
#include <QTableView>

#include <ranges>

namespace egoscope {

CandidatePanel::CandidatePanel(Workbench& bench, QAction& coloursByRank)
    : m_bench(bench), m_view(new QTableView), m_summary(new TextLabel({}, QPalette::PlaceholderText))
{
    m_sorted.setSourceModel(&m_table);
    m_sorted.setSortRole(CandidateTable::sortRole);
    makeCompact(*m_view, "Candidates");
    m_view->setModel(&m_sorted);
    m_view->setSortingEnabled(true);
    m_view->sortByColumn(CandidateTable::Rank, Qt::AscendingOrder);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setWordWrap(false);
    m_view->setIconSize({10, 10});
    m_view->horizontalHeader()->setHighlightSections(false);
    m_view->horizontalHeader()->setResizeContentsPrecision(0);
    m_summary->setObjectName("cycle");
    m_summary->setFont(theme::font(0.9));

    auto* sort = new QAction(m_view);
    sort->setShortcuts({Qt::Key_Return, Qt::Key_Enter});
    sort->setShortcutContext(Qt::WidgetShortcut);
    m_view->addAction(sort);
    connect(sort, &QAction::triggered, this, [this] {
        const int column = std::max(0, m_view->currentIndex().column());
        const bool reverses = column == m_sorted.sortColumn() && m_sorted.sortOrder() == Qt::AscendingOrder;
        m_view->sortByColumn(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
    });

    QComboBox* colours = makeChoice("Colours", {"by reason", "by rank"});
    colours->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    colours->setToolTip("How candidates are coloured (K)");
    colours->setCurrentIndex(int(coloursByRank.isChecked()));
    connect(colours, &QComboBox::activated, &coloursByRank, &QAction::setChecked);
    connect(&coloursByRank, &QAction::toggled, colours, &QComboBox::setCurrentIndex);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 6, 10, 4);
    layout->addWidget(m_summary, 0, 0);
    layout->addWidget(colours, 0, 1, Qt::AlignTop);
    layout->addWidget(m_view, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);

    connect(&bench, &Workbench::runChanged, this, [this] {
        m_fittedColumns = 0;
        m_table.show(m_bench.stage(), m_bench.clock.step()); // Even while hidden, it lets go of the earlier run.
        showCycle();
    });
    connect(&bench, &Workbench::layersChanged, this, &CandidatePanel::showCycle);
    connect(&bench.clock, &PlaybackClock::stepChanged, this, &CandidatePanel::showCycle);
    connect(&bench, &Workbench::selectionChanged, this, &CandidatePanel::showSelection);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty())
            m_bench.select(m_table.subjectAt(m_sorted.mapToSource(rows.front().topLeft()).row()));
    });
}

void CandidatePanel::setInView(bool isInView)
{
    m_isInView = isInView;
    showCycle();
}

void CandidatePanel::showCycle()
{
    const Stage& stage = m_bench.stage();
    if (!stage.shown || !m_isInView)
        return;
    m_table.show(stage, m_bench.clock.step());
    const int count = m_table.rowCount();
    m_summary->setText(count > 0                    ? QString("%1 in this cycle").arg(count)
                       : stage.replay().run().trace ? "The trace has none for this cycle."
                                                    : "This run has no trace.");
    m_view->setColumnHidden(CandidateTable::Kind, !m_table.hasKinds());
    m_view->setColumnHidden(CandidateTable::Vehicle, stage.replay().actors().size() < 2);
    if (count > 0 && std::exchange(m_fittedColumns, m_table.columnCount()) != m_table.columnCount()) {
        m_view->resizeColumnsToContents();
        // These keep their widths while the cycles go by.
        const auto makeRoom = [this](int column, const QString& text) {
            m_view->setColumnWidth(
                column, std::max(m_view->columnWidth(column), m_view->fontMetrics().horizontalAdvance(text) + 12));
        };
        makeRoom(CandidateTable::Cost, "0.00e+00");
        makeRoom(CandidateTable::Outcome, "✕ obstacle 00000");
        for (const std::string& outcome : stage.replay().rejections() | std::views::take(20))
            makeRoom(CandidateTable::Outcome, textOf(outcome).replace("rejected: ", "✕ ").left(26));
    }
    showSelection();
}

void CandidatePanel::showSelection()
{
    if (!m_isInView)
        return;
    const std::optional<Subject> subject = m_bench.stage().selected;
    if (const std::optional<int> row = subject ? m_table.rowOf(*subject) : std::nullopt; !row)
        m_view->clearSelection();
    else if (const int sorted = m_sorted.mapFromSource(m_table.index(*row, 0)).row();
             !m_view->selectionModel()->isRowSelected(sorted))
        m_view->selectRow(sorted);
}

} // namespace egoscope

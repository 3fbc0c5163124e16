#include "ui/dashboard/RowsView.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

#include <fmt/core.h>

namespace egoscope {
namespace {

std::string reasonOf(const BatchRow& row)
{
    if (row.hasPassed)
        return row.reason.empty() ? "passes every check" : "passes every check; " + row.reason;
    if (row.why().empty())
        return row.cause;
    return row.reason.empty() || row.why() == row.reason ? row.why() : row.why() + "; " + row.reason;
}

std::string reasonOf(const BatchLine& line)
{
    if (line.isWhole())
        return oneLine("Before: " + reasonOf(*line.before)) + '\n' + oneLine("After: " + reasonOf(*line.after));
    return oneLine(fmt::format("{}: {}", line.name(), reasonOf(line.latest())));
}

} // namespace

RowsView::RowsView()
    : m_text(new QLineEdit), m_group(makeChoice("Results")), m_planner(makeChoice("Planners")),
      m_count(new TextLabel({}, QPalette::PlaceholderText)), m_table(new QTableView), m_reason(new TextLabel)
{
    makeCompact(*m_table, "Rows");
    m_table->setModel(&m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setWordWrap(false);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->installEventFilter(this);
    QHeaderView* header = m_table->horizontalHeader();
    header->setHighlightSections(false);
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    m_reason->setObjectName("reason");
    m_reason->setFont(theme::font(0.9));
    m_reason->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_reason->setFixedHeight(2 * m_reason->fontMetrics().lineSpacing() + 2);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 4);
    layout->setSpacing(4);
    layout->addLayout(makeFilterBar());
    layout->addWidget(m_table, 1);
    layout->addWidget(m_reason);
    setFocusProxy(m_table);

    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] { showLines(false); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &RowsView::showCurrent);
    connect(m_table, &QTableView::doubleClicked, this,
            [this](const QModelIndex& index) { emit lineOpened(*m_model.lines()[index.row()]); });
}

QLayout* RowsView::makeFilterBar()
{
    m_text->setObjectName("filter");
    m_text->setAccessibleName("Filter");
    m_text->setPlaceholderText("Filter by name, cause or reason (Ctrl+F)");
    m_text->setClearButtonEnabled(true);
    m_text->addAction(theme::icon("find"), QLineEdit::LeadingPosition);
    m_text->setMaximumWidth(22 * fontMetrics().height());
    m_text->installEventFilter(this);
    connect(m_text, &QLineEdit::textEdited, this, &RowsView::takeFilter);
    auto* bar = new QHBoxLayout;
    bar->addWidget(m_text, 100);
    for (QComboBox* choice : {m_group, m_planner}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(choice, &QComboBox::activated, this, &RowsView::takeFilter);
        bar->addWidget(choice);
    }
    for (std::size_t chart = 0; chart < m_bars.size(); ++chart) {
        QToolButton* button = m_bars[chart] = new QToolButton;
        button->setIcon(theme::icon("cancel"));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, chart] { toggleBar(chart, m_filter.bars.at(chart)); });
        bar->addWidget(button);
    }
    m_count->setObjectName("shown");
    m_count->setWordWrap(false);
    bar->addStretch(1);
    bar->addWidget(m_count);
    return bar;
}

void RowsView::setView(std::shared_ptr<const BatchView> view, bool isReload)
{
    const bool wasEmpty = !m_view || m_view->lines.empty();
    const int scrolled = m_table->verticalScrollBar()->value();
    m_view = std::move(view);
    if (!isReload) {
        m_filter = {};
        m_text->clear();
        const QSignalBlocker blocker(m_table->horizontalHeader());
        m_table->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
        m_table->setCurrentIndex({});
    }
    std::erase_if(m_filter.bars, [this](const auto& bar) {
        return std::ranges::count(m_view->charts[bar.first].labels, bar.second) == 0;
    });
    listChoices();
    showLines(isReload);
    if (!isReload || wasEmpty)
        fitColumns();
    if (isReload)
        m_table->verticalScrollBar()->setValue(scrolled);
}

/// In place, so that a list that is open stays so while a batch grows.
void RowsView::listChoices()
{
    const auto list = [](QComboBox& choice, const QStringList& texts) {
        while (choice.count() > texts.size())
            choice.removeItem(choice.count() - 1);
        for (int i = 0; i < texts.size(); ++i)
            if (i < choice.count())
                choice.setItemText(i, texts[i]);
            else
                choice.addItem(texts[i]);
    };
    QStringList groups;
    for (const ResultGroup& group : resultGroupsOf(*m_view))
        groups << textOf(fmt::format("{} ({})", group.name, std::ranges::count_if(m_view->lines, group.holds)));
    list(*m_group, groups);
    m_group->setCurrentIndex(int(m_filter.group));
    list(*m_planner, QStringList("all planners") + textsOf(m_view->sideNames));
    m_planner->setCurrentIndex(std::max(0, m_planner->findText(textOf(m_filter.planner))));
    m_planner->setVisible(!m_view->comparison && m_view->sides.size() > 1);
}

/// By what a column may hold, as the widths must suit every order and filter.
void RowsView::fitColumns()
{
    const QFontMetrics metrics = m_table->fontMetrics();
    const int padding = metrics.height();
    for (int i = 0; const BatchColumn& column : m_model.columns()) {
        std::string_view longest = column.text ? "" : column.kind == BatchColumn::Kind::Step ? "0000" : "0000000.00";
        if (column.text && !m_view->batch->isFinished) // Longer texts may be yet to come.
            longest = column.kind == BatchColumn::Kind::Name    ? "DEU_AachenBendplatz-1_151520_T-1539"
                      : column.kind == BatchColumn::Kind::Plain ? "off the road"
                                                                : "ERROR";
        if (column.text)
            for (const BatchLine& line : m_view->lines)
                longest = std::ranges::max(longest, column.text(line), {}, &std::string_view::size);
        const int content = metrics.horizontalAdvance(textOf(longest)) + (column.text ? 2 * padding : padding / 2);
        m_table->setColumnWidth(
            i, std::max(std::min(content, 19 * padding), m_table->horizontalHeader()->sectionSizeHint(i)));
        ++i;
    }
    m_table->horizontalScrollBar()->setValue(0);
}

void RowsView::toggleBar(std::size_t chart, const std::string& label)
{
    if (std::exchange(m_filter.bars[chart], label) == label)
        m_filter.bars.erase(chart);
    showLines(true);
}

void RowsView::clearFilters()
{
    m_text->clear();
    m_filter = {};
    listChoices();
    showLines(true);
    m_table->setFocus();
}

void RowsView::focusFilter()
{
    m_text->setFocus(Qt::ShortcutFocusReason);
    m_text->selectAll();
}

void RowsView::sortByCurrentColumn()
{
    QHeaderView* header = m_table->horizontalHeader();
    const int column = std::max(0, m_table->currentIndex().column());
    const bool reverses =
        column == header->sortIndicatorSection() && header->sortIndicatorOrder() == Qt::AscendingOrder;
    header->setSortIndicator(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
}

bool RowsView::eventFilter(QObject* target, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (target == m_text && (isEnter || key == Qt::Key_Down))
        m_table->setFocus();
    else if (isEnter && currentLine())
        emit lineOpened(*currentLine());
    else
        return false;
    return true;
}

const BatchLine* RowsView::currentLine() const
{
    const QModelIndex index = m_table->currentIndex();
    return index.isValid() ? m_model.lines()[index.row()] : nullptr;
}

void RowsView::takeFilter()
{
    m_filter.text = m_text->text();
    m_filter.group = m_group->currentIndex();
    m_filter.planner = m_planner->currentIndex() > 0 ? m_view->sideNames[m_planner->currentIndex() - 1] : "";
    showLines(true);
}

void RowsView::showLines(bool keepsLine)
{
    const BatchRow current = keepsLine && currentLine() ? currentLine()->latest() : BatchRow();
    const int column = std::max(0, m_table->currentIndex().column());
    const int scrolled = m_table->horizontalScrollBar()->value();
    const QHeaderView* header = m_table->horizontalHeader();
    m_model.show(m_view, {header->sortIndicatorSection(), header->sortIndicatorOrder() == Qt::DescendingOrder},
                 m_filter);

    const std::vector<const BatchLine*>& lines = m_model.lines();
    const auto kept = std::ranges::find_if(lines, [&current](const BatchLine* line) {
        return line->latest().input() == current.input() && line->latest().planner == current.planner;
    });
    m_table->setCurrentIndex(m_model.index(kept == lines.end() ? 0 : int(kept - lines.begin()), column));
    m_table->horizontalScrollBar()->setValue(scrolled);
    m_count->setText(textOf(fmt::format("{} of {} shown", lines.size(), m_view->lines.size())));
    showBars();
    showCurrent();
    emit filterChanged();
}

void RowsView::showBars()
{
    for (std::size_t chart = 0; chart < m_bars.size(); ++chart) {
        const auto bar = m_filter.bars.find(chart);
        m_bars[chart]->setVisible(bar != m_filter.bars.end());
        if (bar == m_filter.bars.end())
            continue;
        const bool isStep = m_view->charts[chart].kind == Chart::Kind::Histogram;
        m_bars[chart]->setText(textOf((isStep ? "end step " : "") + bar->second).left(30).replace('&', "&&"));
        m_bars[chart]->setToolTip("Stop filtering by this bar");
    }
}

void RowsView::showCurrent()
{
    if (const BatchLine* line = currentLine())
        m_reason->setText(textOf(reasonOf(*line)));
    else
        m_reason->setText(m_view->lines.empty() ? "There are no rows yet."
                                                : "No row passes the filters. Esc clears them.");
    m_reason->setToolTip(plainTip(m_reason->text()));
}

} // namespace egoscope

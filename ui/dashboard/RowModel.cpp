#include "ui/dashboard/RowModel.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"

namespace egoscope {
namespace {

using Kind = BatchColumn::Kind;

/// For the cells that say whether a run has passed, or has begun or ceased to.
std::optional<Status> statusOf(const BatchLine& line, Kind kind)
{
    const bool hasFlipped = !line.hasOtherInput() && (line.isNewlyFailing() || line.isNewlyPassing());
    const BatchRow* row = nullptr;
    if (kind == Kind::ResultBefore)
        row = line.before;
    else if (kind == Kind::Result || (kind == Kind::Change && hasFlipped))
        row = line.after;
    return row ? std::optional(row->hasPassed ? Status::Pass : Status::Fail) : std::nullopt;
}

QString cellOf(const BatchLine& line, const BatchColumn& column)
{
    if (const std::optional<Status> status = statusOf(line, column.kind)) {
        const QString arrow = status == Status::Pass ? "▲" : "▼";
        return (column.kind == Kind::Change ? arrow : theme::symbolOf(*status)) + ' ' + textOf(column.text(line));
    }
    if (column.text)
        return textOf(column.text(line));
    const BatchRow::Figure figure = column.figure(line);
    if (!figure)
        return {};
    const QString sign = column.kind == Kind::Difference && *figure > 0 ? "+" : "";
    return sign + (std::abs(*figure) < 1e7 ? QString::number(*figure, 'f', column.kind == Kind::Step ? 0 : 2)
                                           : QString::number(*figure, 'g', 4));
}

/// A long one takes two lines, so that more columns fit.
QString headingOf(const BatchColumn& column)
{
    constexpr qsizetype longest = 10;
    QString title = textOf(column.title);
    if (column.text || title.size() <= longest)
        return title;
    const qsizetype middle = title.size() / 2;
    const qsizetype left = title.lastIndexOf(' ', middle);
    const qsizetype right = title.indexOf(' ', middle);
    const qsizetype space = left < 0 || (right >= 0 && right - middle < middle - left) ? right : left;
    return space < 0 ? title : title.replace(space, 1, '\n');
}

QVariant alignmentOf(const BatchColumn& column)
{
    return int(Qt::AlignVCenter | (column.text ? Qt::AlignLeft : Qt::AlignRight));
}

} // namespace

void RowModel::show(std::shared_ptr<const BatchView> view, Order order, const BatchFilter& filter)
{
    beginResetModel();
    if (view != m_view || order != m_order) {
        m_view = std::move(view);
        m_order = order;
        m_columns = columnsOf(*m_view);
        m_sorted = sortedLines(*m_view, m_columns.at(order.column), order.isDescending);
    }
    m_lines = filteredLines(*m_view, m_sorted, filter);
    endResetModel();
}

int RowModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_lines.size());
}

int RowModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const BatchLine& line = *m_lines[index.row()];
    const BatchColumn& column = m_columns[index.column()];
    if (role == Qt::DisplayRole)
        return cellOf(line, column);
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(column);
    if (role == Qt::ToolTipRole && column.kind == Kind::Name)
        return plainTip(textOf(line.latest().input()));
    if (const std::optional<Status> status = statusOf(line, column.kind); status && role == Qt::ForegroundRole)
        return theme::colourOf(*status);
    return {};
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount())
        return {};
    const BatchColumn& column = m_columns[section];
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole)
        return role == Qt::DisplayRole ? headingOf(column) : textOf(column.meaning);
    return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
}

} // namespace egoscope

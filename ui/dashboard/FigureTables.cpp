#include "ui/dashboard/FigureTables.h"

#include "app/QtPaths.h"
#include "app/session/BatchView.h"

#include <QHeaderView>
#include <QTableWidget>

#include <fmt/core.h>

namespace egoscope {
namespace {

QTableWidgetItem* put(QTableWidget& table, std::size_t row, std::size_t column, std::string_view text,
                      Qt::Alignment alignment = Qt::AlignLeft)
{
    auto* item = new QTableWidgetItem(textOf(text));
    item->setTextAlignment(alignment | Qt::AlignVCenter);
    table.setItem(int(row), int(column), item);
    return item;
}

void lay(QTableWidget& table, std::size_t rows, const QStringList& headings)
{
    table.clearContents();
    table.clearSpans();
    table.setRowCount(int(rows));
    table.setColumnCount(int(headings.size()));
    table.setHorizontalHeaderLabels(headings);
}

} // namespace

void showWeights(QTableWidget& table, const WeightTable& weights)
{
    lay(table, weights.names.size(), QStringList("Weight") + textsOf(weights.rowNames));
    for (std::size_t name = 0; name < weights.names.size(); ++name) {
        put(table, name, 0, weights.names[name]);
        for (std::size_t owner = 0; owner < weights.rows.size(); ++owner)
            if (const std::optional<double> weight = weights.rows[owner][name])
                put(table, name, owner + 1, fmt::format("{:.4g}", *weight), Qt::AlignHCenter)
                    ->setBackground(QColor(61, 155, 255, int(160 * weights.heat(owner, name))));
    }
    table.horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table.horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
}

void showDifferences(QTableWidget& table, const Comparison& comparison)
{
    const QStringList headings{"Where both pass", "Median before", "Median after",
                               "Better in",       "Worse in",      "Lost most"};
    lay(table, comparison.settings.size() + comparison.shifts.size(), headings);
    std::size_t row = 0;
    for (const Shift& shift : comparison.shifts) {
        put(table, row, 0,
            shift.unit.empty() ? std::string(shift.label) : fmt::format("{} ({})", shift.label, shift.unit));
        for (std::size_t column = 1; const double figure : {shift.before, shift.after})
            put(table, row, column++, fmt::format("{:.5g}", figure), Qt::AlignHCenter);
        for (std::size_t column = 3; const std::size_t count : {shift.better, shift.worse})
            put(table, row, column++, fmt::format("{} of {}", count, shift.count), Qt::AlignHCenter);
        put(table, row++, 5, shift.worst ? BatchLine{*shift.worst}.name() : "", Qt::AlignHCenter);
    }
    for (const std::string& setting : comparison.settings) {
        put(table, row, 0, "setting");
        put(table, row, 1, setting);
        table.setSpan(int(row++), 1, 1, int(headings.size()) - 1);
    }
    table.horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
}

} // namespace egoscope

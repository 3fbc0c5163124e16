#pragma once

#include <QStringList>

#include <string>

namespace egoscope {

/// Text as a cell after RFC 4180. `guard` goes before text that a spreadsheet would run.
[[nodiscard]] std::string csvCell(std::string text, std::string_view guard = "'");

struct CsvRow {
    int line = 0;      ///< Where it starts, from 1.
    QStringList cells; ///< Without their quotes, or any spaces outside those.
};

/// The rows of a table after RFC 4180, with any line ends. Those with nothing in them are left out.
[[nodiscard]] std::vector<CsvRow> csvRows(const QString& text, QChar separator);

} // namespace egoscope

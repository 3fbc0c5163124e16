#include "app/Csv.h"

#include <QRegularExpression>

namespace egoscope {

std::string csvCell(std::string text, std::string_view guard)
{
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, guard);
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

std::vector<CsvRow> csvRows(const QString& text, QChar separator)
{
    const QRegularExpression cell(
        QString(R"re((?: *"((?:[^"]++|"")*+)" *|([^%1\r\n]*))(?:(%1)|\r\n?|\n|\z))re").arg(separator));
    std::vector<CsvRow> rows;
    CsvRow row{1};
    int line = 1;
    for (const QRegularExpressionMatch& match : cell.globalMatch(text)) {
        row.cells << (match.hasCaptured(1) ? match.captured(1).replace("\"\"", "\"") : match.captured(2).trimmed());
        line += int(match.capturedView(1).count('\n'));
        if (match.hasCaptured(3))
            continue;
        if (row.cells.count("") < row.cells.size())
            rows.push_back(row);
        row = {++line};
    }
    return rows;
}

} // namespace egoscope

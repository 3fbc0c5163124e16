#include "app/batch/Tables.h"

#include "app/Csv.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/HtmlReport.h"
#include "app/batch/RowFile.h"

#include <QXmlStreamWriter>

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// A path is guarded in a way that keeps it a path.
std::string cellOf(std::string_view column, const std::string& text)
{
    return csvCell(text, column == "scenario" || column == "solution" ? "./" : "'");
}

std::string cellOf(std::string_view /*column*/, bool flag)
{
    return fmt::to_string(flag);
}

std::string cellOf(std::string_view /*column*/, const BatchRow::Figure& figure)
{
    return figure ? fmt::to_string(*figure) : "";
}

void writeCsv(const fs::path& batch)
{
    LongFile file(batch / batchTableName);
    const auto writeLine = [&file](const BatchRow& row, auto textOf) {
        std::string line;
        forEachColumn(row, [&](std::string_view name, const auto& value) { (line += textOf(name, value)) += ','; });
        line.back() = '\n';
        file << line;
    };
    writeLine({}, [](std::string_view name, const auto&) { return name; });
    forEachRow(batch / batchRowsName, [&](const BatchRow& row) {
        writeLine(row, [](std::string_view name, const auto& value) { return cellOf(name, value); });
    });
    file.finish();
}

/// Without the characters that XML cannot hold.
QString xmlText(std::string_view text)
{
    return textOf(oneLine(text)).remove(QChar(0xfffe)).remove(QChar(0xffff));
}

void writeCase(QXmlStreamWriter& xml, const BatchRow& row)
{
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlText(row.planner + '.' + row.family()));
    xml.writeAttribute("name", xmlText(row.input()));
    xml.writeAttribute("time", QString::number(row.totalMilliseconds.value_or(0) / 1000, 'f', 3));
    if (!row.hasPassed) {
        xml.writeStartElement(row.isError() ? "error" : "failure");
        xml.writeAttribute("type", xmlText(row.cause));
        xml.writeAttribute("message", xmlText(row.why()));
        QStringList lines{xmlText(row.failedChecks), xmlText(row.detail), xmlText(row.reason), xmlText(row.claimed)};
        lines.removeAll("");
        xml.writeCharacters(lines.join('\n'));
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

void writeJUnit(const fs::path& batch, const BatchRecord& record, std::span<const Summary> summaries)
{
    LongFile file(batch / batchJUnitName);
    QXmlStreamWriter xml(&file);
    const auto start = [&xml](const char* element, std::string_view name, std::span<const Summary> counted) {
        Summary sum;
        for (const Summary& summary : counted) {
            sum.all += summary.all;
            sum.errors += summary.errors;
        }
        xml.writeStartElement(element);
        xml.writeAttribute("name", xmlText(name));
        xml.writeAttribute("tests", QString::number(sum.all.total()));
        xml.writeAttribute("failures", QString::number(sum.all.failed - sum.errors));
        xml.writeAttribute("errors", QString::number(sum.errors));
    };
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    start("testsuites", "egoscope", summaries);
    for (std::size_t i = 0; i < summaries.size(); ++i) {
        start("testsuite", record.planners[i].name, summaries.subspan(i, 1));
        forEachRow(batch / batchRowsName, [&](const BatchRow& row) {
            if (row.planner == record.planners[i].name)
                writeCase(xml, row);
        });
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    file.finish();
}

} // namespace

std::vector<Summary> summariesOf(const fs::path& batch, const BatchRecord& record)
{
    std::vector<Summary> summaries(record.planners.size());
    forEachRow(batch / batchRowsName, [&](const BatchRow& row) {
        for (std::size_t i = 0; i < summaries.size(); ++i)
            if (row.planner == record.planners[i].name)
                summaries[i].add(row);
    });
    return summaries;
}

void writeTables(const fs::path& batch, const BatchRecord& record)
{
    const std::vector<Summary> summaries = summariesOf(batch, record);
    writeCsv(batch);
    writeJUnit(batch, record, summaries);
    writeHtmlReport(batch, record, summaries);
}

} // namespace egoscope

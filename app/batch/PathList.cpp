#include "app/batch/PathList.h"

#include "app/Csv.h"
#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"
#include "model/io/Json.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/core.h>

#include <iostream>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

using RowVisit = std::function<void(const CsvRow&)>;

/// What each column may be headed with.
const std::array<QStringList, 2> headings{
    QStringList{"scenario", "scenarios", "scenario_path", "scenario_name", "path", "file"},
    QStringList{"solution", "solutions", "solution_path"}};

QString textOfList(const fs::path& list)
{
    return decoded(list == standardInput ? readStandardInput() : readFile(list).bytes);
}

ListedScenario resolved(const QString& cell, const fs::path& list, int line)
{
    const auto refuse = [&](const std::string& problem, const char* remedy) {
        return ListedScenario{cell.toStdString(), Diagnostic{list, line, problem, remedy}.text()};
    };
    if (cell.isEmpty())
        return refuse("a path is missing", "fill the cell in, or delete the row");
    const QString typed = cell.startsWith("~/") ? QDir::homePath() + cell.mid(1) : cell;
    std::error_code ignored;
    for (const QString& name : {typed, typed + ".xml", QString(typed).replace('\\', '/')}) {
        const fs::path here = toPath(name);
        const fs::path beside = list.parent_path() / here;
        if (fs::exists(here, ignored) && fs::exists(beside, ignored) && !fs::equivalent(here, beside, ignored))
            return refuse(inQuotes(here.string()) + " is both in the working folder and beside the list",
                          "write its whole path");
        for (const fs::path& path : {here, beside})
            if (fs::exists(path, ignored))
                return {path};
    }
    return refuse("there is no file " + inQuotes(cell.toStdString()), "check the path");
}

void addJson(const Json& value, int line, const RowVisit& visit)
{
    if (value.is_array() || value.contains("results")) {
        for (const Json& entry : value.is_array() ? value : value.at("results"))
            addJson(entry.is_array() ? Json() : entry, line, visit);
    } else if (value.is_object()) {
        visit({line, {textOf(value.value("path", value.value("scenario", ""))), textOf(value.value("solution", ""))}});
    } else {
        visit({line, {textOf(value.get<std::string>())}});
    }
}

void readJson(const QString& text, const fs::path& list, const RowVisit& visit)
{
    int line = 0;
    try {
        if (const Json whole = Json::parse(text.toStdString(), nullptr, false); !whole.is_discarded())
            return addJson(whole, line, visit);
        for (const QString& each : text.split('\n'))
            if (++line; !each.trimmed().isEmpty())
                addJson(Json::parse(each.toStdString()), line, visit);
    } catch (const Json::exception&) {
        throw InputError({list, line, "this is not a list in JSON", R"(write {"results": [{"path": ...}]})"});
    }
}

bool isComment(const CsvRow& row)
{
    return row.cells.front().startsWith('#') && !QFileInfo::exists(row.cells.front());
}

/// Returns false, having visited nothing, unless a row before the first path has all the headings.
bool readHeadedTable(const QString& text, std::size_t columnCount, const RowVisit& visit)
{
    const QString start = text.left(4096).toLower();
    for (const QChar separator : {',', ';', '\t'})
        for (const CsvRow& heading : csvRows(start, separator)) {
            if (heading.cells.join(' ').contains(".xml") && !isComment(heading))
                break;
            std::vector<qsizetype> columns;
            for (const QStringList& names : std::span(headings).first(columnCount))
                if (const auto name = std::ranges::find_first_of(names, heading.cells); name != names.end())
                    columns.push_back(heading.cells.indexOf(*name));
            // A lone word may as well be a folder's name.
            if (columns.size() < columnCount || (heading.cells.size() == 1 && QFileInfo::exists(heading.cells.front())))
                continue;
            for (const CsvRow& row : csvRows(text, separator))
                if (row.line > heading.line && !isComment(row))
                    visit({row.line, {row.cells.value(columns.front()), row.cells.value(columns.back())}});
            return true;
        }
    return false;
}

void readRows(const QString& text, const fs::path& list, std::size_t columnCount, const RowVisit& visit)
{
    static const QRegularExpression jsonStart(R"(\A\s*(\{\s*"|\[\s*["{\]]))");
    if (text.contains(jsonStart))
        return readJson(text, list, visit);
    if (text.contains(QChar::Null) && !text.contains('\n')) {
        for (int number = 0; const QString& path : text.split(QChar::Null, Qt::SkipEmptyParts))
            visit({++number, {path}});
        return;
    }
    if (readHeadedTable(text, columnCount, visit))
        return;

    // The separator is the one that most rows have, and in a list of one column none unless it is a table by its name.
    const bool isTable = columnCount > 1 || QStringList{".csv", ".tsv"}.contains(toQString(list.extension()).toLower());
    constexpr QChar noSeparator(0x1f);
    std::vector<CsvRow> best = csvRows(text, noSeparator);
    std::ptrdiff_t mostSplit = 0;
    for (const QChar separator : QString(!isTable ? "" : columnCount > 1 ? "\t,; " : "\t,;")) {
        std::vector<CsvRow> rows = csvRows(text, separator);
        const auto split = std::ranges::count_if(rows, [](const CsvRow& row) { return row.cells.size() > 1; });
        if (2 * split > std::ssize(rows) && split > mostSplit && (separator != ' ' || mostSplit == 0)) {
            mostSplit = split;
            best = std::move(rows);
        }
    }
    for (CsvRow& row : best)
        if (row.cells.removeAll(""); !isComment(row))
            visit(row);
}

} // namespace

const std::string& readStandardInput()
{
    static const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
    return bytes;
}

bool isPathList(const fs::path& path)
{
    static const QStringList extensions{"", ".txt", ".csv", ".tsv", ".lst", ".list", ".json", ".jsonl"};
    return extensions.contains(toQString(path.extension()).toLower()) && !sniffFile(path);
}

void forEachListed(const fs::path& list, const std::function<void(const ListedScenario&)>& visit)
{
    readRows(textOfList(list), list, 1, [&](const CsvRow& row) { visit(resolved(row.cells.front(), list, row.line)); });
}

void forEachPair(const fs::path& list, const std::function<void(const ListedScenario&, const ListedScenario&)>& visit)
{
    readRows(textOfList(list), list, 2, [&](const CsvRow& row) {
        visit(resolved(row.cells.value(0), list, row.line), resolved(row.cells.value(1), list, row.line));
    });
}

} // namespace egoscope

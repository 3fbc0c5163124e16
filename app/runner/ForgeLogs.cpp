#include "app/runner/ForgeLogs.h"

#include "app/Csv.h"
#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "model/io/Json.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr const char* scoresName = "score_overview.csv";

std::map<fs::path, fs::file_time_type> filesBelow(const fs::path& folder, const std::vector<std::string>& names)
{
    std::map<fs::path, fs::file_time_type> files;
    std::error_code ignored;
    for (const std::string& name : names) {
        if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos)
            continue;
        for (QDirIterator file(toQString(folder / name), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const fs::path path = toPath(file.next());
            files[path] = fs::last_write_time(path, ignored);
        }
    }
    return files;
}

std::string bytesIfAny(const fs::path& path)
{
    std::string bytes;
    errorOf([&] { bytes = readFile(path).bytes; });
    return bytes;
}

/// The lowest cost of a step's trajectories; none if it has none.
std::optional<double> lowestCost(const fs::path& path)
{
    static const QRegularExpression pythonOnly(R"(-?\b(Infinity|NaN)\b)");
    const Json trajectories = Json::parse(decoded(readFile(path).bytes).replace(pythonOnly, "null").toStdString());
    std::optional<double> lowest;
    for (const Json& trajectory : trajectories)
        if (const Json& cost = trajectory.at("cost"); cost.is_number())
            lowest = std::min(lowest.value_or(cost), cost.get<double>());
    return lowest;
}

} // namespace

ForgeLogs::ForgeLogs(fs::path folder, const std::vector<std::string>& names)
    : m_folder(std::move(folder)), m_oldFiles(filesBelow(m_folder, names)),
      m_oldScores(bytesIfAny(m_folder / scoresName)),
      m_scoresChanged(QFileInfo(toQString(m_folder / scoresName)).lastModified())
{
}

void ForgeLogs::readScores()
{
    const QFileInfo file(toQString(m_folder / scoresName));
    const std::string bytes = bytesIfAny(m_folder / scoresName);
    // The planner may have started the file again, even with the same rows.
    const bool isAppended =
        bytes.starts_with(m_oldScores) && (bytes != m_oldScores || file.lastModified() == m_scoresChanged);
    const std::vector<CsvRow> rows = csvRows(decoded(bytes), ';');
    const std::size_t oldCount = isAppended ? csvRows(decoded(m_oldScores), ';').size() : 0;

    QStringList columns{"scenario", "agent",  "timestep",       "status",
                        "message",  "result", "collision_type", "colliding_object_id"};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].cells.contains("scenario", Qt::CaseInsensitive) &&
            rows[i].cells.contains("agent", Qt::CaseInsensitive)) {
            columns = rows[i].cells;
        } else if (i >= oldCount) {
            Row row;
            for (qsizetype column = 0; column < columns.size(); ++column)
                row[columns[column].toLower()] = rows[i].cells.value(column);
            m_rows[row["scenario"].toStdString()][row["agent"]] = row;
        }
    }
}

std::optional<Claim> ForgeLogs::claimFor(const std::vector<std::string>& names) const
{
    static const QRegularExpression success("^success(ful)?$", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression nothing("^(none|null|nan|n/a|-1?|)$", QRegularExpression::CaseInsensitiveOption);
    const auto name = std::ranges::find_if(names, [this](const std::string& each) { return m_rows.contains(each); });
    if (name == names.end())
        return std::nullopt;

    Claim claim{.isSuccess = true, .cost = costFor(names)};
    QStringList messages;
    for (auto [agent, row] : m_rows.at(*name)) {
        claim.isSuccess &= row["status"].contains(success) || row["result"].contains(success);
        if (const int step = row["timestep"].toInt(); step > 0)
            claim.step = std::max<double>(claim.step.value_or(0), step);
        QStringList parts;
        for (const auto& [lead, column] : {std::pair("", "message"), std::pair("at step ", "timestep"),
                                           std::pair("", "collision_type"), std::pair("with ", "colliding_object_id")})
            if (!row[column].contains(nothing))
                parts << lead + row[column];
        messages << (m_rows.at(*name).size() > 1 ? "agent " + agent + ": " : "") + parts.join(", ");
    }
    claim.message = oneLine(messages.join("; ").toStdString());
    return claim;
}

std::string ForgeLogs::absenceOf(const std::string& name) const
{
    std::string text = "and no new row for " + inQuotes(name) + " in " + (m_folder / scoresName).string();
    if (!m_rows.empty())
        text += ", which should have ; between its columns, and has gained one for " + inQuotes(m_rows.rbegin()->first);
    return text;
}

std::vector<fs::path> ForgeLogs::newFiles(const std::vector<std::string>& names) const
{
    std::vector<fs::path> files;
    for (const auto& [path, modified] : filesBelow(m_folder, names))
        if (!m_oldFiles.contains(path) || m_oldFiles.at(path) != modified)
            files.push_back(path);
    return files;
}

/// None without cost logs, or if one cannot be read: a part of the sum would look like a better run.
std::optional<double> ForgeLogs::costFor(const std::vector<std::string>& names) const
{
    static const QRegularExpression costLog(R"(/cost/cost_\d+\.json$)");
    std::optional<double> sum;
    const std::string error = errorOf([&] {
        for (const fs::path& path : newFiles(names))
            if (const std::optional<double> cost = toQString(path).contains(costLog) ? lowestCost(path) : std::nullopt)
                sum = sum.value_or(0) + *cost;
    });
    return error.empty() ? sum : std::nullopt;
}

} // namespace egoscope

#include "app/cli/BatchEnding.h"

#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/RowFile.h"
#include "app/batch/Tables.h"
#include "app/cli/Console.h"
#include "model/io/Json.h"

#include <fmt/format.h>

namespace egoscope::cli {

namespace fs = std::filesystem;

namespace {

double rateOf(const std::string& typed)
{
    QString text = textOf(typed).trimmed();
    const bool isPercentage = text.endsWith('%');
    bool isNumber = false;
    const double number = text.chopped(isPercentage ? 1 : 0).toDouble(&isNumber);
    if (!isNumber || !Interval{0, 100}.contains(number))
        throw InputError({.problem = "--min-pass-rate cannot be " + inQuotes(typed), .remedy = "write 0.95 or 95%"});
    return isPercentage || number > 1 ? number / 100 : number;
}

void printFailures(const fs::path& folder, bool hasSeveralPlanners, bool onlyErrors)
{
    constexpr std::size_t mostLines = 30;
    std::size_t count = 0;
    forEachRow(folder / batchRowsName, [&](const BatchRow& row) {
        if (row.hasPassed || (onlyErrors && !row.isError()) || ++count > mostLines)
            return;
        if (row.isError())
            printNotice(row.reason);
        else
            printLine(fmt::format("[{}] {}{}: {}", row.outcome == "judged" ? "FAIL" : row.outcome,
                                  hasSeveralPlanners ? row.planner + " on " : "", row.input(),
                                  row.outcome == "judged" ? row.cause + ": " + row.why() : row.why()));
    });
    if (count > mostLines)
        printNotice(fmt::format("and {} more, in {}", count - mostLines, batchTableName));
}

Json jsonOf(const fs::path& folder, const BatchRecord& record, std::span<const Summary> summaries)
{
    const auto countsOf = [](const std::string& planner, const Summary& summary) {
        return Json{{"planner", planner},
                    {"scenarios", summary.all.total()},
                    {"passed", summary.all.passed},
                    {"errors", summary.errors},
                    {"passRate", summary.all.rate()}};
    };
    Summary sum;
    std::vector<std::string> names;
    Json planners;
    for (std::size_t i = 0; i < summaries.size(); ++i) {
        planners.push_back(countsOf(names.emplace_back(record.planners[i].name), summaries[i]));
        sum.all += summaries[i].all;
        sum.errors += summaries[i].errors;
    }
    Json json = countsOf(fmt::to_string(fmt::join(names, ", ")), sum);
    json.update({{"planners", planners},
                 {"results", (folder / batchTableName).string()},
                 {"junit", (folder / batchJUnitName).string()},
                 {"report", (folder / batchReportName).string()}});
    return json;
}

void addRegressions(const Comparison& comparison, std::vector<std::string>& lines)
{
    std::size_t missing = 0;
    for (const RowPair& pair : comparison.pairs) {
        // Where solutions are only judged, a planner that crashed shows by a missing one.
        const bool isLost = !pair.after && pair.before->hasPassed && comparison.after.record().name == judgedOnly;
        if (pair.isNewlyFailing() || isLost)
            lines.push_back(fmt::format("{} passed in the baseline, but {}", pair.latest().input(),
                                        isLost ? "is missing" : "not now: " + pair.after->cause));
        missing += !pair.after && !isLost;
    }
    if (std::ranges::none_of(comparison.pairs, &RowPair::isWhole))
        throw InputError(
            {comparison.before.batch->folder, 0, "has no scenario in common with this batch", "name another baseline"});
    if (missing > 0)
        printNotice(fmt::format("{} of the baseline's scenarios are not in this batch", missing));
}

} // namespace

BatchEnding::BatchEnding(const Gates& gates, fs::path folder)
    : m_folder(std::move(folder)), m_leastRate(gates.minPassRate.empty() ? 0 : rateOf(gates.minPassRate))
{
    if (gates.strict)
        m_leastRate = 1;
    if (gates.baseline.empty())
        return;
    m_baseline = readBatch(batchOf(gates.baseline).value_or(gates.baseline));
    if (std::error_code ignored; fs::equivalent(m_baseline->folder, m_folder, ignored))
        throw InputError(
            {gates.baseline, 0, "is both the baseline and the batch's folder", "choose another folder for the batch"});
    if (!m_baseline->isFinished)
        throw InputError({gates.baseline, 0, "is not finished, and so is no baseline", "run or merge it first"});
}

ExitCode BatchEnding::finish(bool asJson) const
{
    const BatchRecord record = readBatchRecord(m_folder);
    const std::vector<Summary> summaries = summariesOf(m_folder, record);
    printFailures(m_folder, summaries.size() > 1, asJson);
    const std::vector<std::string> failed = breaches(record, summaries);
    if (asJson) {
        Json json = jsonOf(m_folder, record, summaries);
        json["gateFailures"] = failed;
        fmt::print("{}\n", jsonText(json));
    } else {
        for (std::size_t i = 0; i < summaries.size(); ++i)
            printLine(fmt::format(
                "{}{}{}", summaries.size() > 1 ? record.planners[i].name + ": " : "", summaries[i].all.text(),
                summaries[i].errors > 0 ? fmt::format("; {} with bad input", summaries[i].errors) : ""));
        for (const std::string_view name : {batchTableName, batchJUnitName, batchReportName})
            printWrote(m_folder / name);
    }
    printNotices(failed);
    return failed.empty() ? Done : GateFailed;
}

std::vector<std::string> BatchEnding::breaches(const BatchRecord& record, std::span<const Summary> summaries) const
{
    constexpr double roundingError = 1e-12;
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < summaries.size(); ++i)
        if (summaries[i].all.rate() < m_leastRate - roundingError)
            lines.push_back(fmt::format("{}: {}, and {:g}% must", record.planners[i].name, summaries[i].all.text(),
                                        100 * m_leastRate));
    if (m_baseline) {
        const StoredBatch batch = readBatch(m_folder);
        const std::vector<std::pair<Side, Side>> sides = sidesOf(*m_baseline, batch);
        printNotices(leftOutOf(sides));
        for (const auto& [before, after] : sides)
            addRegressions(Comparison(before, after), lines);
    }
    return lines;
}

} // namespace egoscope::cli

#include "app/batch/ResultsTable.h"

#include "model/io/Diagnostic.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

constexpr std::string_view firstColumns = "scenario,folder,planner,prediction,passed,failed_checks,";

/// `guard` goes before text that a spreadsheet would run.
std::string cell(std::string text, std::string_view guard = "'")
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

} // namespace

std::string resultsTable(const BatchRequest& request, std::span<const BatchRow> rows)
{
    std::string text = fmt::format("{}cycles,mean_cycle_ms,p99_cycle_ms,max_cycle_ms,setup_ms,median_candidates,"
                                   "lateral_optimisations,fallbacks,total_ms,solution,reason\n",
                                   firstColumns);
    const std::string_view prediction =
        predictionNames[std::size_t(predictionOf(findPlanner(request.planner), request.settings))];
    for (const BatchRow& row : rows) {
        text += fmt::format("{},{},{},{},{},{},", cell(row.scenario, "./"), cell(row.folder), cell(request.planner),
                            prediction, row.hasPassed, fmt::join(row.failedChecks, " "));
        if (const std::optional<PlanningFigures>& figures = row.figures)
            text +=
                fmt::format("{},{:.4f},{:.4f},{:.4f},{:.3f},{},{},{},", figures->cycles, figures->meanCycleMilliseconds,
                            figures->p99CycleMilliseconds, figures->maxCycleMilliseconds, figures->setupMilliseconds,
                            figures->medianCandidates, figures->lateralOptimisations, figures->fallbacks);
        else
            text += "0,,,,,,,,";
        text += fmt::format("{:.3f},{},{}\n", row.totalMilliseconds, cell(row.solution), cell(oneLine(row.reason)));
    }
    return text;
}

bool isResultsTable(std::string_view text)
{
    return text.starts_with(firstColumns);
}

} // namespace egoscope

#include "app/batch/ResultsTable.h"

#include "app/Csv.h"
#include "model/io/Diagnostic.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

constexpr std::string_view firstColumns = "scenario,folder,planner,prediction,passed,failed_checks,";

} // namespace

std::string resultsTable(const BatchRequest& request, std::span<const BatchRow> rows)
{
    std::string text =
        fmt::format("{}cycles,mean_cycle_ms,p99_cycle_ms,max_cycle_ms,setup_ms,median_candidates,"
                    "lateral_optimisations,fallbacks,total_ms,solution,reason,outcome,claimed,claimed_cost\n",
                    firstColumns);
    const std::string_view prediction =
        request.planner.outside
            ? ""
            : predictionNames[std::size_t(predictionOf(findPlanner(request.planner.name), request.planner.settings))];
    for (const BatchRow& row : rows) {
        text += fmt::format("{},{},{},{},{},{},", csvCell(row.scenario, "./"), csvCell(row.folder),
                            csvCell(request.planner.name), prediction, row.hasPassed, fmt::join(row.failedChecks, " "));
        if (const std::optional<PlanningFigures>& figures = row.figures)
            text +=
                fmt::format("{},{:.4f},{:.4f},{:.4f},{:.3f},{},{},{},", figures->cycles, figures->meanCycleMilliseconds,
                            figures->p99CycleMilliseconds, figures->maxCycleMilliseconds, figures->setupMilliseconds,
                            figures->medianCandidates, figures->lateralOptimisations, figures->fallbacks);
        else
            text += "0,,,,,,,,";
        text += fmt::format("{:.3f},{},{},{},{},{}\n", row.totalMilliseconds, csvCell(row.solution),
                            csvCell(oneLine(row.reason)), row.outcome, row.claim ? csvCell(row.claim->text()) : "",
                            row.claim && row.claim->cost ? fmt::to_string(*row.claim->cost) : "");
    }
    return text;
}

bool isResultsTable(std::string_view text)
{
    return text.starts_with(firstColumns);
}

} // namespace egoscope

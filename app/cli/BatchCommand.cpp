#include "app/Platform.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "model/io/Json.h"

#include <fmt/format.h>

namespace egoscope::cli {

ExitCode runBatch(const BatchOptions& options)
{
    BatchRequest request = options.request;
    request.planner = plannerOf(options.planner);
    Progress progress;
    if (isErrorOutputTerminal())
        progress.onAdvance = [](double fraction) {
            fmt::print(stderr, fmt::runtime(fraction < 1 ? "{:3.0f}%\r" : "    \r"), 100 * fraction);
        };
    const BatchResult result = egoscope::runBatch(request, progress);

    const auto passed = std::ranges::count_if(result.rows, &BatchRow::hasPassed);
    const auto errors = std::ranges::count(result.rows, "error", &BatchRow::outcome);
    for (const BatchRow& row : result.rows) {
        if (row.outcome == "error")
            printNotice(row.reason);
        else if (row.outcome != "judged" && !options.json)
            printLine(fmt::format("[{}] {}: {}", row.outcome, row.scenario.string(),
                                  row.reason.empty() ? row.claim->text() : row.reason));
        else if (!row.hasPassed && !options.json)
            printLine(fmt::format("[FAIL] {} {}{}{}", row.scenario.string(), fmt::join(row.failedChecks, ", "),
                                  row.reason.empty() ? "" : ": ", row.reason));
    }
    if (options.json) {
        fmt::print("{}\n", jsonText({{"planner", request.planner.name},
                                     {"scenarios", result.rows.size()},
                                     {"passed", passed},
                                     {"errors", errors},
                                     {"results", result.tablePath.string()}}));
    } else {
        printLine(fmt::format("{} of {} passed{}", passed, result.rows.size(),
                              errors > 0 ? fmt::format("; {} could not be planned", errors) : ""));
        printWrote(result.tablePath);
    }
    return options.strict && passed < std::ssize(result.rows) ? GateFailed : Done;
}

} // namespace egoscope::cli

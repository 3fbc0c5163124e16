#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "model/io/Json.h"

#include <fmt/core.h>

namespace egoscope::cli {

ExitCode runPlan(const PlanOptions& options)
{
    PlanRequest request = options.request;
    request.planner = options.planner.name;
    request.settings = settingsOf(options.planner);
    const PlanResult result = planScenario(request);
    printNotices(result.notices);

    if (options.json) {
        fmt::print("{}\n", jsonText({{"planner", request.planner},
                                     {"passed", result.verdict.hasPassed()},
                                     {"failedChecks", result.verdict.namesOf(Status::Fail)},
                                     {"failure", result.failure.empty() ? Json() : Json(result.failure)},
                                     {"scenario", result.scenarioPath.string()},
                                     {"solution", result.solutionPath.string()},
                                     {"trace", result.tracePath.string()},
                                     {"verdict", result.verdictPath.string()}}));
    } else {
        printChecks(result.verdict);
        for (const std::filesystem::path& path : {result.solutionPath, result.tracePath, result.verdictPath})
            printWrote(path);
    }
    return options.strict && !result.verdict.hasPassed() ? GateFailed : Done;
}

} // namespace egoscope::cli

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "model/io/Json.h"

#include <fmt/core.h>

namespace egoscope::cli {

ExitCode runPlan(const PlanOptions& options)
{
    const PlanResult result = planScenario(options.request);
    printNotices(result.notices);
    if (options.json) {
        Json failed = Json::array();
        for (const Check& check : result.verdict.checks)
            if (check.status == Status::Fail)
                failed.push_back(check.name);
        fmt::print("{}\n", jsonText({{"planner", options.request.planner},
                                     {"passed", result.verdict.hasPassed()},
                                     {"failedChecks", failed},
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

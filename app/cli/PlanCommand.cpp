#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/folder/Sidecars.h"
#include "model/io/Json.h"

#include <fmt/core.h>

namespace egoscope::cli {
namespace {

namespace fs = std::filesystem;

fs::path logOf(const PlanResult& result)
{
    return result.report ? logPathOf(solutionPathOf(result.reportPath)) : fs::path();
}

Json jsonOf(const std::string& planner, const PlanResult& result)
{
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json json{{"planner", planner},
              {"passed", result.hasPassed()},
              {"failedChecks", result.failedChecks()},
              {"failure", textOrNull(result.failure)},
              {"scenario", result.scenarioPath.string()},
              {"solution", textOrNull(result.solutionPath)},
              {"trace", textOrNull(result.tracePath)},
              {"verdict", textOrNull(result.verdictPath)}};
    if (const std::optional<Report>& report = result.report)
        json.update({{"outcome", report->outcome()},
                     {"claimed", report->claim ? Json(report->claim->text()) : Json()},
                     {"report", result.reportPath.string()},
                     {"log", logOf(result).string()}});
    return json;
}

void printResult(const PlanResult& result)
{
    if (result.verdict)
        printChecks(*result.verdict);
    if (const std::optional<Report>& report = result.report) {
        if (!report->failure.empty())
            printLine(fmt::format("[{}] {}", report->outcome(), report->failure));
        if (const std::optional<Claim>& claim = report->claim)
            printLine(fmt::format("[self-reported] {}{}", claim->text(),
                                  claim->cost ? fmt::format("; cost {:g}", *claim->cost) : ""));
    }
    if (result.scenarioPath == playedPathOf(result.solutionPath))
        printWrote(result.scenarioPath);
    for (const fs::path& path :
         {result.solutionPath, result.tracePath, result.verdictPath, result.reportPath, logOf(result)})
        if (!path.empty())
            printWrote(path);
}

} // namespace

ExitCode runPlan(const PlanOptions& options)
{
    PlanRequest request = options.request;
    request.planner = plannerOf(options.planner);
    bool isInLine = false;
    const PlanResult result = planScenario(request, {.onOutput = [&isInLine](std::string_view output) {
                                               fmt::print(stderr, "{}", output);
                                               isInLine = !output.ends_with('\n');
                                           }});
    if (isInLine)
        printNotice({});
    printNotices(result.notices);

    if (options.json)
        fmt::print("{}\n", jsonText(jsonOf(request.planner.name, result)));
    else
        printResult(result);
    return options.strict && !result.hasPassed() ? GateFailed : Done;
}

} // namespace egoscope::cli

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Interruptible.h"
#include "model/io/Json.h"

#include <fmt/format.h>

namespace egoscope::cli {
namespace {

using Results = std::vector<StressedScenario>;

struct Totals {
    int passed = 0;
    int broken = 0;
    int errors = 0;
    int withRisk = 0; ///< Broken ones with a `min_risk` before and after.
    double riskBefore = 0;
    double riskAfter = 0;
};

Totals totalsOf(const Results& results)
{
    Totals totals;
    for (const StressedScenario& result : results) {
        totals.passed += result.hasPassed;
        totals.broken += !result.finds.empty();
        totals.errors += result.isError;
        if (!result.finds.empty() && result.minRisk && result.finds.front().minRisk) {
            ++totals.withRisk;
            totals.riskBefore += (*result.minRisk - totals.riskBefore) / totals.withRisk;
            totals.riskAfter += (*result.finds.front().minRisk - totals.riskAfter) / totals.withRisk;
        }
    }
    return totals;
}

Json jsonOf(const StressedScenario& result)
{
    Json finds = Json::array();
    for (const StressFind& find : result.finds) {
        finds.push_back({{"folder", find.folder.string()},
                         {"operations", find.operations},
                         {"failedChecks", find.failedChecks},
                         {"why", find.why},
                         {"showsAt", find.showsAt},
                         {"sharedUntil", find.sharedUntil}});
        setIfPresent(finds.back(), "minRisk", find.minRisk);
    }
    Json json{{"scenario", result.path},
              {"passed", result.hasPassed},
              {"trials", result.trials},
              {"unwitnessed", result.unwitnessed},
              {"crashes", result.crashes},
              {"milliseconds", std::round(result.milliseconds)},
              {"finds", finds}};
    setIfPresent(json, "minRisk", result.minRisk);
    setIfPresent(json, "firstCrash", result.firstCrash);
    setIfPresent(json, result.isError ? "error" : "failure", result.problem);
    return json;
}

Json jsonOf(const StressRequest& request, const Results& results, const Totals& totals)
{
    Json json{{"planner", request.planner.name}, {"seed", request.seed},    {"budget", request.budget},
              {"passed", totals.passed},         {"broken", totals.broken}, {"errors", totals.errors}};
    if (totals.withRisk > 0)
        json["meanMinRisk"] = {
            {"before", totals.riskBefore}, {"after", totals.riskAfter}, {"scenarios", totals.withRisk}};
    Json& scenarios = json["scenarios"] = Json::array();
    for (const StressedScenario& result : results)
        scenarios.push_back(jsonOf(result));
    return json;
}

void print(const StressRequest& request, const Results& results, const Totals& totals)
{
    for (const StressedScenario& result : results) {
        if (!result.hasPassed && !result.isError)
            printLine(fmt::format("[FAILS ALREADY] {}: {}", result.path, result.problem));
        else if (result.crashes > 0)
            printLine(fmt::format("[CRASHED] {}: on {} of {} variants, such as {}", result.path, result.crashes,
                                  result.trials, result.firstCrash));
        else if (result.finds.empty() && !result.isError)
            printLine(fmt::format("[NO FIND] {}: {} variants tried, {} failed with no witness", result.path,
                                  result.trials, result.unwitnessed));
        for (const StressFind& find : result.finds) {
            printLine(fmt::format("[BROKEN] {}: {}", result.path, find.operations));
            printLine(fmt::format("  {}: {}", fmt::join(find.failedChecks, ", "), find.why));
            printLine(fmt::format("  the edit shows at step {}, and the witness departs after step {}", find.showsAt,
                                  find.sharedUntil));
            printLine("  " + find.folder.string());
        }
    }
    printHeading(fmt::format("{} is broken on {} of the {} scenario{} that it passed", request.planner.name,
                             totals.broken, totals.passed, totals.passed == 1 ? "" : "s"));
    if (totals.withRisk > 0)
        printLine(
            fmt::format("mean min_risk of {}: {:.2f} → {:.2f}", totals.withRisk, totals.riskBefore, totals.riskAfter));
}

} // namespace

ExitCode runStress(const StressOptions& options)
{
    StressRequest request = options.request;
    request.planner = plannerOf(options.planner);
    Results results;
    try {
        runUntilInterrupted([&](const Progress& progress) { results = stressPlanner(request, progress); });
    } catch (const Cancelled&) {
        printNotice("interrupted; the finds so far are in " + request.folder.string());
        return Interrupted;
    }
    for (const StressedScenario& result : results)
        if (result.isError)
            printNotice(result.problem);
    const Totals totals = totalsOf(results);
    if (totals.errors == std::ssize(results))
        return BadInput;
    if (options.json)
        fmt::print("{}\n", jsonText(jsonOf(request, results, totals)));
    else
        print(request, results, totals);
    return options.strict && !std::ranges::all_of(results, &StressedScenario::hasWithstood) ? GateFailed : Done;
}

} // namespace egoscope::cli

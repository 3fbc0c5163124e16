#include "app/batch/Chance.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Interruptible.h"
#include "model/io/Json.h"

#include <fmt/core.h>

namespace egoscope::cli {
namespace {

std::string changeOf(const TunedSet& set, Objective objective)
{
    const double loss = set.comparison.loss(objective);
    return loss < 0 ? "better" : loss > 0 ? "worse" : "no better";
}

double chanceOf(const TunedSet& set)
{
    return chanceOfSplit(set.comparison.newlyPassing(), set.comparison.newlyFailing());
}

bool hasMeasures(const TunedSet& set, const TuneResult& result)
{
    return !result.isSelfReported && set.comparison.passingBoth > 0;
}

Json jsonOf(const NamedValues& weights)
{
    Json json = Json::object();
    for (const auto& [name, value] : weights)
        json[name] = value;
    return json;
}

Json jsonOf(const TunedSet& set, const TuneResult& result, Objective objective)
{
    if (set.scenarios.empty())
        return {};
    const auto measure = [&](double value) { return hasMeasures(set, result) ? Json(value) : Json(); };
    const auto figures = [&](const Figures& side) {
        return Json{{"passed", side.passed},
                    {"collisions", side.collisions},
                    {"noResult", side.lost},
                    {"risk", measure(side.risk)},
                    {"discomfort", measure(side.discomfort)}};
    };
    return {{"change", changeOf(set, objective)},
            {"before", figures(set.comparison.before)},
            {"after", figures(set.comparison.after)},
            {"newlyPassing", set.comparison.newlyPassing()},
            {"newlyFailing", set.comparison.newlyFailing()},
            {"scenarios", std::vector<std::string>(set.scenarios.begin(), set.scenarios.end())}};
}

Json jsonOf(const TuneRequest& request, const TuneResult& result)
{
    Json trials = Json::array();
    for (const TuningTrial& trial : result.trials)
        trials.push_back({{"weights", jsonOf(trial.weights)},
                          {"runs", trial.result.runs},
                          {"loss", trial.result.loss},
                          {"best", trial.result.isBest}});
    return {{"planner", request.planner.name},
            {"objective", objectiveNames[std::size_t(request.objective)]},
            {"seed", request.seed},
            {"budget", request.budget},
            {"selfReported", result.isSelfReported},
            {"preset", result.presetPath.string()},
            {"weights", {{"before", jsonOf(result.before)}, {"after", jsonOf(result.after)}}},
            {"tuning", jsonOf(result.tuning, result, request.objective)},
            {"heldOut", jsonOf(result.heldOut, result, request.objective)},
            {"pValue", chanceOf(result.heldOut)},
            {"leftOut", result.leftOut},
            {"trials", trials}};
}

void printSet(std::string_view title, const TunedSet& set, const TuneResult& result)
{
    const auto& [before, after, passingBoth] = set.comparison;
    const auto printCount = [&](std::string_view name, int first, int second) {
        const double percent = 100.0 / double(set.scenarios.size());
        printLine(fmt::format("  {:<12}{} ({:.1f}%) -> {} ({:.1f}%)", name, first, first * percent, second,
                              second * percent));
    };
    printHeading(fmt::format("{} {}{}", title, set.scenarios.size(),
                             result.isSelfReported ? ", self-reported: the planner leaves no solution to check" : ""));
    printCount("passed", before.passed, after.passed);
    printCount("collisions", before.collisions, after.collisions);
    if (before.lost + after.lost > 0)
        printCount("no result", before.lost, after.lost);
    if (hasMeasures(set, result)) {
        printLine(fmt::format("  risk        {:.3f} -> {:.3f}", before.risk, after.risk));
        printLine(fmt::format("  discomfort  {:.3f} -> {:.3f} m/s²", before.discomfort, after.discomfort));
    }
    printLine(fmt::format("  {} newly passing, {} newly failing", set.comparison.newlyPassing(),
                          set.comparison.newlyFailing()));
}

void printResult(const TuneRequest& request, const TuneResult& result)
{
    const std::string_view objective = objectiveNames[std::size_t(request.objective)];
    printLine(fmt::format("Tried {} of at most {} sets of weights for {}, with seed {}", result.trials.size(),
                          request.budget, objective, request.seed));
    for (std::size_t i = 0; i < result.before.size(); ++i)
        if (const auto& [name, value] = result.before[i]; value != result.after[i].second)
            printLine(fmt::format("  {:<27} {:g} -> {:g}", name, value, result.after[i].second));
    printSet("Tuned on", result.tuning, result);
    if (!result.heldOut.scenarios.empty())
        printSet("Held out", result.heldOut, result);

    const GradeComparison& heldOut = result.heldOut.comparison;
    if (result.after == result.before)
        printHeading("It found nothing better, so the preset holds the starting weights.");
    else if (result.heldOut.scenarios.empty())
        printHeading("No scenario was held out, so nothing shows that the gain holds on others.");
    else
        printHeading(fmt::format(
            "On the held-out scenarios the preset is {} than the start{}.", changeOf(result.heldOut, request.objective),
            heldOut.after.collisions > heldOut.before.collisions ? ": it collides more often" : ""));
    if (heldOut.after.passed != heldOut.before.passed)
        printLine("The change in their passes is " + describeChance(chanceOf(result.heldOut)) + '.');
    printWrote(result.presetPath);
}

} // namespace

ExitCode runTune(const TuneOptions& options)
{
    TuneRequest request = options.request;
    request.objective = Objective(indexOfName("objective", options.objective, objectiveNames));
    request.planner = plannerOf(options.planner);
    try {
        std::optional<TuneResult> tuned;
        runUntilInterrupted([&](const Progress& progress) { tuned.emplace(tuneWeights(request, progress)); });
        const TuneResult& result = *tuned;
        for (const std::string& reason : result.leftOut)
            printNotice("left out " + reason);
        printNotices(result.notices);
        if (options.json)
            fmt::print("{}\n", jsonText(jsonOf(request, result)));
        else
            printResult(request, result);
        return Done;
    } catch (const Cancelled&) {
        printNotice("interrupted; no preset was written");
        return Interrupted;
    }
}

} // namespace egoscope::cli

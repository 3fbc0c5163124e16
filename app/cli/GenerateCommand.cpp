#include "app/cli/GenerateCommand.h"

#include "app/cli/Console.h"
#include "app/cli/Interruptible.h"
#include "model/io/Json.h"
#include "model/io/Rounding.h"

#include <fmt/core.h>

namespace egoscope::cli {
namespace {

Json jsonOf(const GeneratedScenario& result)
{
    if (!result.failure.empty())
        return {{"seed", result.seed}, {"error", result.failure}, {"redraws", result.redraws}};
    return {{"path", result.path.string()},
            {"id", result.id},
            {"seed", result.seed},
            {"kinds", result.kinds},
            {"manoeuvre", result.manoeuvre},
            {"drivingSide", result.drivesOnLeft ? "left" : "right"},
            {"vehicles", result.vehicles},
            {"laneKilometres", rounded(result.laneKilometres)},
            {"goalDistance", rounded(result.goalDistance)},
            {"redraws", result.redraws}};
}

} // namespace

ExitCode runGenerate(const GenerateOptions& options)
{
    GenerateRequest request = options.request;
    request.wishes = Wishes(options.wishes);
    MapSource source = options.source;
    if (!options.box.empty())
        source.box = GeoBox::read(options.box);
    requireSumo();
    refuseTakenOutputs(request);

    std::vector<GeneratedScenario> results;
    try {
        runUntilInterrupted([&](const Progress& progress) {
            const OsmMap map = loadMap(source, {.stop = progress.stop, .onOutput = printNotice});
            results = generateScenarios(map, request, progress);
        });
    } catch (const Cancelled&) {
        printNotice("interrupted; the scenarios so far are kept");
        return Interrupted;
    }
    Json list = Json::array();
    for (const GeneratedScenario& result : results) {
        list.push_back(jsonOf(result));
        if (!result.failure.empty()) {
            printNotice(result.failure);
        } else if (!options.json) {
            printLine(fmt::format("{}: {}", result.id, result.text()));
            printWrote(result.path);
        }
    }
    if (options.json)
        fmt::print("{}\n", jsonText({{"scenarios", list}}));
    return std::ranges::count(results, "", &GeneratedScenario::failure) == request.count ? Done : GateFailed;
}

} // namespace egoscope::cli

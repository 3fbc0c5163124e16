#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "model/io/Json.h"

#include <fmt/core.h>

namespace egoscope::cli {
namespace {

ImportResult importListingFaults(const ImportOptions& options)
{
    ImportRequest request = options.request;
    if (!options.goal.empty())
        request.goalPoint = {options.goal[0], options.goal[1]};
    try {
        return importToFile(request, options.output);
    } catch (const UnmodelledError& error) {
        if (error.things().size() == 1)
            throw;
        for (const Diagnostic& thing : error.things())
            printNotice(thing.text());
        throw InputError({request.file, 0, "nothing was written", "add --skip-unmodelled to import without these"});
    }
}

Json jsonOf(const ImportResult& result, const std::filesystem::path& path)
{
    Json entities = Json::array();
    for (const ImportedEntity& entity : result.entities)
        entities.push_back(
            {{"name", entity.name}, {"id", entity.id != 0 ? Json(entity.id) : Json()}, {"canBeEgo", entity.canBeEgo}});
    Json leftOut = Json::array();
    for (const Diagnostic& thing : result.leftOut)
        leftOut.push_back({{"file", thing.file}, {"line", thing.line}, {"text", thing.problem}});
    return {{"path", path.string()},
            {"id", result.scenario.id},
            {"ego", result.ego.empty() ? Json() : Json(result.ego)},
            {"lanelets", result.scenario.lanelets.size()},
            {"obstacles", result.scenario.obstacles.size()},
            {"lastStep", result.scenario.problems.front().deadline()},
            {"entities", entities},
            {"leftOut", leftOut},
            {"notices", result.notices}};
}

} // namespace

ExitCode runImport(const ImportOptions& options)
{
    const ImportResult result = importListingFaults(options);
    for (const Diagnostic& thing : result.leftOut)
        printNotice(thing.text() + "; left out");
    printNotices(result.notices);
    if (options.json) {
        fmt::print("{}\n", jsonText(jsonOf(result, options.output)));
        return Done;
    }
    const Scenario& scenario = result.scenario;
    printLine(fmt::format("{}: lanelets {}, obstacles {}, {:g} s", scenario.id, scenario.lanelets.size(),
                          scenario.obstacles.size(), scenario.problems.front().deadline() * scenario.dt));
    for (const ImportedEntity& entity : result.entities)
        if (entity.id != 0)
            printLine(fmt::format("  {}: {} {}", entity.name,
                                  entity.name == result.ego ? "planning problem" : "obstacle", entity.id));
    printWrote(options.output);
    return Done;
}

} // namespace egoscope::cli

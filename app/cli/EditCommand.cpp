#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/edit/Differences.h"
#include "app/edit/OperationText.h"
#include "app/edit/Variant.h"
#include "model/io/Json.h"
#include "model/io/ScenarioReader.h"

#include <fmt/format.h>

namespace egoscope::cli {
namespace {

Json jsonOf(const std::vector<Difference>& differences)
{
    Json list = Json::array();
    for (const Difference& difference : differences) {
        Json entry{{"element", difference.element}, {"change", difference.change}, {"text", difference.text}};
        setIfPresent(entry, "id", difference.id);
        setIfPresent(entry, "timeStep", difference.step);
        list.push_back(std::move(entry));
    }
    return list;
}

void print(const std::vector<Difference>& differences, bool inFull)
{
    printFirstOf(differences.size(), inFull, [&differences](std::size_t i) { printLine("  " + differences[i].text); });
}

} // namespace

ExitCode runEdit(const EditOptions& options)
{
    const auto [parent, variant] =
        editScenario({options.scenario, readOperations(fmt::to_string(fmt::join(options.words, " "))), options.output});
    const std::vector<Difference> differences = differencesBetween(parent, variant.scenario);
    printNotices(variant.notices);
    if (options.json) {
        Json operations = Json::array();
        for (const Operation& operation : variant.operations)
            operations.push_back(describe(operation));
        fmt::print("{}\n", jsonText({{"path", options.output.string()},
                                     {"id", variant.scenario.id},
                                     {"parent", parent.id},
                                     {"operations", operations},
                                     {"differences", jsonOf(differences)}}));
        return Done;
    }
    printLine(fmt::format("{}: {}", variant.scenario.id, describe(variant.operations)));
    print(differences, options.inFull);
    printWrote(options.output);
    return Done;
}

ExitCode compareScenarios(const CompareOptions& options)
{
    if (!options.planners.empty())
        throw InputError({.problem = "scenarios have no planner", .remedy = "leave out --planner"});
    const Scenario before = readScenario(readFile(options.before));
    const Scenario after = readScenario(readFile(options.after));
    const std::vector<Difference> differences = differencesBetween(before, after);
    const std::vector<Lineage> lineage = lineageOf(after);
    std::vector<std::string> changes;
    std::transform(std::ranges::find(lineage, before.id, &Lineage::parent), lineage.end(), std::back_inserter(changes),
                   [](const Lineage& step) { return step.changes; });
    if (options.json) {
        fmt::print("{}\n", jsonText({{"a", {{"path", options.before.string()}, {"id", before.id}}},
                                     {"b", {{"path", options.after.string()}, {"id", after.id}}},
                                     {"edits", changes},
                                     {"differences", jsonOf(differences)}}));
    } else {
        printLine(fmt::format("A: {} ({})", options.before.string(), before.id));
        printLine(fmt::format("B: {} ({})", options.after.string(), after.id));
        if (!changes.empty())
            printLine(fmt::format("B is a variant of {}: {}", before.id, fmt::join(changes, "; ")));
        printHeading(differences.empty() ? "The road, the obstacles and the planning problems are the same"
                                         : fmt::format("Differences ({})", differences.size()));
        print(differences, options.inFull);
    }
    return options.strict && !differences.empty() ? GateFailed : Done;
}

} // namespace egoscope::cli

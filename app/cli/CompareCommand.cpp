#include "app/batch/Chance.h"
#include "app/batch/Comparison.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "model/io/FileKind.h"
#include "model/io/Json.h"

#include <fmt/format.h>

namespace egoscope::cli {
namespace {

struct Group {
    const char* key;
    const char* title;
    bool (RowPair::*test)() const;
};

constexpr std::array groups{
    Group{"newlyFailing", "Newly failing", &RowPair::isNewlyFailing},
    Group{"newlyPassing", "Newly passing", &RowPair::isNewlyPassing},
    Group{"failingOtherwise", "Failing in another way", &RowPair::failsOtherwise},
    Group{"changedInput", "The scenario has changed, so these are not counted", &RowPair::hasOtherInput},
    Group{"onlyInA", "Only in A", &RowPair::isGone},
    Group{"onlyInB", "Only in B", &RowPair::isNew}};

std::string resultOf(const BatchRow* row)
{
    return !row ? "absent" : row->hasPassed ? "PASS" : row->cause;
}

Json jsonOf(const BatchRow* row)
{
    if (!row)
        return {};
    Json json{{"passed", row->hasPassed}, {"folder", row->folder}, {"solution", row->solution}};
    setIfPresent(json, "cause", row->cause);
    setIfPresent(json, "why", row->why());
    setIfPresent(json, "cost", row->cost);
    return json;
}

Json jsonOf(const Side& side, const Tally& tally)
{
    return {{"path", side.batch->folder.string()},
            {"planner", side.record().name},
            {"passed", tally.passed},
            {"passRate", tally.rate()}};
}

Json jsonOf(const Comparison& comparison)
{
    Json json{{"a", jsonOf(comparison.before, comparison.tallyBefore)},
              {"b", jsonOf(comparison.after, comparison.tallyAfter)},
              {"paired", comparison.tallyAfter.total()},
              {"pValue", comparison.chance},
              {"significant", comparison.chance < significance},
              {"settings", comparison.settings}};
    for (const Group& group : groups) {
        Json& list = json[group.key] = Json::array();
        for (const RowPair* pair : comparison.pairsThat(group.test))
            list.push_back(
                {{"scenario", pair->latest().scenario}, {"a", jsonOf(pair->before)}, {"b", jsonOf(pair->after)}});
    }
    Json& changes = json["changes"] = Json::object();
    for (const Shift& shift : comparison.shifts)
        changes[std::string(shift.name)] = {
            {"pairs", shift.count},   {"medianA", shift.before},
            {"medianB", shift.after}, {"better", shift.better},
            {"worse", shift.worse},   {"worst", shift.worst ? Json(shift.worst->latest().scenario) : Json()}};
    return json;
}

void printShifts(const Comparison& comparison)
{
    const bool isOnePair = comparison.pairs.size() == 1;
    if (!comparison.shifts.empty())
        printHeading(isOnePair ? "Cost and worst values" : "Medians of the cost and the worst values, where both pass");
    for (const Shift& shift : comparison.shifts) {
        const std::string values = fmt::format("{:.5g} → {:.5g} {}", shift.before, shift.after, shift.unit);
        std::string remark = shift.better + shift.worse == 0 ? "the same" : shift.better > 0 ? "better" : "worse";
        if (!isOnePair && shift.better + shift.worse > 0)
            remark = fmt::format("{} better, {} worse{}", shift.better, shift.worse,
                                 shift.worst ? ", most in " + shift.worst->latest().input() : "");
        printLine(fmt::format("  {:<23}{:<26} {}", shift.label, values, remark));
    }
}

void print(const Comparison& comparison, bool inFull)
{
    printLine(fmt::format("A: {} ({})", comparison.before.batch->folder.string(), comparison.before.record().name));
    printLine(fmt::format("B: {} ({})", comparison.after.batch->folder.string(), comparison.after.record().name));
    const std::vector<RowPair>& pairs = comparison.pairs;
    printLine(pairs.size() == 1 ? resultOf(pairs[0].before) + " → " + resultOf(pairs[0].after)
                                : comparison.conclusion());
    printHeading(comparison.settings.empty() ? "The recorded settings are the same" : "Settings");
    for (const std::string& line : comparison.settings)
        printLine("  " + line);
    for (const Group& group : groups) {
        const std::vector<const RowPair*> members = comparison.pairsThat(group.test);
        if (!members.empty())
            printHeading(fmt::format("{} ({})", group.title, members.size()));
        printFirstOf(members.size(), inFull, [&members](std::size_t i) {
            const BatchRow& latest = members[i]->latest();
            printLine(fmt::format("  {}: {} → {}{}", latest.input(), resultOf(members[i]->before),
                                  resultOf(members[i]->after), latest.hasPassed ? "" : ": " + latest.why()));
        });
    }
    printShifts(comparison);
}

} // namespace

ExitCode runCompare(const CompareOptions& options)
{
    const auto isScenario = [](const std::filesystem::path& path) {
        const std::optional<FileHead> head = sniffFile(path);
        return head && head->kind == FileKind::Scenario;
    };
    if (isScenario(options.before) && isScenario(options.after))
        return compareScenarios(options);
    if (options.planners.size() > 2)
        throw InputError({.problem = "--planner is given more than twice", .remedy = "name A's and B's"});
    const StoredBatch before = readResults(options.before);
    const StoredBatch after = readResults(options.after);
    for (const StoredBatch* batch : {&before, &after})
        if (!batch->isFinished && options.strict)
            throw InputError({batch->folder, 0, "is not finished", "run or merge it first"});
        else if (!batch->isFinished)
            printNotice(fmt::format("{} is not finished, and has {} results so far", batch->folder.string(),
                                    batch->rows.size()));

    const std::vector<std::pair<Side, Side>> sides = sidesOf(before, after, options.planners);
    if (options.planners.empty())
        printNotices(leftOutOf(sides));
    Json json = Json::array();
    bool hasRegressed = false;
    for (bool isFirst = true; const auto& [first, second] : sides) {
        const Comparison comparison(first, second);
        if (std::ranges::none_of(comparison.pairs, &RowPair::isWhole))
            throw InputError({options.after, 0, "has no scenario in common with " + options.before.string(),
                              "compare results for the same scenarios"});
        hasRegressed |= std::ranges::any_of(comparison.pairs, &RowPair::isNewlyFailing);
        if (options.json) {
            json.push_back(jsonOf(comparison));
            continue;
        }
        if (!std::exchange(isFirst, false))
            printLine({});
        print(comparison, options.inFull);
    }
    if (options.json)
        fmt::print("{}\n", jsonText(json.size() == 1 ? json[0] : json));
    return options.strict && hasRegressed ? GateFailed : Done;
}

} // namespace egoscope::cli

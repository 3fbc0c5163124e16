#include "app/batch/Comparison.h"

#include "app/batch/BatchFiles.h"
#include "app/batch/Chance.h"

#include <fmt/format.h>

#include <numeric>
#include <ranges>
#include <set>
#include <unordered_map>
#include <utility>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

std::string fileNameOf(const std::string& path)
{
    return path.substr(path.rfind('/') + 1);
}

/// Each round pairs what the earlier ones left, by a looser key. Only copies of one input may share a key.
std::vector<RowPair> paired(std::vector<const BatchRow*> before, const std::vector<const BatchRow*>& after)
{
    using Key = std::string (*)(const BatchRow&);
    constexpr std::array<Key, 5> keys{
        [](const BatchRow& row) { return row.scenarioFingerprint + '\n' + row.scenario + '\n' + row.solution; },
        [](const BatchRow& row) { return row.base.empty() ? "" : row.scenarioFingerprint + fileNameOf(row.solution); },
        [](const BatchRow& row) { return row.scenarioFingerprint; }, [](const BatchRow& row) { return row.input(); },
        [](const BatchRow& row) { return row.scenarioId.empty() ? "" : row.scenarioId + fileNameOf(row.scenario); }};

    std::vector<RowPair> pairs;
    std::ranges::transform(after, std::back_inserter(pairs), [](const BatchRow* row) { return RowPair{nullptr, row}; });
    for (const Key keyOf : keys) {
        std::unordered_map<std::string, std::pair<std::vector<const BatchRow**>, std::vector<RowPair*>>> groups;
        for (const BatchRow*& row : before)
            if (row)
                groups[keyOf(*row)].first.push_back(&row);
        for (RowPair& pair : pairs)
            if (!pair.before)
                groups[keyOf(*pair.after)].second.push_back(&pair);
        groups.erase("");
        for (auto& [old, now] : std::views::values(groups)) {
            const bool areCopies = keyOf == keys[2] && !old.empty() && !now.empty() && (*old[0])->base.empty() &&
                                   now[0]->after->base.empty();
            if (areCopies || (old.size() == 1 && now.size() == 1))
                for (std::size_t i = 0; i < std::min(old.size(), now.size()); ++i)
                    now[i]->before = std::exchange(*old[i], nullptr);
        }
    }
    for (const BatchRow* row : before)
        if (row)
            pairs.push_back({row});
    return pairs;
}

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

template <typename FigureOf>
Shift shiftOf(const MeasureKind& kind, std::span<const RowPair* const> pairs, FigureOf figure)
{
    Shift shift{kind.name, kind.label, kind.unit};
    std::vector<double> before;
    std::vector<double> after;
    double worstLoss = 0;
    for (const RowPair* pair : pairs) {
        const auto [old, now] = figure(*pair);
        if (!old || !now)
            continue;
        before.push_back(*old);
        after.push_back(*now);
        const double loss = kind.severity(*now) - kind.severity(*old);
        shift.better += loss < 0;
        shift.worse += loss > 0;
        if (loss > std::exchange(worstLoss, std::max(worstLoss, loss)))
            shift.worst = pair;
    }
    if (shift.count = before.size(); shift.count > 0) {
        shift.before = medianOf(before);
        shift.after = medianOf(after);
    }
    return shift;
}

std::vector<Shift> shiftsOf(std::span<const RowPair* const> pairs)
{
    std::vector shifts{shiftOf({"cost", "cost", "", Worst::Largest}, pairs, [](const RowPair& pair) {
        const bool isAlike = pair.before->costFunction == pair.after->costFunction;
        return std::pair(isAlike ? pair.before->cost : std::nullopt, pair.after->cost);
    })};
    for (std::size_t i = 0; i < measureKinds.size(); ++i)
        shifts.push_back(shiftOf(measureKinds[i], pairs, [i](const RowPair& pair) {
            return std::pair(pair.before->worst[i], pair.after->worst[i]);
        }));
    std::erase_if(shifts, [](const Shift& shift) { return shift.count == 0; });
    return shifts;
}

PlannerRecord recordOf(const Run& run)
{
    PlannerRecord record{"unknown"};
    if (run.report)
        record = {run.report->planner, {}, run.report->weights};
    else if (run.trace && !run.trace->planner.name.empty())
        record = {run.trace->planner.name, {{"prediction", run.trace->planner.prediction}}, run.trace->planner.weights};
    else if (run.trace && !run.trace->producer.name.empty())
        record = {run.trace->producer.name, {{"version", run.trace->producer.version}}};
    if (!run.egos.empty())
        record.settings["vehicle"] = run.egos.front().dynamics.vehicle().name;
    return record;
}

Side sideNamed(const StoredBatch& batch, const std::string& name)
{
    const auto names = batch.record.planners | std::views::transform(&PlannerRecord::name);
    if (const auto found = std::ranges::find(names, name); found != names.end())
        return {&batch, std::size_t(found - names.begin())};
    Diagnostic unknown = unknownName("planner", name, std::vector<std::string_view>(names.begin(), names.end()));
    unknown.file = batch.folder;
    throw InputError(unknown);
}

} // namespace

std::vector<const BatchRow*> Side::rows() const
{
    std::vector<const BatchRow*> own;
    for (const BatchRow& row : batch->rows)
        if (row.planner == record().name)
            own.push_back(&row);
    return own;
}

Comparison::Comparison(Side first, Side second)
    : before(first), after(second), pairs(paired(first.rows(), second.rows())),
      settings(differencesOf(BatchRecord{first.batch->record.version, {first.record()}},
                             BatchRecord{second.batch->record.version, {second.record()}}))
{
    std::vector<const RowPair*> measured;
    std::set<std::string_view> better; // Copies of a scenario are no further evidence.
    std::set<std::string_view> worse;
    for (const RowPair& pair : pairs) {
        if (!pair.isWhole() || pair.hasOtherInput())
            continue;
        tallyBefore += {pair.before->hasPassed, !pair.before->hasPassed};
        tallyAfter += {pair.after->hasPassed, !pair.after->hasPassed};
        if (pair.before->hasPassed != pair.after->hasPassed)
            (pair.after->hasPassed ? better : worse).insert(pair.after->scenarioFingerprint);
        if (pairs.size() == 1 || (pair.before->hasPassed && pair.after->hasPassed))
            measured.push_back(&pair);
    }
    chance = chanceOfSplit(better.size(), worse.size());
    shifts = shiftsOf(measured);
}

std::vector<const RowPair*> Comparison::pairsThat(bool (RowPair::*test)() const) const
{
    std::vector<const RowPair*> found;
    for (const RowPair& pair : pairs)
        if ((pair.*test)())
            found.push_back(&pair);
    return found;
}

std::string Comparison::conclusion() const
{
    if (tallyAfter.total() == 0)
        return "no scenario is the same in both";
    if (tallyAfter == tallyBefore)
        return "the same pass rate: " + tallyAfter.text();
    return fmt::format("{}: {} → {} of {} pass ({:+.1f} points), {}",
                       tallyAfter.passed > tallyBefore.passed ? "better" : "worse", tallyBefore.passed,
                       tallyAfter.passed, tallyAfter.total(), 100 * (tallyAfter.rate() - tallyBefore.rate()),
                       describeChance(chance));
}

StoredBatch readResults(const fs::path& target)
{
    if (const std::optional<fs::path> folder = batchOf(target))
        return readBatch(*folder);
    const Run run = openRun({target});
    if (!run.solution && !run.report)
        throw InputError({target, 0, "is neither a batch nor a run with a solution", "name one of those"});
    StoredBatch batch{run.path(), {thisProgram().version, {recordOf(run)}}};
    BatchRow& row = batch.rows.emplace_back(
        BatchRow{.scenario = run.scenarioPath, .planner = batch.record.planners.front().name, .solution = run.path()});
    describeRun(run, row);
    return batch;
}

std::vector<std::pair<Side, Side>> sidesOf(const StoredBatch& before, const StoredBatch& after,
                                           std::span<const std::string> planners)
{
    const std::size_t oldCount = before.record.planners.size();
    const std::size_t newCount = after.record.planners.size();
    if (!planners.empty())
        return {
            {oldCount == 1 && planners.size() == 1 && newCount > 1 ? Side{&before}
                                                                   : sideNamed(before, planners.front()),
             newCount == 1 && planners.size() == 1 && oldCount > 1 ? Side{&after} : sideNamed(after, planners.back())}};
    if (oldCount == 1 && newCount == 1)
        return {{{&before}, {&after}}};
    if (std::error_code ignored; fs::equivalent(before.folder, after.folder, ignored))
        return {{{&before, 0}, {&after, 1}}};
    std::vector<std::pair<Side, Side>> sides;
    for (std::size_t old = 0; old < oldCount; ++old)
        for (std::size_t now = 0; now < newCount; ++now)
            if (before.record.planners[old].name == after.record.planners[now].name)
                sides.push_back({{&before, old}, {&after, now}});
    if (sides.empty())
        throw InputError({before.folder, 0, "has no planner in common with " + after.folder.string(),
                          "compare them with --planner twice"});
    return sides;
}

std::vector<std::string> leftOutOf(std::span<const std::pair<Side, Side>> sides)
{
    std::set<std::string> compared;
    for (const auto& [before, after] : sides)
        compared.insert({before.record().name, after.record().name});
    std::vector<std::string> lines;
    for (const StoredBatch* batch : {sides.front().first.batch, sides.front().second.batch})
        for (const PlannerRecord& planner : batch->record.planners)
            if (compared.insert(planner.name).second)
                lines.push_back(oneLine(fmt::format("{} of {} is not compared", planner.name, batch->folder.string())));
    return lines;
}

} // namespace egoscope

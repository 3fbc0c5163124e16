#include "app/tune/Split.h"

#include "app/ScenarioName.h"
#include "model/io/Diagnostic.h"
#include "model/scene/Ranges.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <span>

namespace egoscope {
namespace {

enum class Kinship { Place, Map, Bytes };

std::string groupOf(const TuningScenario& scenario, Kinship kinship)
{
    if (kinship == Kinship::Bytes)
        return scenario.fingerprint;
    const ScenarioName name(scenario.id);
    return std::string(kinship == Kinship::Place ? name.family() : name.map());
}

/// In random order, it holds out each group that brings the count nearer to `wanted`. With two groups or more, neither
/// side is empty.
Split splitBy(Kinship kinship, std::span<const TuningScenario> scenarios, double wanted, std::uint32_t seed)
{
    std::map<std::string, int> sizes;
    for (const TuningScenario& scenario : scenarios)
        ++sizes[groupOf(scenario, kinship)];
    std::vector<std::pair<std::string, int>> groups(sizes.begin(), sizes.end());
    std::ranges::shuffle(groups, std::mt19937(seed));

    std::set<std::string> held;
    int count = 0;
    for (const auto& [name, size] : groups)
        if (count + size / 2.0 < wanted && held.size() + 1 < groups.size()) {
            held.insert(name);
            count += size;
        }
    if (held.empty() && groups.size() > 1)
        held.insert(std::ranges::min(groups, {}, &std::pair<std::string, int>::second).first);

    Split split{.sharesMaps = kinship == Kinship::Bytes};
    for (const TuningScenario& scenario : scenarios)
        (held.contains(groupOf(scenario, kinship)) ? split.heldOut : split.tuning).push_back(scenario);
    return split;
}

} // namespace

Split splitScenarios(std::vector<TuningScenario> scenarios, double share, std::uint32_t seed)
{
    if (!Interval{0, 0.9}.contains(share))
        throw InputError({.problem = "that share of the scenarios cannot be held out",
                          .remedy = "pass --hold-out a number from 0 to 0.9"});
    std::ranges::stable_sort(scenarios, {}, &TuningScenario::fingerprint);
    if (share == 0)
        return {std::move(scenarios)};
    const double wanted = std::max(1.0, share * double(scenarios.size()));
    for (const Kinship kinship : {Kinship::Place, Kinship::Map, Kinship::Bytes}) {
        Split split = splitBy(kinship, scenarios, wanted, seed);
        const bool isNear = std::abs(double(split.heldOut.size()) - wanted) <= wanted / 2;
        if (!split.heldOut.empty() && (isNear || kinship == Kinship::Bytes))
            return split;
    }
    throw InputError({.problem = "there are too few different scenarios to tune on some and test on others",
                      .remedy = "name at least two, and dozens for a result that holds, or pass --hold-out 0"});
}

} // namespace egoscope

#include "checker/lint/Rules.h"

#include <unordered_set>

namespace egoscope {
namespace {

/// The ids of one kind of element.
struct Kind {
    std::string_view name;
    std::vector<Id> ids; ///< Ascending.
};

template <typename Element>
Kind kindOf(std::string_view name, const std::vector<Element>& elements)
{
    Kind kind{name, std::vector<Id>(elements.size())};
    std::ranges::transform(elements, kind.ids.begin(), &Element::id);
    std::ranges::sort(kind.ids);
    return kind;
}

/// The kinds share one range of ids.
void lintDuplicates(std::initializer_list<Kind> kinds, LintIssues& issues)
{
    std::unordered_map<Id, std::string_view> owners;
    std::unordered_set<Id> reported;
    for (const Kind& kind : kinds)
        for (const Id id : kind.ids)
            if (const auto [owner, isNew] = owners.try_emplace(id, kind.name); !isNew && reported.insert(id).second)
                issues.push_back({Severity::Warning, "duplicate_id", id,
                                  fmt::format("{} {}: {} {} has the same id", owner->second, id,
                                              owner->second == kind.name ? "another" : "the", kind.name)});
}

/// Checks the references that one element holds.
struct Referrer {
    std::string_view kind;
    Id id;
    LintIssues& issues;

    void check(std::string_view role, std::span<const Id> references, const Kind& target) const
    {
        for (const Id reference : references)
            if (!std::ranges::binary_search(target.ids, reference))
                issues.push_back({Severity::Warning, "dangling_id", id,
                                  fmt::format("{} {}: its {} is {} {}, which does not exist", kind, id, role,
                                              target.name, reference)});
    }
};

void lintReferences(const Lanelet& lanelet, const Kind& lanelets, const Kind& signs, const Kind& lights,
                    LintIssues& issues)
{
    const Referrer referrer{lanelets.name, lanelet.id, issues};
    referrer.check("predecessor", lanelet.predecessors, lanelets);
    referrer.check("successor", lanelet.successors, lanelets);
    if (lanelet.left.neighbour)
        referrer.check("left neighbour", {&lanelet.left.neighbour->lanelet, 1}, lanelets);
    if (lanelet.right.neighbour)
        referrer.check("right neighbour", {&lanelet.right.neighbour->lanelet, 1}, lanelets);
    referrer.check("sign", lanelet.signs, signs);
    referrer.check("light", lanelet.lights, lights);
    if (lanelet.stopLine) {
        referrer.check("stop line's sign", lanelet.stopLine->signs, signs);
        referrer.check("stop line's light", lanelet.stopLine->lights, lights);
    }
}

void lintReferences(const Intersection& intersection, const Kind& lanelets, LintIssues& issues)
{
    const Referrer referrer{"intersection", intersection.id, issues};
    const Kind incomings = kindOf("incoming", intersection.incomings);
    lintDuplicates({incomings}, issues);
    referrer.check("crossing", intersection.crossings, lanelets);
    for (const Incoming& incoming : intersection.incomings) {
        referrer.check("approach", incoming.lanelets, lanelets);
        referrer.check("right turn", incoming.successorsRight, lanelets);
        referrer.check("way straight on", incoming.successorsStraight, lanelets);
        referrer.check("left turn", incoming.successorsLeft, lanelets);
        if (incoming.isLeftOf)
            referrer.check("isLeftOf", {&*incoming.isLeftOf, 1}, incomings);
    }
}

} // namespace

void lintIds(const Scenario& scenario, LintIssues& issues)
{
    const Kind lanelets = kindOf("lanelet", scenario.lanelets);
    const Kind signs = kindOf("traffic sign", scenario.signs);
    const Kind lights = kindOf("traffic light", scenario.lights);
    const Kind problems = kindOf("planning problem", scenario.problems);
    lintDuplicates({lanelets, signs, lights, kindOf("intersection", scenario.intersections),
                    kindOf("obstacle", scenario.obstacles)},
                   issues);
    lintDuplicates({problems}, issues); // Published problems often share a number with a lanelet, to no harm.

    for (const Lanelet& lanelet : scenario.lanelets)
        lintReferences(lanelet, lanelets, signs, lights, issues);
    for (const Intersection& intersection : scenario.intersections)
        lintReferences(intersection, lanelets, issues);
    for (const PlanningProblem& problem : scenario.problems)
        for (const GoalState& goal : problem.goals)
            Referrer{problems.name, problem.id, issues}.check("goal", goal.lanelets, lanelets);
}

} // namespace egoscope

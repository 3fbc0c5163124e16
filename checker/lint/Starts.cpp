#include "checker/ObstacleTable.h"
#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"
#include "checker/lint/Rules.h"
#include "model/geometry/Overlap.h"

#include <utility>

namespace egoscope {
namespace {

/// For each problem, a run that consists of its initial state.
std::vector<Ego> egosAtStart(const Scenario& scenario)
{
    const Dynamics dynamics(VehicleModel::KinematicSingleTrack, lintVehicle);
    std::vector<Ego> egos;
    egos.reserve(scenario.problems.size());
    for (const PlanningProblem& problem : scenario.problems)
        egos.push_back({problem.id, &problem, dynamics, {}, {dynamics.start(problem.initial)}});
    return egos;
}

void addError(std::string_view rule, Id problem, std::string_view fault, LintIssues& issues)
{
    issues.push_back({Severity::Error, rule, problem,
                      fmt::format("planning problem {}: a {} starts {}", problem, vehicleOf(lintVehicle).name, fault)});
}

void lintContacts(const Scenario& scenario, std::span<const Ego> egos, LintIssues& issues)
{
    const ObstacleTable table(scenario.obstacles, stepsOf(egos));
    for (const Ego& ego : egos) {
        const VehicleState& start = ego.states.front();
        const Rectangle box = ego.footprint(start);
        const Obstacle* reported = nullptr;
        for (const Footprint* footprint : table.touching(start.step, box)) {
            if (std::exchange(reported, footprint->obstacle) == footprint->obstacle)
                continue;
            addError("starts_in_contact", ego.problemId,
                     fmt::format("in contact with {} at step {}, at {}", describe(*footprint->obstacle), start.step,
                                 describePlace(contactPoint(box, footprint->shape))),
                     issues);
        }
    }
}

void lintEgoContacts(std::span<const Ego> egos, LintIssues& issues)
{
    std::vector<Bounds> bounds(egos.size());
    std::ranges::transform(egos, bounds.begin(), [](const Ego& ego) { return boundsOf(ego.footprint(ego.states[0])); });
    const BoundsIndex index(bounds);
    for (std::size_t i = 0; i < egos.size(); ++i) {
        const VehicleState& start = egos[i].states.front();
        const std::vector<std::size_t> nearby = index.meeting(bounds[i]);
        const auto touched = std::ranges::find_if(nearby, [&](std::size_t other) {
            const VehicleState* state = egos[other].stateAt(start.step);
            return other > i && state && overlaps(egos[i].footprint(start), egos[other].footprint(*state));
        });
        if (touched != nearby.end())
            addError(
                "starts_in_contact", egos[i].problemId,
                fmt::format("in contact with the ego of problem {} at step {}", egos[*touched].problemId, start.step),
                issues);
    }
}

void lintOverhangs(const Scenario& scenario, std::span<const Ego> egos, LintIssues& issues)
{
    for (const Evidence& evidence : checkBoundaryCollision(scenario, egos).evidence) {
        const auto overhang = std::ranges::find(evidence.facts, "overhang", &Fact::name);
        std::string fault = "off the road, since there are no lanelets";
        if (overhang != evidence.facts.end()) {
            const double metres = std::get<double>(overhang->value);
            fault = fmt::format("{} the road at {}", metres > 0 ? describeLength(metres) + " off" : "across a crack in",
                                describePlace(*evidence.place));
        }
        addError("starts_off_road", *evidence.problemId, fault, issues);
    }
}

} // namespace

void lintStarts(const Scenario& scenario, LintIssues& issues)
{
    const std::vector<Ego> egos = egosAtStart(scenario);
    lintContacts(scenario, egos, issues);
    lintEgoContacts(egos, issues);
    lintOverhangs(scenario, egos, issues);
}

} // namespace egoscope

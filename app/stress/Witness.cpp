#include "app/stress/Witness.h"

#include "app/edit/Differences.h"
#include "checker/Checker.h"
#include "planner/ClosedLoop.h"

namespace egoscope::stress {
namespace {

/// The ego's states up to a step, in the KS model. Another model's keep their positions, headings and speeds.
Trajectory beginningOf(const Ego& ego, TimeStep last, double dt)
{
    Trajectory beginning{ego.problemId, {VehicleModel::KinematicSingleTrack, ego.dynamics.type()}};
    for (std::size_t i = 0; i < ego.states.size() && ego.states[i].step <= last; ++i) {
        const VehicleState& state = ego.states[i];
        double steering = state.steeringAngle;
        if (ego.dynamics.isPointMass() && i + 1 < ego.states.size() && state.speed > 1)
            steering = std::atan(wrapAngle(ego.states[i + 1].heading - state.heading) / (dt * state.speed) *
                                 ego.dynamics.vehicle().wheelbase());
        beginning.states.push_back({state.step, state.position, state.heading, state.speed, steering});
    }
    return beginning;
}

} // namespace

TimeStep stepOfShowing(const Editor& editor, const Edited& variant)
{
    const Scenario& after = variant.scenario;
    const Operation& last = variant.operations.back();
    const TimeStep start = after.problems.front().initial.step;
    if (!last.at)
        return start;
    Obstacle expected;
    const Obstacle* subject = &after.obstacles.back();
    if (last.verb == Verb::Add) {
        expected = *subject;
        for (ObstacleState& state : expected.states)
            state = {state.step, subject->states.front().pose, 0};
    } else {
        const Scenario before =
            editor.apply(std::span(variant.operations).first(variant.operations.size() - 1)).scenario;
        expected = *IdLookup(before.obstacles)[std::stoll(last.subject)];
        subject = IdLookup(after.obstacles)[expected.id];
    }
    return std::max(start, firstVisibleChange(expected, *subject, after.dt).value_or(lastPossibleStep));
}

std::optional<Witness> findWitness(const Scenario& variant, const Ego& failing, TimeStep showsAt)
{
    constexpr double reactionSeconds = 0.2;
    const TimeStep sharedUntil = showsAt + TimeStep(std::ceil(reactionSeconds / variant.dt - 1e-9));
    if (!failing.stateAt(sharedUntil))
        return std::nullopt;
    const Trajectory beginning = beginningOf(failing, sharedUntil, variant.dt);
    Solution solution{variant.id,
                      variant.version,
                      {},
                      {continueRun(variant, beginning, findPlanner("lattice"), {.vehicle = failing.dynamics.type()})}};
    return judge(variant, solution).hasPassed() ? std::optional(Witness{std::move(solution), sharedUntil})
                                                : std::nullopt;
}

} // namespace egoscope::stress

#include "planner/lattice/Tracking.h"

#include "planner/Steering.h"

namespace egoscope::lattice {
namespace {

/// Reaches the speed and curvature of `next` by the end of the step, adjusted to close the gap between `actual` and
/// `wanted` with critical damping.
VehicleInput inputFor(const Approach& approach, const VehicleState& state, const AxleState& actual,
                      const AxleState& wanted, const AxleState& next, std::optional<double> exactSpeed)
{
    const double dt = approach.clock.dt;
    const double settlingSeconds = std::max(0.5, 4 * dt);
    const double settlingMetres = std::max(2.0, settlingSeconds * std::abs(state.speed));
    const Point error = wanted.frame.toLocal(actual.frame.origin());
    const double headingError = cross(wanted.frame.ahead(), actual.frame.ahead());
    const double catchUp = Interval{-std::abs(next.speed), std::abs(next.speed)}.clamp(-error.x / settlingSeconds);
    const double curvature =
        next.curvature - (error.y / settlingMetres + std::copysign(2.0, next.speed) * headingError) / settlingMetres;

    const double acceleration = (exactSpeed.value_or(next.speed + catchUp) - state.speed) / dt;
    return {state.step, steeringRateToward(approach.vehicle(), state, curvature, dt),
            legalAcceleration(approach.task.dynamics, state, acceleration, dt)};
}

/// That of a goal that is open at `step`, and asks for hardly more than one speed close to `speed`.
std::optional<double> exactSpeedNear(const PlanningProblem& problem, TimeStep step, double speed)
{
    for (const GoalState& goal : problem.goals)
        if (goal.steps.contains(step) && goal.speed && goal.speed->width() < narrowSpeeds &&
            std::abs(goal.speed->excess(speed)) <= narrowSpeeds)
            return goal.speed->middle();
    return std::nullopt;
}

} // namespace

std::optional<Rejection> track(Approach& approach, const Motion& motion, std::vector<VehicleState>& states)
{
    const Clock& clock = approach.clock;
    const ReferenceLine& line = approach.corridor.line();
    const auto stateAt = [&](TimeStep step) { return stateOn(motion.along, motion.across, clock.timeOf(step)); };
    const TimeStep last = std::min(motion.lastStep, states.front().step + stepsInPlan(clock.dt));

    AxleState actual = axleOf(approach.vehicle(), states.back());
    std::optional<AxleState> wanted = line.toWorld(stateAt(states.back().step));
    for (TimeStep step = states.back().step + 1; step <= last; ++step) {
        const FrenetState frenet = stateAt(step);
        const std::optional<AxleState> next = line.toWorld(frenet);
        if (!wanted || !next)
            return Rejection{Fault::Road, step};
        const std::optional<double> exactSpeed =
            step == motion.goalStep ? exactSpeedNear(approach.task.problem, step, next->speed) : std::nullopt;
        VehicleState state = driveStep(approach.task.dynamics, states.back(),
                                       inputFor(approach, states.back(), actual, *wanted, *next, exactSpeed), clock.dt);
        if (constexpr double roundingError = 1e-9; exactSpeed && std::abs(state.speed - *exactSpeed) < roundingError)
            state.speed = *exactSpeed;
        actual = axleOf(approach.vehicle(), state);
        if (hasDiverged(state) ||
            std::abs(actual.speed * actual.speed * actual.curvature) >= approach.vehicle().maxAcceleration)
            return Rejection{Fault::Grip, step};
        if (const std::optional<Rejection> contact =
                contactAt(approach, actual, frenet.along.value, step, motion.goalStep, 1e-4))
            return contact;
        if (step == motion.goalStep && !approach.task.problem.isGoal(step, state.pose(), state.speed))
            return Rejection{Fault::Goal, step};
        states.push_back(std::move(state));
        wanted = next;
    }
    return std::nullopt;
}

} // namespace egoscope::lattice

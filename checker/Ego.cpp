#include "checker/Ego.h"

namespace egoscope {
namespace {

std::vector<VehicleState> simulate(const Trajectory& trajectory, const InitialState& initial, double dt)
{
    const Dynamics& dynamics = trajectory.dynamics;
    const double limit = dynamics.vehicle().maxAcceleration;
    std::vector<VehicleState> states{dynamics.start(initial)};
    for (VehicleInput input : trajectory.inputs) {
        if (norm(input.planar) > limit)
            input.planar = limit / norm(input.planar) * input.planar;
        VehicleState next = dynamics.advance(states.back(), input, dt);
        if (hasDiverged(next) || next.step > lastPossibleStep)
            break;
        states.push_back(std::move(next));
    }
    return states;
}

} // namespace

const VehicleState* Ego::stateAt(TimeStep step) const
{
    const auto found = std::ranges::lower_bound(states, step, {}, &VehicleState::step);
    return found != states.end() && found->step == step ? &*found : nullptr;
}

Ego egoOf(const Trajectory& trajectory, const PlanningProblem* problem, double dt)
{
    const bool isSimulated = !trajectory.inputs.empty() && problem;
    return {trajectory.problemId, problem, trajectory.dynamics, trajectory.inputs,
            isSimulated ? simulate(trajectory, problem->initial, dt) : trajectory.states};
}

std::vector<Ego> egosOf(const Scenario& scenario, const Solution& solution)
{
    std::vector<Ego> egos;
    egos.reserve(solution.trajectories.size());
    for (const Trajectory& trajectory : solution.trajectories)
        egos.push_back(egoOf(trajectory, scenario.findProblem(trajectory.problemId), scenario.dt));
    return egos;
}

StepRange stepsOf(std::span<const Ego> egos)
{
    std::optional<StepRange> all;
    for (const Ego& ego : egos) {
        if (ego.states.empty())
            continue;
        const StepRange own{ego.states.front().step, ego.states.back().step};
        all = own.joined(all.value_or(own));
    }
    return all.value_or(StepRange{});
}

} // namespace egoscope

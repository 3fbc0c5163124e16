#pragma once

#include "model/run/Solution.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// One trajectory of a solution as it moves through a scenario, which must outlive it.
struct Ego {
    Id problemId = 0;
    const PlanningProblem* problem = nullptr; ///< Null when the scenario has no problem with that id.
    Dynamics dynamics;
    std::vector<VehicleInput> inputs; ///< Of an input vector.

    /// The recorded states, or those that the inputs lead to. Empty only for inputs with no problem to start from.
    std::vector<VehicleState> states;

    [[nodiscard]] Rectangle footprint(const VehicleState& state) const
    {
        return dynamics.vehicle().footprint(state.pose());
    }

    /// Whether the model diverged under an input, so that the states stop short.
    [[nodiscard]] bool isCutOff() const { return !inputs.empty() && !states.empty() && states.size() <= inputs.size(); }

    /// The first state at `step`, or null.
    [[nodiscard]] const VehicleState* stateAt(TimeStep step) const;
};

/// An input vector is simulated from the problem's start, with any illegal input clamped.
[[nodiscard]] Ego egoOf(const Trajectory& trajectory, const PlanningProblem* problem, double dt);

/// In the solution's order.
[[nodiscard]] std::vector<Ego> egosOf(const Scenario& scenario, const Solution& solution);

/// From the earliest state of any ego to the latest; step 0 when there is none.
[[nodiscard]] StepRange stepsOf(std::span<const Ego> egos);

} // namespace egoscope

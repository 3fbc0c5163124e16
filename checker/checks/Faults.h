#pragma once

#include "checker/checks/Transition.h"
#include "model/run/Verdict.h"

/// What an infeasible step would need, in words and figures.
namespace egoscope {

/// One transition or input that fails.
struct Fault {
    TimeStep step = 0;
    std::string text; ///< Follows "step N".
    std::vector<Fact> facts;
    std::vector<std::string_view> limitsHit; ///< Named as a verdict's `reason`.
    double positionError = 0;
    double headingError = 0;
    std::size_t index = 0; ///< Of the state that it leads to.
};

/// For a transition that `judgeTransition` found infeasible.
[[nodiscard]] Fault transitionFault(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                                    const Transition& transition, double dt);

/// None when the input is legal in that state. It is named by its own step, as the official checker names it.
[[nodiscard]] std::optional<Fault> inputFault(const Dynamics& dynamics, const VehicleState& state,
                                              const VehicleInput& input);

/// None when `step` directly follows `previous`.
[[nodiscard]] std::optional<Fault> stepFault(TimeStep previous, TimeStep step);

/// A fault's text for a step over which the model diverges.
[[nodiscard]] std::string describeDivergence(const Dynamics& dynamics);

} // namespace egoscope

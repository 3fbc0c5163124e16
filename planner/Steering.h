#pragma once

#include "model/vehicle/Dynamics.h"

namespace egoscope {

/// The acceleration nearest to `wanted` that the engine and the friction circle allow for a whole step, and that does
/// not turn forward travel into reversing.
[[nodiscard]] double legalAcceleration(const Dynamics& dynamics, const VehicleState& state, double wanted, double dt);

/// The steering rate that comes nearest to a curvature, in 1/m, by the end of the step.
[[nodiscard]] double steeringRateToward(const Vehicle& vehicle, const VehicleState& state, double curvature, double dt);

/// `Dynamics::advance`, with a stop that is exact: a goal's speeds may start at zero.
[[nodiscard]] VehicleState driveStep(const Dynamics& dynamics, const VehicleState& state, const VehicleInput& input,
                                     double dt);

} // namespace egoscope

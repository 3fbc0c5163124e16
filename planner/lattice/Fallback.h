#pragma once

#include "planner/lattice/Validation.h"

namespace egoscope::lattice {

constexpr double fallbackSeconds = 3;

/// Brakes to a stop at up to `deceleration`, changing the acceleration by `jerk` both on the way in and on the way out.
[[nodiscard]] Curve braking(double start, const CurvePoint& from, double deceleration, double jerk);

/// The gentlest braking, along `across` or straightening up, that stays valid for `fallbackSeconds`; or else the one
/// that does so longest. None when not even the next step is valid.
[[nodiscard]] std::optional<Motion> fallback(Approach& approach, TimeStep step, const FrenetState& state,
                                             const Curve& across);

} // namespace egoscope::lattice

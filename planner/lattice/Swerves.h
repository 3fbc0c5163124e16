#pragma once

#include "planner/lattice/Approach.h"

namespace egoscope::lattice {

/// The third derivative of the offset that the steering can give at a speed, with a little in reserve.
[[nodiscard]] double fastestBending(const Vehicle& vehicle, double speed);

/// About the fewest metres in which the steering and the limits allow a quintic from a state to an offset: at a given
/// speed, or else a little above the state's.
[[nodiscard]] double shortestSwerve(const Vehicle& vehicle, const Limits& limits, const FrenetState& from,
                                    double offset, std::optional<double> atSpeed = {});

/// The metres that a driver with time to spare would take for it.
[[nodiscard]] double leisurelySwerve(double shortest, const FrenetState& from);

/// The middles of the lane that a state is in and of those beside it, and its own offset moved by each of `nudges`; all
/// within the road a little way ahead, and no two alike.
[[nodiscard]] std::vector<double> offsetsWorthTrying(const Approach& approach, const FrenetState& from,
                                                     std::span<const double> nudges);

/// A quintic to an offset and a slope, which it then holds.
[[nodiscard]] Manoeuvre swerve(const FrenetState& from, const CurvePoint& to, double length);

} // namespace egoscope::lattice

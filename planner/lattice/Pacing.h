#pragma once

#include "planner/lattice/Motion.h"
#include "planner/lattice/Targets.h"

namespace egoscope::lattice {

/// The speed that the ego wants where nothing else decides it: its initial speed, but a town speed at least.
[[nodiscard]] double cruiseSpeed(const PlanningTask& task);

/// What a pacing asks for. The defaults are for a driver with time to spare.
struct Haste {
    bool keepsLimits = true;
    double acceleration = 1.3;
    double lateralAcceleration = 2.3;
    double steeringRate = 0.2;
};

/// The speed to drive at each knot of a corridor, on an empty road.
struct Pacing {
    Haste haste; ///< The least that is in time.
    std::vector<double> speeds;
    std::vector<double> bendSpeeds; ///< The most from which the bends ahead can be taken.
    std::vector<double> times;      ///< Seconds from the first knot, at those speeds.
    std::vector<double> bendTimes;  ///< And if it slowed for nothing but bends.

    double goalPace = 0; ///< The steady speed that meets the goal, or else the cruise speed.
};

/// Seconds from the first knot to each, for a vehicle that takes every bend somewhat faster than it can.
[[nodiscard]] std::vector<double> fastestTimes(const Vehicle& vehicle, const Corridor& corridor);

/// The cruise speed, less for bends, limits and the target's speeds; but as much faster or slower as it takes to be in
/// the target, which may be null, while that is open.
[[nodiscard]] Pacing paceToward(const Target* target, const PlanningTask& task, const Corridor& corridor, TimeStep step,
                                const CurvePoint& start);

} // namespace egoscope::lattice

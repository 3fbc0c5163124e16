#pragma once

#include "model/vehicle/Vehicle.h"
#include "planner/lattice/Curve.h"

namespace egoscope::lattice {

/// Why a motion is rejected.
enum class Fault {
    Speed,
    Acceleration,
    Jerk,
    LateralAcceleration,
    Curvature,
    SteeringRate,
    Grip,
    Road,
    Obstacle,
    RedLight,
    Goal
};

/// `lateral_acceleration`
[[nodiscard]] std::string_view nameOf(Fault fault);

/// What a motion may ask for, beside what the vehicle can do at all. The defaults are Apollo's.
struct Limits {
    double topSpeed = 40;
    Interval acceleration{-6, 4};
    Interval jerk{-4, 2};
    double lateralAcceleration = 4;
    double margin = 0.1; ///< Metres to keep from obstacles and the road's edge, and to reach into the goal.
};

/// How harshly it may drive: within Apollo's limits, about twice as harshly, or as the vehicle allows.
enum class Effort { Gentle, Firm, Utmost };

[[nodiscard]] Limits limitsAt(Effort effort, const Vehicle& vehicle);

/// Tests the speed, acceleration and jerk of a longitudinal curve at every instant of `seconds`. It may reverse, but no
/// faster than it does at the start.
[[nodiscard]] std::optional<Fault> longitudinalFault(Pieces along, Interval seconds, const Limits& limits);

/// Whether the offset's acceleration d″ṡ² + d′s̈ is proven to stay within `limit` at every instant of `seconds`. A
/// motion that comes within about 0.1% of the limit may fail too.
[[nodiscard]] bool keepsLateralLimit(Pieces along, Pieces across, Interval seconds, double limit);

} // namespace egoscope::lattice

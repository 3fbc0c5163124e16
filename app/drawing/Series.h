#pragma once

#include "app/drawing/Replay.h"

namespace egoscope {

/// What can be plotted over the steps of a run.
enum class Quantity { Speed, Acceleration, Jerk, SteeringAngle, SteeringRate, Clearance, TimeToCollision, Station };

struct QuantityName {
    std::string_view key; ///< For scripts: `steering_rate`.
    std::string_view label;
    std::string_view unit;
};

/// In the order of `Quantity`.
constexpr std::array<QuantityName, 8> quantityNames{{{"speed", "speed", "m/s"},
                                                     {"acceleration", "acceleration", "m/s²"},
                                                     {"jerk", "jerk", "m/s³"},
                                                     {"steering_angle", "steering angle", "rad"},
                                                     {"steering_rate", "steering rate", "rad/s"},
                                                     {"clearance", "clearance", "m"},
                                                     {"time_to_collision", "time to collision", "s"},
                                                     {"station", "station", "m"}}};

/// One quantity of one actor.
struct Series {
    std::vector<Reading> readings;  ///< By step. A step at which it is undefined has none.
    std::optional<Interval> limits; ///< The vehicle's; for jerk `lattice`'s; for a gap, contact.
    double ceiling = std::numeric_limits<double>::infinity(); ///< Values above it are not worth a plot's room.

    [[nodiscard]] std::optional<double> at(TimeStep step) const;
};

/// The stations of an actor's driven path at which it would touch an obstacle during some steps.
struct Blockage {
    StepRange steps;
    Interval stations;
};

/// Blockages are found for this many metres beyond the end of the path.
constexpr double stationsBeyondEnd = 15;

/// All that is plotted of one actor. A trace has no steering, and without a vehicle type there are no gaps.
struct Curves {
    std::array<Series, quantityNames.size()> series;
    std::vector<Blockage> blockages;

    [[nodiscard]] Series& operator[](Quantity quantity) { return series[std::size_t(quantity)]; }
    [[nodiscard]] const Series& operator[](Quantity quantity) const { return series[std::size_t(quantity)]; }
};

/// For each actor; none for a scenario alone.
[[nodiscard]] std::vector<Curves> curvesOf(const Replay& replay);

/// The speed, acceleration or station of the plan at a step, with x in steps. Empty for any other, and with no trace.
[[nodiscard]] Polyline plannedAt(const Replay& replay, const Actor& actor, Quantity quantity, TimeStep step,
                                 const Series& driven);

} // namespace egoscope

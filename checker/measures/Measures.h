#pragma once

#include "checker/Ego.h"

namespace egoscope {

/// A measure's value in one state of the ego.
struct Reading {
    TimeStep step = 0;
    double value = 0;
    std::optional<Id> obstacleId; ///< The obstacle that sets it.
};

enum class Worst { Least, Largest };

struct MeasureKind {
    std::string_view name;  ///< For scripts: `time_to_collision`.
    std::string_view label; ///< For people: `time to collision`.
    std::string_view unit;
    Worst worstIs = Worst::Least;

    /// Higher for a worse value.
    [[nodiscard]] double severity(double value) const { return worstIs == Worst::Least ? -value : std::abs(value); }
};

constexpr std::array<MeasureKind, 11> measureKinds{{
    {"clearance", "clearance", "m"},
    {"time_to_collision", "time to collision", "s"},
    {"headway", "headway", "m"},
    {"time_headway", "time headway", "s"},
    {"required_deceleration", "required deceleration", "m/s²", Worst::Largest},
    {"time_to_brake", "time to brake", "s"},
    {"post_encroachment_time", "post-encroachment time", "s"},
    {"min_risk", "risk score", ""},
    {"acceleration", "acceleration", "m/s²", Worst::Largest},
    {"lateral_acceleration", "lateral acceleration", "m/s²", Worst::Largest},
    {"jerk", "jerk", "m/s³", Worst::Largest},
}};

struct Measure : MeasureKind {
    std::vector<Reading> readings; ///< By step. A step at which it is undefined, as with no one ahead, has none.
    std::optional<Reading> worst;  ///< The earliest of equals.
};

/// Criticality and comfort at every step, in the order of `measureKinds`.
[[nodiscard]] std::vector<Measure> measuresOf(const Scenario& scenario, const Ego& ego);

} // namespace egoscope

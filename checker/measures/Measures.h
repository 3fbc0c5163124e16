#pragma once

#include "checker/Ego.h"

namespace egoscope {

/// A measure's value in one state of the ego.
struct Reading {
    TimeStep step = 0;
    double value = 0;
    std::optional<Id> obstacleId; ///< The obstacle that sets it.
};

struct Measure {
    std::string_view name;  ///< For scripts: `time_to_collision`.
    std::string_view label; ///< For people: `time to collision`.
    std::string_view unit;
    std::vector<Reading> readings; ///< By step. A step at which it is undefined, as with no one ahead, has none.
    std::optional<Reading> worst;  ///< The earliest of equals.
};

/// Criticality and comfort at every step, always the same measures in the same order.
[[nodiscard]] std::vector<Measure> measuresOf(const Scenario& scenario, const Ego& ego);

} // namespace egoscope

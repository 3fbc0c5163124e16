#pragma once

#include "checker/measures/Measures.h"

namespace egoscope {

/// Differences between states. An acceleration belongs to the state that it starts from, so the last has none.
struct Comfort {
    std::vector<Reading> acceleration;
    std::vector<Reading> lateralAcceleration; ///< Positive to the left.
    std::vector<Reading> jerk;
};

/// The states must have no repeated steps.
[[nodiscard]] Comfort comfortOf(std::span<const VehicleState> states, double dt);

} // namespace egoscope

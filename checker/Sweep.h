#pragma once

#include "checker/Ego.h"

namespace egoscope {

/// The moment between two steps at which an ego first touches an obstacle.
struct Touch {
    double fraction = 0; ///< Of the way from the first step to the second.
    Rectangle ego;
    Point place;
    double closing = 0; ///< How fast the gap was shrinking just before, in metres a step.
};

/// Moves the ego from `from` to `to`, and the obstacle between its states at those steps, each at a steady rate of
/// travel and turn. An obstacle that lacks either state stands still as it is at the second step. Touches shorter than
/// a thousandth of the step may be missed.
[[nodiscard]] std::optional<Touch> firstTouch(const Ego& ego, const VehicleState& from, const VehicleState& to,
                                              const Obstacle& obstacle);

} // namespace egoscope

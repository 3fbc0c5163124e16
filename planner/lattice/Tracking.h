#pragma once

#include "planner/lattice/Validation.h"

namespace egoscope::lattice {

/// Appends the states through which the KS model follows a motion from the last of `states`, for the seconds that a
/// plan shows. It stops at, and returns, any contact or missed goal that the small errors of following lead to.
[[nodiscard]] std::optional<Rejection> track(Approach& approach, const Motion& motion,
                                             std::vector<VehicleState>& states);

} // namespace egoscope::lattice

#pragma once

#include "model/road/Route.h"
#include "model/vehicle/Vehicle.h"

namespace egoscope::lattice {

/// A smooth path for the rear axle from the start to the nearest goal ahead, and `range` metres straight on. It takes
/// no notice of lanes or of the road. With no goal ahead it is straight.
[[nodiscard]] Route freeRoute(const PlanningProblem& problem, const Vehicle& vehicle, double range);

} // namespace egoscope::lattice

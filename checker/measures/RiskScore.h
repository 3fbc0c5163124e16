#pragma once

#include "checker/ObstacleTable.h"
#include "model/vehicle/VehicleState.h"

namespace egoscope {

/// The risk score of From-Words-to-Collisions, from 0 (about to collide) to 5 (safe). None beyond 30 m.
[[nodiscard]] std::optional<int> riskScore(const VehicleState& ego, const Footprint& obstacle, double dt);

} // namespace egoscope

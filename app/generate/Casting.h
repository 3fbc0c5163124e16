#pragma once

#include "app/generate/Wishes.h"
#include "model/road/LaneletGraph.h"

namespace egoscope::generate {

/// Chooses up to `count` of the simulated vehicles, in the mix that is wished for, the nearest to the ego first. Each
/// keeps to its limits and to the road, and touches neither the ego nor another: SUMO lets bodies overlap in
/// junctions.
[[nodiscard]] std::vector<Obstacle> cast(std::vector<Obstacle> vehicles, const Obstacle& ego, const LaneletGraph& lanes,
                                         std::size_t count, std::span<const VehicleShare> mix);

} // namespace egoscope::generate

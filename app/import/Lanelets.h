#pragma once

#include "app/compose/RoadBuilder.h"
#include "app/import/Network.h"

namespace egoscope::openx {

/// The colours that each signal shows, by its id.
using LightCycles = std::map<std::string, std::vector<LightPhase>>;

/// Adds a lanelet for each stretch of a lane that is level with the road, with its links, signs and lights. With
/// `reverses`, traffic keeps to the other side than the network says.
void addLanelets(RoadBuilder& builder, const Network& network, const LightCycles& cycles, bool reverses,
                 std::vector<std::string>& notices);

/// False for the borders, shoulders and the like, which are road but lead nowhere.
[[nodiscard]] bool isForDriving(const Lanelet& lanelet);

} // namespace egoscope::openx

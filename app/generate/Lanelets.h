#pragma once

#include "app/compose/RoadBuilder.h"
#include "app/generate/Stage.h"

namespace egoscope::generate {

/// Adds the stage's lanes and junctions with their neighbours, speed limits, signs and lights.
void buildRoad(RoadBuilder& builder, const Network& network, const Stage& stage, const LightOffsets& offsets);

} // namespace egoscope::generate

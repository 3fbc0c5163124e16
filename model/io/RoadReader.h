#pragma once

#include "model/io/ScenarioElements.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// Reads the lanelets, signs, lights and intersections.
void readRoad(ScenarioElements& xml, Scenario& scenario);

} // namespace egoscope

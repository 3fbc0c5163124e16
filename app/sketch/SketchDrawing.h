#pragma once

#include "app/drawing/Drawing.h"
#include "app/sketch/Sketch.h"
#include "model/scene/Scenario.h"

/// What the map shows of shaping a road.
namespace egoscope {

/// Its points as squares that match a round handle of `radius` metres, and hollow ones where a drag would add one.
void addRoadHandles(Drawing& drawing, const Sketch& sketch, double radius);

/// The road that a drag would make.
void addLanelets(Drawing& drawing, const Scenario& scenario);

} // namespace egoscope

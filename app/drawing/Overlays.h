#pragma once

#include "app/drawing/Drawing.h"
#include "app/drawing/Layers.h"
#include "app/drawing/Replay.h"

/// Parts of the picture of one step.
namespace egoscope {

/// The stop line of each lanelet with a light, in that light's phase; side by side where it has several.
void addLights(Drawing& drawing, const Scenario& scenario, TimeStep step);

/// Those that stand somewhere.
void addSigns(Drawing& drawing, const Scenario& scenario);

/// Where the egos and the traffic were in the last 3 s.
void addTrails(Drawing& drawing, const Replay& replay, TimeStep step);

/// The outlines of the traffic as recorded, and of the egos as planned, 1, 2 and 3 s later.
void addGhosts(Drawing& drawing, const Replay& replay, TimeStep step);

/// Those of the current plans, with the best on top.
void addCandidates(Drawing& drawing, const Replay& replay, TimeStep step, const Layers& layers);

/// Each point of contact, stretch off the road and missed goal, where it happens. While they last they are named and
/// bold.
void addFailures(Drawing& drawing, const Replay& replay, TimeStep step);

} // namespace egoscope

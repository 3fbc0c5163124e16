#pragma once

#include "app/import/Import.h"
#include "model/road/LaneletGraph.h"

namespace egoscope::openx {

/// Where a planner's car can start: at the state, or up to 3 m ahead where it would hang over the road's start. None
/// when that is not in a driving lane that runs its way.
[[nodiscard]] std::optional<Pose> startFor(const ObstacleState& state, const LaneletGraph& graph);

/// Whether a planner's car at the pose is clear of an outline.
[[nodiscard]] bool startsClearOf(Pose start, const Shape& outline);

/// For a road alone: near the start of the lane that leads furthest. None when no lane has room for a car.
[[nodiscard]] std::optional<InitialState> startOnRoad(const Scenario& scenario);

/// Gives the scenario's one problem the goal that the request asks for, or else one where `script`, the ego's states
/// from step 0, leads. Without `lastStep` it has as long as it needs. Throws `InputError` when no route leads there.
void addGoal(Scenario& scenario, const ImportRequest& request, std::span<const ObstacleState> script,
             std::optional<TimeStep> lastStep);

} // namespace egoscope::openx

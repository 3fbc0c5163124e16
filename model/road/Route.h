#pragma once

#include "model/road/LaneletGraph.h"

namespace egoscope {

/// A way through the lanes from a planning problem's start.
struct Route {
    /// Each is a successor or a neighbour of the one before. Empty when the map has no lanes.
    std::vector<const Lane*> lanes;

    /// Their centre line, blended across lane changes. With no lanes, it runs straight ahead.
    Path path;

    /// Where the path starts for the ego.
    double startStation = 0;

    /// The goal that it leads to, or null. A goal with no position is reached by any route.
    const GoalState* goal = nullptr;

    /// The first stretch of the path inside that goal's position, or the nearest point when it passes beside it.
    std::optional<Interval> goalStations;
};

/// The shortest route along successors and same-direction neighbours to any of the problem's goals. Past the goal, or
/// when no route leads there, it goes on by the straightest successors for `lookAhead` metres where the map allows.
[[nodiscard]] Route findRoute(const LaneletGraph& graph, const PlanningProblem& problem, double lookAhead);

} // namespace egoscope

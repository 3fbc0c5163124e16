#pragma once

#include "model/road/Way.h"

namespace egoscope {

/// A way with a line to follow.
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

/// `lookAhead` is the length of the straight line for a way with no lanes.
[[nodiscard]] Route routeAlong(const Way& way, const InitialState& initial, double lookAhead);

/// The shortest route along successors and same-direction neighbours to any of the problem's goals. Past the goal, or
/// when no route leads there, it goes on by the straightest successors for `lookAhead` metres where the map allows.
[[nodiscard]] Route findRoute(const LaneletGraph& graph, const PlanningProblem& problem, double lookAhead);

} // namespace egoscope

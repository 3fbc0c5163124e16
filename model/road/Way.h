#pragma once

#include "model/road/LaneletGraph.h"

namespace egoscope {

/// Which lanes follow a lane: those that the file names, or, where it names none, also those that begin at its end.
enum class Links { Declared, Inferred };

/// One choice of lanes from a planning problem's start.
struct Way {
    /// Each follows the one before or is its neighbour. Empty when no lane near the start runs the ego's way.
    std::vector<const Lane*> lanes;

    /// The goal that it leads to, or null. A goal with no position is reached by any way.
    const GoalState* goal = nullptr;

    std::size_t lanesToGoal = 0; ///< Up to and including the goal's lane; zero when the goal is on none.
    Interval goalStations;       ///< Along that lane.
    double length = 0;           ///< Metres to there, and some more for each lane change.
};

/// One or more ways. Those to the goals come first, one to each from each lane that the ego could be on, the shortest
/// leading. Then come those that ignore the goals, one for each branch of the first fork, the straightest leading. Each
/// goes on by the straightest successors for `lookAhead` metres where the map allows.
[[nodiscard]] std::vector<Way> findWays(const LaneletGraph& graph, const PlanningProblem& problem, double lookAhead,
                                        Links links);

/// The way that an ego would see if it had made each lane change at the earliest: where it can, it begins in the lane
/// beside the ego that needs no change at all.
[[nodiscard]] Way withoutChanges(Way way);

} // namespace egoscope

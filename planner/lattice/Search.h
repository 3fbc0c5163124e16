#pragma once

#include "planner/lattice/Costing.h"
#include "planner/lattice/Validation.h"

namespace egoscope::lattice {

/// What a search achieved, from worst to best.
enum class Reach {
    DeadEnd,    ///< Every motion failed. The result is one that lasts longest, and may have no curves.
    Survives,   ///< It was not asked for a goal, and lasts until all have closed or as far as it looks.
    Stuck,      ///< A goal is still open when it stops looking, but it stands behind something then.
    UnsafeGoal, ///< It reaches a goal, but fails within `safeSeconds` of that.
    OnTheWay,   ///< The goal is further than it looks, and still in reach.
    Goal
};

struct SearchResult {
    Reach reach = Reach::DeadEnd;
    Motion motion;
    Rejection reason; ///< For being stuck or at a dead end.

    /// By its reach; then a dead end by how long it lasts, and any other by keeping to the lights.
    [[nodiscard]] bool isBetterThan(const SearchResult& other) const;
};

struct SearchRequest {
    TimeStep step = 0;
    FrenetState state;
    bool isPersistent = false; ///< Whether it tries a dead end again in several ways, or only once.
    bool seeksGoal = true;
};

/// A beam search over lanes, station, speed and time, whose edges are validated polynomials. It is coarse and gentle
/// except around dead ends, and runs a red light only when it finds no other way.
[[nodiscard]] SearchResult search(Approach& approach, Costing& costing, const SearchRequest& request);

} // namespace egoscope::lattice

#pragma once

#include "planner/lattice/Approach.h"

namespace egoscope::lattice {

/// What one cycle plans from.
struct Situation {
    StepRange steps; ///< From now to the horizon.
    FrenetState state;
    const Motion& guide; ///< The last plan, which leads on to the goal.

    /// Whether the guide goes on beyond the horizon. Each candidate must then rejoin it there; otherwise it must reach
    /// the goal by itself.
    [[nodiscard]] bool rejoins() const { return steps.last < guide.lastStep; }
};

/// One-dimensional candidates, each with the name of its end condition. The first is the guide's own curve.
struct Bundle {
    std::vector<Manoeuvre> manoeuvres{Manoeuvre::none()};
    std::vector<std::string_view> kinds{"keep"};
};

/// Quartics that `cruise`; quintics that `follow`, `overtake`, `stop`, reach the `goal` or `join` the guide.
[[nodiscard]] Bundle longitudinalCandidates(Approach& approach, const Situation& situation);

/// Quintics that `shift` to an offset, reach the `goal` or `join` the guide.
[[nodiscard]] Bundle lateralCandidates(const Approach& approach, const Situation& situation);

} // namespace egoscope::lattice

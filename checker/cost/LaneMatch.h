#pragma once

#include "checker/Ego.h"
#include "model/road/LaneletGraph.h"

namespace egoscope::cost {

/// The benchmark takes the ego for a circle of this radius.
[[nodiscard]] inline double radiusOf(const Ego& ego)
{
    return ego.dynamics.vehicle().width / 2.5;
}

/// The lanes that the benchmark takes a run to follow, in order; none when it touches none. The run keeps a lane while
/// it touches it, and then takes a successor or else a neighbour that runs the same way. Where that leaves several
/// choices, the one best aligned with its heading counts.
[[nodiscard]] std::vector<const Lane*> matchLanes(const LaneletGraph& graph, const Ego& ego, double dt);

} // namespace egoscope::cost

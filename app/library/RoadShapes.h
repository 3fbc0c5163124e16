#pragma once

#include "model/road/LaneletGraph.h"

/// Junctions and roundabouts by their shape alone. A bridge looks like a junction, since maps are flat.
namespace egoscope {

/// Whether a lane for vehicles, other than one of `own`, runs across this pose.
[[nodiscard]] bool isCrossedAt(const LaneletGraph& graph, Pose pose, std::span<const Lane* const> own = {});

/// Whether it joins another lane, or it or a neighbour ends while the other goes on.
[[nodiscard]] bool isMerging(const Lane& lane);

[[nodiscard]] bool hasJunction(const LaneletGraph& graph);

/// The lanes that form a round ring of up to 100 m across.
[[nodiscard]] std::vector<const Lane*> roundaboutLanesOf(const LaneletGraph& graph);

} // namespace egoscope

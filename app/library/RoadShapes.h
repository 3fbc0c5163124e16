#pragma once

#include "model/road/LaneletGraph.h"

/// Junctions and roundabouts by their shape alone. A bridge looks like a junction, since maps are flat.
namespace egoscope {

/// Whether a lane for vehicles, other than one of `own`, runs across this pose.
[[nodiscard]] bool isCrossedAt(const LaneletGraph& graph, Pose pose, std::span<const Lane* const> own = {});

/// The angle by which a lane turns a sharp corner into another road, positive to the left; zero for any other lane.
/// Such a turn may cross no lane at all.
[[nodiscard]] double cornerOf(const Lane& lane);

/// Whether it joins another lane, or it or a neighbour ends while the other goes on.
[[nodiscard]] bool isMerging(const Lane& lane);

[[nodiscard]] bool hasJunction(const LaneletGraph& graph);

/// The lanes that form a round ring of up to 100 m across.
[[nodiscard]] std::vector<const Lane*> roundaboutLanesOf(const LaneletGraph& graph);

} // namespace egoscope

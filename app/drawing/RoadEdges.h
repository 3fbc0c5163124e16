#pragma once

#include "model/road/LaneletGraph.h"

namespace egoscope {

/// The stretches of the lanes' bounds that have no other lane for vehicles beyond them.
[[nodiscard]] std::vector<Polyline> roadEdges(const LaneletGraph& graph);

} // namespace egoscope

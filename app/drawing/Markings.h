#pragma once

#include "app/drawing/Drawing.h"
#include "model/road/LaneletGraph.h"

namespace egoscope {

/// Adds the lines painted on the road, each once. Where the file gives none between neighbours outside a junction, a
/// dimmer line is implied: dashed between lanes that run the same way, solid between opposite ones.
void addMarkings(Drawing& drawing, const LaneletGraph& graph);

} // namespace egoscope

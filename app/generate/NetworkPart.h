#pragma once

#include "app/generate/Stage.h"

namespace egoscope::generate {

/// The network's file with only the junctions of a stage and the edges that meet there, since `sumo` takes seconds to
/// load a city.
[[nodiscard]] FileContent partOf(const Network& network, const Stage& stage, const LightOffsets& offsets);

} // namespace egoscope::generate

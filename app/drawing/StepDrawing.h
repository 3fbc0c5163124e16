#pragma once

#include "app/drawing/Drawing.h"
#include "app/drawing/Layers.h"
#include "app/drawing/Replay.h"

namespace egoscope {

/// What lies over `drawScene` at one step: the layers, traffic and egos. An obstacle that is hit has a red
/// outline throughout the run, and is filled red during the contact.
[[nodiscard]] Drawing drawStep(const Replay& replay, TimeStep step, const Layers& layers = {},
                               std::span<const Figure> underVehicles = {});

} // namespace egoscope

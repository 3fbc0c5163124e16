#pragma once

#include "model/road/LaneletGraph.h"

/// The benchmark's two ways to make a smooth line of one lane or more, given in driving order. Both extend the centre
/// line, round its corners and space its points evenly. They differ little, but enough to decide a fork.
namespace egoscope::cost {

/// The line that a run is measured against.
[[nodiscard]] Path measuringLine(std::span<const Lane* const> lanes);

/// The line by which one choice of lanes is compared with another.
[[nodiscard]] Path matchingLine(std::span<const Lane* const> lanes);

} // namespace egoscope::cost

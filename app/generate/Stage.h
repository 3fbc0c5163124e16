#pragma once

#include "app/generate/Sites.h"

#include <map>

namespace egoscope::generate {

/// The part of the network that a scenario shows: the positions that it has of each edge.
using Stage = std::map<const Edge*, Interval>;

[[nodiscard]] bool hasStartOf(const Stage& stage, const Edge& edge);
[[nodiscard]] bool hasEndOf(const Stage& stage, const Edge& edge);

/// The roads around a trip that connect to it, and the other carriageway beside it. Each ends before it would pass over
/// or under one that is taken already, since a scenario is flat.
[[nodiscard]] Stage stageAround(const Network& network, const Trip& trip);

} // namespace egoscope::generate

#pragma once

#include "model/geometry/Path.h"
#include "model/scene/Ranges.h"

namespace egoscope {

/// The part of a path between two stations.
[[nodiscard]] Polyline stretchOf(const Path& path, Interval stations);

/// Into how many pieces of about `spacing` metres to cut a path: one or more, and never too many to loop over.
[[nodiscard]] int pieceCount(const Path& path, double spacing);

} // namespace egoscope

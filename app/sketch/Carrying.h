#pragma once

#include "app/edit/Editor.h"
#include "app/sketch/SketchedRoad.h"

namespace egoscope {

/// Makes the edits of one road again on another. What was placed keeps its lane, or the nearest that runs the same way,
/// and its place along the road from the points that have not moved. What cannot be made there is left out, and named
/// in the result's `losses`.
[[nodiscard]] Edited carryOver(std::span<const Operation> operations, const SketchedRoad& from, const SketchedRoad& to);

} // namespace egoscope

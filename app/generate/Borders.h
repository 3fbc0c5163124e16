#pragma once

#include "model/geometry/Path.h"
#include "model/scene/Ranges.h"

namespace egoscope::generate {

/// Touching does not count, so a line can be tested against itself.
[[nodiscard]] bool intersect(const Polyline& first, const Polyline& second);

/// Whether the outline of a lane with these bounds crosses itself, or is inside out.
[[nodiscard]] bool isTwisted(const Polyline& left, const Polyline& right);

/// The points of a path between two stations, without those that crowd each other.
[[nodiscard]] Polyline sliceOf(const Path& path, Interval stations);

/// A point beside each of a line's, so many metres to its left. Inside a bend that is too tight for that, it cuts
/// across instead of looping.
[[nodiscard]] Polyline borderOf(const Polyline& line, double left);

/// The same with given ends, toward which its distance from the line changes evenly.
[[nodiscard]] Polyline borderBetween(const Polyline& line, double left, Point first, Point last);

} // namespace egoscope::generate

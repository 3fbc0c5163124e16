#pragma once

#include "model/geometry/Segment.h"
#include "model/geometry/Shape.h"

namespace egoscope {

/// Touching counts.
[[nodiscard]] bool overlaps(const Rectangle& box, const Shape& shape);

/// Gap in metres; zero when the outlines touch or overlap.
[[nodiscard]] double clearance(const Rectangle& box, const Shape& shape);

/// The middle of the part that two overlapping shapes share.
[[nodiscard]] Point contactPoint(const Rectangle& box, const Shape& shape);

} // namespace egoscope

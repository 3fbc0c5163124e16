#pragma once

#include "model/geometry/Point.h"

#include <algorithm>

namespace egoscope {

struct Segment {
    Point from;
    Point to;

    /// Where the point nearest to `point` lies: 0 at `from`, 1 at `to`.
    [[nodiscard]] double fractionNearest(Point point) const
    {
        const Point along = to - from;
        const double squaredLength = dot(along, along);
        return squaredLength > 0 ? std::clamp(dot(point - from, along) / squaredLength, 0.0, 1.0) : 0.0;
    }

    [[nodiscard]] Point nearest(Point point) const { return between(from, to, fractionNearest(point)); }

    /// Whether the ray from `point` in the +x direction crosses this segment. An odd count over a ring means inside.
    [[nodiscard]] bool crossesRayFrom(Point point) const
    {
        return (from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y);
    }

    bool operator==(const Segment&) const = default;
};

/// The edge that leaves vertex `index` of a closed ring.
inline Segment edgeOf(const Polyline& ring, std::size_t index)
{
    return {ring[index], ring[index + 1 == ring.size() ? 0 : index + 1]};
}

} // namespace egoscope

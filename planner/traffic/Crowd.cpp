#include "planner/traffic/Crowd.h"

#include "model/geometry/Overlap.h"

namespace egoscope::traffic {

Body::Body(const Obstacle& obstacle) : bounds(Bounds::around({}))
{
    if (!obstacle.body.empty())
        bounds = boundsOf(obstacle.footprint({}));
    radius = norm({std::max(-bounds.low.x, bounds.high.x), std::max(-bounds.low.y, bounds.high.y)});
    if (obstacle.isFixed())
        fixed = obstacle.regionAt(0);
}

Box Body::at(const LocalFrame& frame, double extraAhead) const
{
    const Point extra{extraAhead / 2, 0};
    return {{frame.toWorld(bounds.centre() + extra), frame.ahead()}, 0.5 * bounds.size() + extra};
}

bool Body::touches(const Box& own, const Box& other) const
{
    if (fixed.empty())
        return own.overlaps(other);
    const Rectangle rectangle = other.rectangle();
    return std::ranges::any_of(fixed, [&rectangle](const Shape& shape) { return overlaps(rectangle, shape); });
}

} // namespace egoscope::traffic

#pragma once

#include "app/sketch/Sketch.h"
#include "tests/support/Random.h"

namespace egoscope::test {

/// One of the starting shapes with any lanes and limit, after some points have been added and dragged. Many are not
/// valid.
inline Sketch randomSketch(Random& random)
{
    const auto below = [&random](std::size_t count) { return int(random.between(0, double(count))); };
    Sketch sketch{{}, 1 + below(Sketch::mostLanes), below(Sketch::mostLanes + 1), 10 + 10 * below(13)};
    sketch.roads = roadsOf(RoadShape(below(3)), sketch.speedLimit);
    const double reach = random.between(5, 120);
    for (int drags = below(7); drags > 0; --drags) {
        const std::vector<RoadHandle> handles = handlesOf(sketch);
        const RoadHandle& handle = handles[below(handles.size())];
        sketch = withPoint(sketch, handle, handle.position + random.point(reach));
    }
    return sketch;
}

} // namespace egoscope::test

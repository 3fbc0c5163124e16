#pragma once

#include "model/geometry/Bounds.h"
#include "model/geometry/Polygon.h"

namespace egoscope {

/// Calls `keep` with the points of a line that a picture of `visible` needs: not those that wander beyond one edge of
/// it, nor those on a straight to within `tolerance`. None are left of a figure that is out of sight.
template <typename Keep>
void thin(const Polyline& line, const Bounds& visible, double tolerance, Keep keep)
{
    // One bit for each edge that a point lies beyond.
    const auto sidesOf = [&visible](Point point) {
        return unsigned(point.x < visible.low.x) | unsigned(point.x > visible.high.x) << 1U |
               unsigned(point.y < visible.low.y) << 2U | unsigned(point.y > visible.high.y) << 3U;
    };
    unsigned common = ~0U;
    for (std::size_t i = 0; i < line.size() && common != 0; ++i)
        common &= sidesOf(line[i]);
    if (common != 0)
        return;

    for (std::size_t from = 0, to = 1; from < line.size(); from = to++) {
        keep(line[from]);
        if (to + 1 >= line.size())
            continue;
        for (common = sidesOf(line[from]) & sidesOf(line[to]);
             to + 1 < line.size() && (common &= sidesOf(line[to + 1])) != 0;)
            ++to;
        if (to > from + 1)
            continue;
        const Point ahead = line[to] - line[from];
        const double limit = tolerance * norm(ahead);
        while (to + 1 < line.size() && dot(ahead, line[to + 1] - line[to]) > 0 &&
               std::abs(cross(ahead, line[to + 1] - line[from])) < limit)
            ++to;
    }
}

} // namespace egoscope

#include "checker/Sweep.h"

#include "model/geometry/Overlap.h"

namespace egoscope {
namespace {

/// The furthest that turning moves any point within `bounds` about `from`'s position.
double travelByTurning(Pose from, Pose to, const Bounds& bounds)
{
    return std::abs(wrapAngle(to.heading - from.heading)) *
           (distance(from.position, bounds.centre()) + norm(bounds.size()) / 2);
}

} // namespace

// Conservative advancement: the gap cannot close faster than the relative travel, so that much time is safe to skip.
std::optional<Touch> firstTouch(const Ego& ego, const VehicleState& from, const VehicleState& to,
                                const Obstacle& obstacle)
{
    constexpr double shortestAdvance = 1e-3;
    const ObstacleState* before = obstacle.stateAt(from.step);
    const ObstacleState* after = obstacle.stateAt(to.step);
    const bool moves = before && after && before != after;

    Region region = moves ? obstacle.footprint(*before) : obstacle.regionAt(to.step);
    double travel = travelByTurning(from.pose(), to.pose(), boundsOf(ego.footprint(from)));
    Point relative = to.position - from.position;
    if (moves) {
        travel += travelByTurning(before->pose, after->pose, boundsOf(region));
        relative = relative - (after->pose.position - before->pose.position);
    }
    travel += norm(relative);

    Rectangle box;
    const auto clearanceOf = [&box](const Shape& shape) { return clearance(box, shape); };
    // Moves `box` and `region` there.
    const auto gapAt = [&](double fraction) {
        box = ego.dynamics.vehicle().footprint(between(from.pose(), to.pose(), fraction));
        if (moves) {
            ObstacleState moved = fraction == 1 ? *after : *before;
            moved.pose = between(before->pose, after->pose, fraction);
            region = obstacle.footprint(moved);
        }
        double gap = std::numeric_limits<double>::infinity();
        for (const Shape& shape : region)
            gap = std::min(gap, clearanceOf(shape));
        return gap;
    };

    for (double fraction = 0;;) {
        const double gap = gapAt(fraction);
        if (gap == 0) {
            Touch touch{fraction, box, contactPoint(box, *std::ranges::min_element(region, {}, clearanceOf))};
            const double earlier = gapAt(fraction - 3 * shortestAdvance);
            touch.closing = std::max(0.0, earlier - gapAt(fraction - 2 * shortestAdvance)) / shortestAdvance;
            return touch;
        }
        if (fraction == 1 || !(gap <= travel * (1 - fraction) + 1e-9))
            return std::nullopt;
        fraction = std::min(1.0, fraction + std::max(gap / travel, shortestAdvance));
    }
}

} // namespace egoscope

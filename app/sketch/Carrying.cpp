#include "app/sketch/Carrying.h"

#include "model/io/Rounding.h"

namespace egoscope {
namespace {

[[noreturn]] void lose(const std::string& reason)
{
    throw InputError({.problem = reason});
}

/// In proportion between two points that both roads have, and beyond them by the metre.
double stationOn(const SketchedRoad& to, const SketchedRoad& from, std::size_t road, double station)
{
    const Polyline& points = to.sketch.roads[road];
    std::optional<Point> before; // Its station on the old road, and on the new.
    auto unmatched = points.begin();
    for (std::size_t i = 0; i < from.sketch.roads[road].size(); ++i) {
        const auto same = std::find(unmatched, points.end(), from.sketch.roads[road][i]);
        if (same == points.end())
            continue;
        unmatched = same + 1;
        const Point knot{from.roads[road].middle.stationOf(i),
                         to.roads[road].middle.stationOf(std::size_t(same - points.begin()))};
        if (station <= knot.x)
            return before ? std::lerp(before->y, knot.y, (station - before->x) / (knot.x - before->x))
                          : knot.y + station - knot.x;
        before = knot;
    }
    return before ? before->y + station - before->x : station;
}

/// In the same lane from the line between the directions, or else the outermost. Off the road, as far from the kerb.
double offsetOn(const Sketch& to, const Sketch& from, double offset, bool needsLane)
{
    const double side = offset > from.divider() && from.oncomingLanes > 0 ? 1 : -1;
    const double across = side * (offset - from.divider());
    const double oldWidth = (side > 0 ? from.oncomingLanes : from.lanes) * Sketch::laneWidth;
    const double newWidth = (side > 0 ? to.oncomingLanes : to.lanes) * Sketch::laneWidth;
    if (newWidth == 0 && needsLane)
        lose("there is no oncoming lane any more");
    if (std::abs(offset) > from.halfWidth())
        return offset + std::copysign(1.0, offset) * (to.halfWidth() - from.halfWidth());
    const double lanesGone = std::max(0.0, std::ceil((across - newWidth) / Sketch::laneWidth));
    return to.divider() + side * (across - (oldWidth > newWidth ? lanesGone * Sketch::laneWidth : 0));
}

void carryPoint(Operation& operation, const SketchedRoad& from, const SketchedRoad& to)
{
    const Point point{*operation.x, *operation.y};
    const auto gapTo = [point](const SurveyedRoad& each) {
        const Path& path = each.middle.path();
        return distance(point, path.pointAt(std::clamp(path.project(point).station, 0.0, path.length())));
    };
    const auto road = std::size_t(std::ranges::min_element(from.roads, {}, gapTo) - from.roads.begin());
    const Alignment& oldMiddle = from.roads[road].middle;
    const Alignment& newMiddle = to.roads.at(road).middle;
    const FrenetPoint old = oldMiddle.path().project(point);
    const FrenetPoint place{stationOn(to, from, road, old.station),
                            offsetOn(to.sketch, from.sketch, old.offset, operation.choice != "pedestrian")};
    if (std::abs(Interval{0, newMiddle.length()}.excess(place.station)) >
        std::abs(Interval{0, oldMiddle.length()}.excess(old.station)) + 0.01)
        lose("the road ends before that place now");

    // By the difference, so that a place on a stretch that has not changed stays as it is to the last digit.
    const Pose was = oldMiddle.poseAt(old);
    const Pose is = newMiddle.poseAt(place);
    const Point move = is.position - was.position;
    operation.x = rounded(point.x + std::round(100 * move.x) / 100);
    operation.y = rounded(point.y + std::round(100 * move.y) / 100);
    if (operation.heading)
        operation.heading = rounded(wrapAngle(*operation.heading + is.heading - was.heading));
}

void carryLanelet(Operation& operation, const SketchedRoad& from, const SketchedRoad& to)
{
    LaneRole role = std::ranges::find_if(from.lanelets, [&operation](const auto& entry) {
                        return entry.second == Id(*operation.lanelet);
                    })->first;
    while (role.lane > 0 && !to.lanelets.contains(role))
        --role.lane;
    if (!to.lanelets.contains(role))
        lose("that lanelet is gone");
    operation.lanelet = double(to.lanelets.at(role));
}

} // namespace

Edited carryOver(std::span<const Operation> operations, const SketchedRoad& from, const SketchedRoad& to)
{
    return Editor(to.scenario).repeat(Editor(from.scenario).apply(operations), [&](Operation& operation) {
        if (operation.x)
            carryPoint(operation, from, to);
        if (operation.lanelet)
            carryLanelet(operation, from, to);
    });
}

} // namespace egoscope

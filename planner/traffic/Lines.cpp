#include "planner/traffic/Lines.h"

#include "model/road/Route.h"
#include "planner/lattice/Smoothing.h"

namespace egoscope::traffic {
namespace {

/// Of the lanes that end where this one begins, the one that runs straightest into it.
const Lane* laneBefore(const LaneletGraph& graph, const Lane& lane)
{
    constexpr double widestGap = 1;
    std::vector<const Lane*> choices = graph.near(Bounds::around(lane.centre.points().front()).grown(widestGap));
    std::erase_if(choices, [&lane](const Lane* other) { return !leadsTo(other, &lane); });
    const auto straightest = std::ranges::min_element(choices, {}, [&lane](const Lane* other) {
        return std::abs(wrapAngle(other->centre.headingAt(0) - lane.centre.headingAt(0)));
    });
    return straightest == choices.end() ? nullptr : *straightest;
}

} // namespace

std::vector<Way> waysFrom(const LaneletGraph& graph, Pose pose, double length)
{
    std::vector<Way> ways = findWays(graph, {.initial = {.pose = pose}}, length, Links::Inferred);
    std::erase_if(ways, [](const Way& way) { return way.lanes.empty(); });
    return ways;
}

const Lane* laneAt(const LaneletGraph& graph, Pose pose)
{
    const std::vector<Way> ways = waysFrom(graph, pose, 0);
    return ways.empty() ? nullptr : ways.front().lanes.front();
}

const Lane* laneBeside(const LaneletGraph& graph, const Lane& lane, int side)
{
    const std::optional<Neighbour>& neighbour = (side > 0 ? lane.lanelet->left : lane.lanelet->right).neighbour;
    const Lane* other = neighbour && neighbour->sameDirection ? graph.find(neighbour->lanelet) : nullptr;
    return other && other->lanelet->isForVehicles() ? other : nullptr;
}

Pose poseOn(const Path& path, FrenetPoint place)
{
    constexpr double chord = 1;
    const double heading = headingOf(path.pointAt(place.station + chord) - path.pointAt(place.station - chord));
    return {path.pointAt(place.station) + place.offset * leftOf(direction(heading)), heading};
}

Pose poseOn(const Lane& lane, Point point)
{
    return poseOn(lane.centre, {Interval{0, lane.centre.length()}.clamp(lane.centre.project(point).station)});
}

Line lineAlong(const Way& way, Pose pose, double speed)
{
    Route route = routeAlong(way, {.pose = pose, .speed = speed}, 0);
    return {std::move(route.path), route.startStation};
}

std::optional<Line> lineThrough(const LaneletGraph& graph, Pose pose, double behind, double ahead)
{
    const std::vector<Way> ways = waysFrom(graph, pose, ahead);
    if (ways.empty())
        return std::nullopt;
    Way way = ways.front();
    double start = way.lanes.front()->centre.project(pose.position).station;
    for (const Lane* lane = laneBefore(graph, *way.lanes.front());
         start < behind && lane && std::ranges::count(way.lanes, lane) == 0; lane = laneBefore(graph, *lane)) {
        way.lanes.insert(way.lanes.begin(), lane);
        start += lane->centre.length();
    }
    constexpr double slack = 10; // Lanes may overlap, or leave gaps.
    Path path = lineAlong(way, pose, 0).path;
    start = path.project(pose.position, start - slack, start + slack).station;
    return Line{std::move(path), start};
}

Polyline joining(Pose pose, const Line& line, double joinLength, double length)
{
    const LocalFrame frame(poseOn(line.path, {line.start}));
    const Point gap = frame.toLocal(pose.position);
    const double slope = std::tan(Interval{-1, 1}.clamp(wrapAngle(pose.heading - headingOf(frame.ahead()))));
    // At an angle it would swing wide over a long join.
    constexpr double widestSwing = 0.4;
    const double span =
        std::max(std::min(joinLength, 5 * (widestSwing + std::abs(gap.y)) / (std::abs(slope) + 1e-9)), 1.0);
    Polyline points{pose.position};
    for (int metres = 1; metres < std::max(length, 1.0) + 1; ++metres) {
        // Quintic Hermite basis, with no curvature at either end.
        const double u = std::min(metres / span, 1.0);
        const double fading = 1 - u * u * u * (10 - u * (15 - 6 * u));
        const double leaning = u - u * u * u * (6 - u * (8 - 3 * u));
        const FrenetPoint place{line.start + metres + fading * gap.x, fading * gap.y + leaning * slope * span};
        points.push_back(u < 1 ? poseOn(line.path, place).position : line.path.pointAt(place.station));
    }
    return points;
}

Path courseFrom(Pose pose, const Line& line, double joinLength, double length)
{
    constexpr double lead = 12; // A spline's ends are straight.
    constexpr double tolerance = 0.12;
    const double behind = Interval{0, lead}.clamp(line.start);
    const lattice::ReferenceLine smooth =
        lattice::smoothedWithin(tolerance, 0, line.path, {line.start - behind, line.start + length + lead});
    Polyline points;
    points.reserve(smooth.knots().size());
    for (const lattice::LinePoint& knot : smooth.knots())
        points.push_back(knot.frame.origin());
    Path path(points);
    const double start = path.project(pose.position, 0, 2 * lead).station;
    return Path(joining(pose, {std::move(path), start}, joinLength, length));
}

} // namespace egoscope::traffic

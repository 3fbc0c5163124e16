#include "app/library/RoadShapes.h"

namespace egoscope {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double longestRing = 100 * pi;

/// Whether the lanes' centre lines keep about one distance from their middle. Those around a block of houses do not.
bool isRound(std::span<const Lane* const> ring)
{
    Polyline points;
    for (const Lane* lane : ring)
        for (int metre = 0; metre <= std::min(lane->centre.length(), longestRing); metre += 2)
            points.push_back(lane->centre.pointAt(metre));
    const Point middle = Bounds::of(points).centre();
    const auto [nearest, furthest] =
        std::ranges::minmax(points, {}, [middle](Point point) { return distance(point, middle); });
    return distance(nearest, middle) > std::max(4.0, 0.8 * distance(furthest, middle));
}

double turnOf(const Lane& lane)
{
    const Path& centre = lane.centre;
    const double middle = centre.headingAt(centre.length() / 2);
    return wrapAngle(middle - centre.headingAt(0)) + wrapAngle(centre.headingAt(centre.length()) - middle);
}

bool joinsAnother(const Lane& lane)
{
    return std::ranges::any_of(lane.successors,
                               [](const Lane* next) { return next->lanelet->predecessors.size() > 1; });
}

/// Follows, from each lane, the successor that bends most toward `side`.
std::vector<const Lane*> ringFrom(const Lane& start, double side)
{
    constexpr std::size_t mostLanes = 60;
    const auto bendOf = [side](const Lane* lane) {
        const double along = std::min(lane->centre.length(), 10.0);
        return side * wrapAngle(lane->centre.headingAt(along) - lane->centre.headingAt(0)) / std::max(along, 0.1);
    };
    std::vector ring{&start};
    for (double length = start.centre.length();
         length < longestRing && ring.size() < mostLanes && !ring.back()->successors.empty();) {
        if (leadsTo(ring.back(), &start))
            return isRound(ring) ? ring : std::vector<const Lane*>();
        length += ring.emplace_back(std::ranges::max(ring.back()->successors, {}, bendOf))->centre.length();
    }
    return {};
}

} // namespace

bool isCrossedAt(const LaneletGraph& graph, Pose pose, std::span<const Lane* const> own)
{
    return std::ranges::any_of(graph.at(pose.position), [&](const Lane* lane) {
        return lane->lanelet->isForVehicles() && std::ranges::count(own, lane) == 0 &&
               Interval{pi / 5, 4 * pi / 5}.contains(lane->headingError(pose));
    });
}

double cornerOf(const Lane& lane)
{
    constexpr double widestRadius = 35; // A slip road's is wider.
    const double turn = turnOf(lane);
    const bool isSharp = std::abs(turn) > pi / 3 && lane.centre.length() < widestRadius * std::abs(turn);
    return isSharp && joinsAnother(lane) && lane.lanelet->isForVehicles() ? turn : 0;
}

bool isMerging(const Lane& lane)
{
    return joinsAnother(lane) || std::ranges::any_of(lane.neighbours, [&lane](const Lane* other) {
               return other->successors.empty() != lane.successors.empty();
           });
}

bool hasJunction(const LaneletGraph& graph)
{
    // A lane through a junction has another before it.
    for (const Lane& lane : graph.lanes())
        for (const Lane* next : lane.successors)
            for (const double share : {0.3, 0.5, 0.7})
                if (const double station = share * next->centre.length();
                    next->lanelet->isForVehicles() &&
                    isCrossedAt(graph, {next->centre.pointAt(station), next->centre.headingAt(station)}))
                    return true;
    return std::ranges::any_of(graph.lanes(), [](const Lane& lane) { return cornerOf(lane) != 0; });
}

std::vector<const Lane*> roundaboutLanesOf(const LaneletGraph& graph)
{
    std::vector<const Lane*> lanes;
    for (const Lane& lane : graph.lanes())
        if (const double turn = turnOf(lane); std::abs(turn) > 0.15 && std::ranges::count(lanes, &lane) == 0)
            std::ranges::copy(ringFrom(lane, turn > 0 ? 1 : -1), std::back_inserter(lanes));
    return lanes;
}

} // namespace egoscope

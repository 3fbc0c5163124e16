#include "app/import/RoadObjects.h"

#include "model/io/Rounding.h"

#include <set>

namespace egoscope::openx {
namespace {

/// In its road's coordinates.
struct Corner {
    double s = 0;
    double t = 0;
};

struct Outline {
    Polyline points;
    std::vector<Corner> corners;
    double height = 0;
};

Outline readOutline(const Element& element, const Road& road, double s, Pose origin)
{
    Outline outline;
    for (const Element& corner : element.all("cornerRoad")) {
        outline.corners.push_back({corner.number("s"), corner.number("t")});
        outline.points.push_back(road.pointAt(corner.number("s"), corner.number("t")));
        outline.height = std::max(outline.height, corner.number("height", 0));
    }
    for (const Element& corner : element.all("cornerLocal")) {
        const Point local{corner.number("u"), corner.number("v")};
        outline.points.push_back(LocalFrame(origin).toWorld(local));
        const auto [station, offset] = road.line.project(outline.points.back(), s - norm(local), s + norm(local));
        outline.corners.push_back({station, offset});
        outline.height = std::max(outline.height, corner.number("height", 0));
    }
    return outline;
}

/// Whether they lie neither all to the left of each driving lane nor all to its right.
bool reachesLane(const std::vector<Corner>& corners, const Section& section)
{
    return std::ranges::any_of(section.lanes, [&corners](const auto& entry) {
        const RoadLane& lane = entry.second;
        const auto allLie = [&](int side) {
            return std::ranges::all_of(corners, [&](Corner corner) {
                return side * (corner.t - lane.centreAt(corner.s)) >= lane.widthAt(corner.s) / 2;
            });
        };
        return lane.isForDriving() && !allLie(1) && !allLie(-1);
    });
}

Obstacle obstacleOf(Shape shape, Pose pose)
{
    return {.type = "unknown", .body = {{std::move(shape)}}, .states = {{0, rounded(pose)}}};
}

} // namespace

std::optional<Obstacle> readRoadObject(const Element& element, const Road& road)
{
    static const std::set<std::string> flush{"crosswalk", "parkingSpace", "patch", "roadMark", "roadSurface", "wind"};
    constexpr double lowestObstacle = 0.1;
    constexpr double headroom = 2.5;
    if (flush.contains(element.text("type", "")) || element.number("zOffset", 0) > headroom)
        return std::nullopt;

    const Element repeat = element.find("repeat");
    const double s = repeat.number("s", element.number("s"));
    const double t = repeat.number("tStart", element.number("t"));
    const double length = element.number("length", 0);
    const double width = element.number("width", 0);
    const double radius = element.number("radius", 0);
    const double turn = element.number("hdg", 0);
    const Pose pose{road.pointAt(s, t), road.line.at(s).heading + turn};
    const std::vector<Element> outlines =
        (element.find("outlines") ? element.find("outlines") : element).all("outline");

    double height = repeat.number("heightStart", element.number("height", 0));
    const double reach = std::max(radius, (std::abs(width * std::cos(turn)) + std::abs(length * std::sin(turn))) / 2);
    bool isInLane = outlines.empty() && reachesLane({{s, t - reach}, {s, t + reach}}, road.sectionAt(s));
    Outline outline;
    for (const Element& source : outlines) {
        outline = readOutline(source, road, s, pose);
        height = std::max(height, outline.height);
        isInLane = isInLane || reachesLane(outline.corners, road.sectionAt(s));
    }
    if (!isInLane || height < lowestObstacle)
        return std::nullopt;

    if (!repeat && outlines.size() == 1 && outlines.front().flag("closed", true) && outline.points.size() > 2) {
        for (Point& point : outline.points)
            point = rounded(point - pose.position);
        return obstacleOf(Polygon(std::move(outline.points)), {pose.position, 0});
    }
    if (!repeat && outlines.empty() && rounded(std::min(length, width)) > 0)
        return obstacleOf(Rectangle{length, width}, pose);
    if (!repeat && outlines.empty() && rounded(radius) > 0)
        return obstacleOf(Circle{radius}, pose);
    element.leaveOut("an object in a driving lane is modelled only as one box, circle or closed outline");
    return std::nullopt;
}

} // namespace egoscope::openx

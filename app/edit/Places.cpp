#include "app/edit/Places.h"

#include "checker/checks/Outcome.h"
#include "model/road/Sampling.h"

#include <fmt/format.h>

namespace egoscope::edit {

using namespace traffic;

const Lane& laneNamed(const Setting& setting, double id)
{
    const Lane* lane = setting.lanes().find(Id(id));
    if (!lane)
        throw Objection(fmt::format("there is no lanelet {}", Id(id)), "click a lane in the window to see its id");
    return *lane;
}

const Lane& laneNear(const Setting& setting, Point point, std::optional<double> heading)
{
    constexpr double reach = 5;
    const auto gapTo = [point](const Lane* lane) { return distance(lane->polygon.nearestPoint(point), point); };
    std::vector<const Lane*> lanes = setting.lanes().near(Bounds::around(point).grown(reach));
    std::erase_if(lanes, [&](const Lane* lane) { return !lane->lanelet->isForVehicles() || gapTo(lane) > reach; });
    if (lanes.empty())
        throw Objection(fmt::format("no lane is within {} m of {}", reach, describePlace(point)),
                        "choose a place on the road");
    return **std::ranges::min_element(lanes, {}, [&](const Lane* lane) {
        return std::pair(gapTo(lane), std::abs(lane->centre.project(point).offset) +
                                          (heading ? 3 * lane->headingError({point, *heading}) : 0));
    });
}

Pose poseAhead(const Line& line, double metres)
{
    if (const double excess = Interval{0, line.path.length()}.excess(line.start + metres); excess != 0 && metres != 0)
        throw Objection(
            fmt::format("the road ends {:.1f} m {}", std::abs(metres - excess), metres > 0 ? "ahead" : "behind"),
            "choose a nearer place");
    return poseOn(line.path, {line.start + metres});
}

Pose poseAheadOfEgo(const Setting& setting, const PlanningProblem& problem, double metres)
{
    if (metres == 0)
        return problem.initial.pose;
    const std::optional<Line> behind =
        metres < 0 ? lineThrough(setting.lanes(), problem.initial.pose, -metres, 0) : std::nullopt;
    return poseAhead(behind ? *behind : setting.egoLine(problem, std::abs(metres)), metres);
}

LanePlace lanePlaceOf(const Setting& setting, const Operation& operation, std::optional<Pose> origin, double halfLength)
{
    LanePlace place;
    if (operation.lanelet) {
        place.lane = &laneNamed(setting, *operation.lanelet);
        const double length = place.lane->centre.length();
        const double margin = std::min(halfLength, length / 2);
        place.pose = poseOn(place.lane->centre,
                            {Interval{margin, length - margin}.clamp(length * operation.percent.value_or(50) / 100)});
    } else {
        const Point point = operation.x ? Point{*operation.x, *operation.y} : origin->position;
        place.lane = operation.x ? nullptr : laneAt(setting.lanes(), *origin);
        if (!place.lane)
            place.lane = &laneNear(setting, point, origin && !operation.heading ? origin->heading : operation.heading);
        place.pose = poseOn(*place.lane, point);
    }
    const int lanes = int(operation.lanes.value_or(0));
    for (int i = 0; i < std::abs(lanes); ++i) {
        const Lane* next = laneBeside(setting.lanes(), *place.lane, lanes);
        if (!next)
            throw Objection(fmt::format("lanelet {} has no lane on its {} that runs the same way",
                                        place.lane->lanelet->id, lanes > 0 ? "left" : "right"),
                            "choose another side or place");
        place = {next, poseOn(*next, place.pose.position)};
    }
    return place;
}

LanePlace lanePlaceOf(const Setting& setting, const Operation& operation, double halfLength)
{
    std::optional<Pose> origin;
    if (!operation.x && !operation.lanelet)
        origin = poseAheadOfEgo(setting, setting.problemOf(operation), operation.ahead.value_or(0));
    return lanePlaceOf(setting, operation, origin, halfLength);
}

Pose adjusted(Pose onLane, const Operation& operation)
{
    if (operation.x && operation.heading && !operation.lanes)
        onLane = {{*operation.x, *operation.y}, *operation.heading};
    return {LocalFrame(onLane).toWorld({0, operation.left.value_or(0)}), operation.heading.value_or(onLane.heading)};
}

double metresToKerb(const LaneletGraph& graph, Pose from)
{
    constexpr double stride = 0.25;
    constexpr int mostStrides = 160;
    constexpr int widestGap = 24;
    int lastOnRoad = 0;
    for (int i = 1; i <= mostStrides && i - lastOnRoad <= (lastOnRoad > 0 ? 2 : widestGap); ++i)
        if (std::ranges::any_of(graph.at(LocalFrame(from).toWorld({i * stride, 0})),
                                [](const Lane* lane) { return lane->lanelet->isForVehicles(); }))
            lastOnRoad = i;
    return lastOnRoad * stride;
}

Line offsetLine(const Line& line, double left)
{
    if (left == 0)
        return line;
    Polyline points;
    for (const double station : stationsBetween(0, line.path.length()))
        points.push_back(poseOn(line.path, {station, left}).position);
    Path path(points);
    const double start = path.project(poseOn(line.path, {line.start, left}).position).station;
    return {std::move(path), start};
}

std::vector<Branch> branchesAhead(const LaneletGraph& graph, Pose pose)
{
    constexpr double sight = 300;
    constexpr double junctionLength = 30;
    std::vector poses{pose};
    const Lane* own = laneAt(graph, pose);
    for (const int side : {1, -1})
        if (const Lane* beside = own ? laneBeside(graph, *own, side) : nullptr)
            poses.push_back(poseOn(*beside, pose.position));

    std::vector<Branch> branches;
    for (const Pose from : poses) {
        for (Way way : waysFrom(graph, from, sight)) {
            const auto fork =
                std::ranges::find_if(way.lanes, [](const Lane* lane) { return lane->successors.size() > 1; });
            way.lanes.erase(way.lanes.begin(),
                            fork + 1 < way.lanes.end() ? fork + 1 : way.lanes.begin() + (way.lanes.size() > 1 ? 1 : 0));
            const Lane* lane = way.lanes.front();
            const Path path = lineAlong(way, poseOn(lane->centre, {}), 0).path;
            if (std::ranges::count(branches, lane, &Branch::lane) == 0)
                branches.push_back({lane, turnBy(path.headingAt(std::max(junctionLength, lane->centre.length() / 2)) -
                                                 path.headingAt(0))});
        }
    }
    return branches;
}

} // namespace egoscope::edit

#include "model/road/Route.h"

#include "model/road/Sampling.h"

namespace egoscope {
namespace {

/// Appends a line that moves from one lane to a parallel one between two stations of the second.
void appendLaneChange(Polyline& points, const Path& from, const Path& to, Interval change)
{
    for (const double station : stationsBetween(std::min(0.0, change.low), change.high)) {
        const double progress = Interval{0, 1}.clamp((station - change.low) / change.width());
        const Point arrived = to.pointAt(station);
        points.push_back(
            between(from.pointAt(from.project(arrived).station), arrived, progress * progress * (3 - 2 * progress)));
    }
    for (std::size_t i = 0; i < to.points().size(); ++i)
        if (to.stations()[i] > change.high)
            points.push_back(to.points()[i]);
}

/// Joins a lane to the line so far, leaving out any points that lie behind its end.
void appendLane(Polyline& points, const Polyline& lane)
{
    auto first = lane.begin();
    if (points.size() >= 2) {
        constexpr double overlap = 1;
        const Point end = points.back();
        const Point ahead = end - points[points.size() - 2];
        first = std::ranges::find_if(lane, [&](Point point) {
            return distance(point, end) > overlap || dot(point - end, ahead) > 0.05 * norm(ahead);
        });
    }
    points.insert(points.end(), first, lane.end());
}

Polyline centreLineOf(const Way& way, const InitialState& initial)
{
    const std::vector<const Lane*>& lanes = way.lanes;
    constexpr double secondsPerChange = 4;
    constexpr double shortestChange = 10;
    Polyline points;
    for (std::size_t first = 0, last = 0; first < lanes.size(); first = ++last) {
        while (last + 1 < lanes.size() && changesTo(lanes[last], lanes[last + 1]))
            ++last;
        const Path& to = lanes[last]->centre;
        if (first == last) {
            appendLane(points, to.points());
            continue;
        }

        const double begin = first == 0 ? to.project(initial.pose.position).station : 0;
        const double room = (last + 1 == way.lanesToGoal ? way.goalStations.middle() : to.length()) - begin;
        const double wanted = double(last - first) * std::max(2 * shortestChange, secondsPerChange * initial.speed);
        const double length =
            std::max(std::min(std::clamp(room, shortestChange, wanted), to.length() - begin), sampleSpacing);
        Polyline change;
        appendLaneChange(change, lanes[first]->centre, to, {begin, begin + length});
        appendLane(points, change);
    }
    return points;
}

} // namespace

Route routeAlong(const Way& way, const InitialState& initial, double lookAhead)
{
    const Pose start = initial.pose;
    const auto& [lanes, goal, lanesToGoal, onLane, length] = way;
    if (lanes.empty())
        return {.path = Path({start.position, start.position + std::max(lookAhead, 1.0) * direction(start.heading)}),
                .goal = goal};

    Route route{.lanes = lanes, .path = Path(centreLineOf(way, initial)), .goal = goal};
    route.startStation = route.path.project(start.position, 0, lanes.front()->centre.length()).station;
    if (lanesToGoal > 0) {
        // The path is sampled about the goal's lane, since a long route may pass it closely before.
        const Lane* last = lanes[lanesToGoal - 1];

        double reach = 0;
        for (const Lane* lane : std::span(lanes).first(lanesToGoal))
            reach += lane->centre.length();
        const double station = route.path.project(last->centre.pointAt(onLane.low), route.startStation, reach).station;
        constexpr double furthestSample = sampleSpacing * maxSamples;
        const double from = std::max(route.startStation, station - 2 * sampleSpacing);
        route.goalStations =
            stretchInside(route.path, {from, std::min(route.path.length(), from + furthestSample)}, goal->region)
                .value_or(Interval{station, station});
    }
    return route;
}

Route findRoute(const LaneletGraph& graph, const PlanningProblem& problem, double lookAhead)
{
    return routeAlong(findWays(graph, problem, lookAhead, Links::Declared).front(), problem.initial, lookAhead);
}

} // namespace egoscope

#include "model/road/Route.h"

#include <queue>

#include <unordered_set>

namespace egoscope {
namespace {

constexpr double laneChangeCost = 15; // Metres of driving that one lane change is worth.
constexpr double headingCost = 30;    // The same for one radian between the ego and its first lane.
constexpr double sampleSpacing = 0.5;
constexpr int maxSamples = 4000; // For one lane, however long.

/// Evenly spaced stations that include both ends.
std::vector<double> stationsBetween(double from, double to)
{
    const int count = int(std::clamp(std::ceil((to - from) / sampleSpacing), 1.0, double{maxSamples}));
    std::vector<double> stations;
    for (int i = 0; i <= count; ++i)
        stations.push_back(std::lerp(from, to, double(i) / count));
    return stations;
}

/// The first stretch of a path inside a region, from a station on.
std::optional<Interval> stretchInside(const Path& path, double from, double to, const Region& region)
{
    const Bounds bounds = boundsOf(region);
    std::optional<Interval> stretch;
    for (const double station : stationsBetween(from, std::max(from, to))) {
        const Point point = path.pointAt(station);
        if (bounds.meets(Bounds::around(point)) && contains(region, point))
            stretch = {stretch ? stretch->low : station, station};
        else if (stretch)
            break;
    }
    return stretch;
}

/// Where a shape that misses a lane's centre line reaches into the lane, if it does.
std::optional<double> stationBeside(const Lane& lane, const Shape& shape)
{
    const double station = lane.centre.project(centreOf(shape)).station;
    return lane.polygon.encloses(nearestPoint(shape, lane.centre.pointAt(station))) ? std::optional(station)
                                                                                    : std::nullopt;
}

struct Target {
    const GoalState* goal = nullptr;
    Interval stations; ///< Along the lane.
};

/// The lanes that a goal lies on, among those that run the way that it must be entered.
void addTargets(const LaneletGraph& graph, const GoalState& goal, std::unordered_map<const Lane*, Target>& targets)
{
    for (const Id id : goal.lanelets)
        targets.try_emplace(graph.find(id), Target{&goal, {0, graph.find(id)->centre.length()}});
    if (!goal.lanelets.empty())
        return;

    const auto add = [&](const Lane* lane, Interval stations) {
        constexpr double headingSlack = std::numbers::pi / 4;
        if (!goal.heading ||
            std::abs(goal.heading->angleExcess(lane->centre.headingAt(stations.middle()))) < headingSlack)
            targets.try_emplace(lane, Target{&goal, stations});
    };
    const std::size_t before = targets.size();
    std::vector<std::pair<const Lane*, double>> beside;
    for (const Shape& shape : goal.region) {
        for (const Lane* lane : graph.near(boundsOf(shape))) {
            // A goal that only touches a lane's end lies on the next lane.
            const double margin = std::min(sampleSpacing, lane->centre.length() / 2);
            if (const auto stretch = stretchInside(lane->centre, margin, lane->centre.length() - margin, {shape}))
                add(lane, *stretch);
            else if (const std::optional<double> station = stationBeside(*lane, shape))
                beside.emplace_back(lane, *station);
        }
        for (const Lane* lane : graph.at(centreOf(shape))) {
            const double station = lane->centre.project(centreOf(shape)).station;
            add(lane, {station, station});
        }
    }
    if (targets.size() == before)
        for (const auto& [lane, station] : beside)
            add(lane, {station, station});
}

/// The lanes that the ego could be following, the best aligned first.
std::vector<const Lane*> startLanes(const LaneletGraph& graph, Pose start)
{
    const auto isAgainst = [start](const Lane* lane) { return lane->headingError(start) > std::numbers::pi / 3; };
    std::vector<const Lane*> lanes = graph.at(start.position);
    std::erase_if(lanes, isAgainst);
    if (lanes.empty()) { // The ego is beside the road or in an oncoming lane.
        constexpr double reach = 6;
        lanes = graph.near(Bounds::around(start.position).grown(reach));
        const auto gapTo = [start](const Lane* lane) {
            return distance(lane->polygon.nearestPoint(start.position), start.position);
        };
        std::erase_if(lanes, [&](const Lane* lane) { return isAgainst(lane) || gapTo(lane) > reach; });
        if (!lanes.empty())
            lanes = {*std::ranges::min_element(lanes, {}, gapTo)};
    }
    std::ranges::stable_sort(lanes, {}, [start](const Lane* lane) {
        return std::pair(!lane->lanelet->isForVehicles(), lane->headingError(start));
    });
    return lanes;
}

/// Dijkstra's search. A lane beside the start is entered part of the way along, and can be entered again from its
/// beginning, so that a goal behind the ego is reached around a loop.
std::vector<const Lane*> searchLanes(const std::vector<const Lane*>& starts, Pose start,
                                     const std::unordered_map<const Lane*, Target>& targets)
{
    struct Visit {
        const Lane* lane;
        bool isBesideStart;
        int previous;
    };
    std::vector<Visit> visits;
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
    const auto push = [&](double cost, Visit visit) {
        open.emplace(cost, int(visits.size()));
        visits.push_back(visit);
    };
    for (const Lane* lane : starts)
        push(headingCost * lane->headingError(start), {lane, true, -1});

    std::array<std::unordered_set<const Lane*>, 2> closed;
    while (!open.empty()) {
        const auto [cost, index] = open.top();
        open.pop();
        const Visit visit = visits[index];
        if (!closed[visit.isBesideStart].insert(visit.lane).second)
            continue;

        const double entry = visit.isBesideStart ? visit.lane->centre.project(start.position).station : 0;
        if (const auto target = targets.find(visit.lane);
            target != targets.end() && target->second.stations.high >= entry - sampleSpacing) {
            std::vector<const Lane*> lanes;
            for (int i = index; i >= 0; i = visits[i].previous)
                lanes.push_back(visits[i].lane);
            std::ranges::reverse(lanes);
            return lanes;
        }
        const double remaining = std::max(0.0, visit.lane->centre.length() - entry);
        for (const Lane* next : visit.lane->successors)
            push(cost + remaining, {next, false, index});
        for (const Lane* next : visit.lane->neighbours) // Changes cost more where there is little room for them.
            if (next->lanelet->isForVehicles() || targets.contains(next))
                push(cost + laneChangeCost * (1 + laneChangeCost / (remaining + 1)),
                     {next, visit.isBesideStart, index});
    }
    return {};
}

void extendStraight(std::vector<const Lane*>& lanes, double lookAhead)
{
    constexpr std::size_t maxLanes = 10'000;
    for (double added = 0; added < lookAhead && lanes.size() < maxLanes && !lanes.back()->successors.empty();) {
        const double heading = lanes.back()->centre.headingAt(lanes.back()->centre.length());
        lanes.push_back(*std::ranges::min_element(lanes.back()->successors, {}, [heading](const Lane* next) {
            return std::abs(wrapAngle(next->centre.headingAt(next->centre.length()) - heading));
        }));
        added += lanes.back()->centre.length();
    }
}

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

Polyline centreLineOf(const std::vector<const Lane*>& lanes, const InitialState& initial,
                      const std::unordered_map<const Lane*, Target>& targets)
{
    constexpr double secondsPerChange = 4;
    constexpr double shortestChange = 10;
    Polyline points;
    for (std::size_t first = 0, last = 0; first < lanes.size(); first = ++last) {
        const auto follows = [&](std::size_t i) { return std::ranges::count(lanes[i]->successors, lanes[i + 1]) > 0; };
        while (last + 1 < lanes.size() && !follows(last))
            ++last;
        const Path& to = lanes[last]->centre;
        if (first == last) {
            appendLane(points, to.points());
            continue;
        }
        const auto target = targets.find(lanes[last]);
        const double begin = first == 0 ? to.project(initial.pose.position).station : 0;
        const double room = (target == targets.end() ? to.length() : target->second.stations.middle()) - begin;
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

Route findRoute(const LaneletGraph& graph, const PlanningProblem& problem, double lookAhead)
{
    const Pose start = problem.initial.pose;
    std::unordered_map<const Lane*, Target> targets;
    for (const GoalState& goal : problem.goals)
        addTargets(graph, goal, targets);

    const std::vector<const Lane*> starts = startLanes(graph, start);
    std::vector<const Lane*> lanes = searchLanes(starts, start, targets);
    const GoalState* goal = lanes.empty() ? nullptr : targets.at(lanes.back()).goal;
    const std::size_t lanesToGoal = lanes.size();
    if (const auto anywhere =
            std::ranges::find_if(problem.goals, [](const GoalState& other) { return other.region.empty(); });
        !goal && anywhere != problem.goals.end())
        goal = &*anywhere;
    if (starts.empty())
        return {.path = Path({start.position, start.position + std::max(lookAhead, 1.0) * direction(start.heading)}),
                .goal = goal};

    if (lanes.empty())
        lanes = {starts.front()};
    extendStraight(lanes, lookAhead);
    Route route{.lanes = lanes, .path = Path(centreLineOf(lanes, problem.initial, targets)), .goal = goal};
    route.startStation = route.path.project(start.position, 0, lanes.front()->centre.length()).station;
    if (lanesToGoal > 0) {
        // The path is sampled about the goal's lane, since a long route may pass it closely before.
        const Lane* last = lanes[lanesToGoal - 1];
        const Interval onLane = targets.at(last).stations;
        double reach = 0;
        for (const Lane* lane : std::span(lanes).first(lanesToGoal))
            reach += lane->centre.length();
        const double station = route.path.project(last->centre.pointAt(onLane.low), route.startStation, reach).station;
        constexpr double furthestSample = sampleSpacing * maxSamples;
        const double from = std::max(route.startStation, station - 2 * sampleSpacing);
        route.goalStations =
            stretchInside(route.path, from, std::min(route.path.length(), from + furthestSample), goal->region)
                .value_or(Interval{station, station});
    }
    return route;
}

} // namespace egoscope

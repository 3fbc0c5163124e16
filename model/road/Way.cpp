#include "model/road/Way.h"

#include "model/road/Sampling.h"

#include <queue>

#include <unordered_set>
#include <utility>

namespace egoscope {
namespace {

constexpr double laneChangeCost = 15; // Metres of driving that one lane change is worth.
constexpr double headingCost = 30;    // The same for one radian between the ego and its first lane.
constexpr double touching = 0.5;      // A goal that reaches less far into a lane lies on the next one.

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

using Targets = std::unordered_map<const Lane*, Target>;

/// The lanes that a goal lies on, among those that run the way that it must be entered.
void addTargets(const LaneletGraph& graph, const GoalState& goal, Targets& targets)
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

    std::vector<std::pair<const Lane*, double>> beside;
    for (const Shape& shape : goal.region) {
        for (const Lane* lane : graph.near(boundsOf(shape))) {
            const double margin = std::min(touching, lane->centre.length() / 2);
            if (const auto stretch = stretchInside(lane->centre, {margin, lane->centre.length() - margin}, {shape}))
                add(lane, *stretch);
            else if (const std::optional<double> station = stationBeside(*lane, shape))
                beside.emplace_back(lane, *station);
        }
        for (const Lane* lane : graph.at(centreOf(shape))) {
            const double station = lane->centre.project(centreOf(shape)).station;
            add(lane, {station, station});
        }
    }
    if (targets.empty())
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

class WayFinder {
public:
    /// For one goal, or none.
    WayFinder(const LaneletGraph& graph, Pose start, const GoalState* goal, Links links)
        : m_graph(graph), m_start(start), m_links(links)
    {
        if (goal)
            addTargets(graph, *goal, m_targets);
    }

    /// Dijkstra's search. A lane beside the start is entered part of the way along, and
    /// can be entered again from its beginning, so that a goal behind the ego is reached around a loop.
    std::optional<Way> toGoalFrom(const Lane* first) const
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
        push(headingCost * first->headingError(m_start), {first, true, -1});

        std::array<std::unordered_set<const Lane*>, 2> closed;
        while (!open.empty() && !m_targets.empty()) {
            const auto [cost, index] = open.top();
            open.pop();
            const Visit visit = visits[index];
            if (!closed[visit.isBesideStart].insert(visit.lane).second)
                continue;

            const double entry = visit.isBesideStart ? visit.lane->centre.project(m_start.position).station : 0;
            if (const auto target = m_targets.find(visit.lane);
                target != m_targets.end() && target->second.stations.high >= entry - touching) {
                std::vector<const Lane*> lanes;
                for (int i = index; i >= 0; i = visits[i].previous)
                    lanes.push_back(visits[i].lane);
                std::ranges::reverse(lanes);
                return Way{lanes, target->second.goal, lanes.size(), target->second.stations,
                           cost + std::max(0.0, target->second.stations.low - entry)};
            }
            const double remaining = std::max(0.0, visit.lane->centre.length() - entry);
            for (const Lane* next : after(visit.lane))
                push(cost + remaining, {next, false, index});
            for (const Lane* next : visit.lane->neighbours) // Changes cost more where there is little room for them.
                if (next->lanelet->isForVehicles() || m_targets.contains(next))
                    push(cost + laneChangeCost * (1 + laneChangeCost / (remaining + 1)),
                         {next, visit.isBesideStart, index});
        }
        return std::nullopt;
    }

    /// Appends lanes. At the first fork it takes the branch of that rank, and is false when there is none.
    bool extend(std::vector<const Lane*>& lanes, double lookAhead, std::size_t branch = 0) const
    {
        constexpr std::size_t maxLanes = 10'000;
        for (double added = 0; added < lookAhead && lanes.size() < maxLanes;) {
            std::vector<const Lane*> choices = after(lanes.back());
            const double heading = lanes.back()->centre.headingAt(lanes.back()->centre.length());
            std::ranges::stable_sort(choices, {}, [&](const Lane* next) {
                return std::pair(!m_targets.contains(next),
                                 std::abs(wrapAngle(next->centre.headingAt(next->centre.length()) - heading)));
            });
            if (choices.empty() || (choices.size() > 1 && branch >= choices.size()))
                break;
            lanes.push_back(choices[choices.size() > 1 ? std::exchange(branch, 0) : 0]);
            added += lanes.back()->centre.length();
        }
        return branch == 0;
    }

private:
    std::vector<const Lane*> after(const Lane* lane) const
    {
        if (m_links == Links::Declared || !lane->successors.empty())
            return lane->successors;
        constexpr double reach = 1;
        constexpr double sharpestKink = std::numbers::pi / 4;
        const Point end = lane->centre.points().back();
        std::vector<const Lane*> lanes = m_graph.near(Bounds::around(end).grown(reach));
        std::erase_if(lanes, [&](const Lane* next) {
            return next == lane || distance(next->centre.points().front(), end) > reach ||
                   std::abs(wrapAngle(next->centre.headingAt(0) - lane->centre.headingAt(lane->centre.length()))) >
                       sharpestKink;
        });
        return lanes;
    }

    const LaneletGraph& m_graph;
    Pose m_start;
    Links m_links;
    Targets m_targets;
};

} // namespace

std::vector<Way> findWays(const LaneletGraph& graph, const PlanningProblem& problem, double lookAhead, Links links)
{
    const std::vector<const Lane*> starts = startLanes(graph, problem.initial.pose);
    std::vector<Way> ways;
    for (const GoalState& goal : problem.goals) {
        const WayFinder finder(graph, problem.initial.pose, &goal, links);
        for (const Lane* lane : starts) {
            if (std::optional<Way> way = finder.toGoalFrom(lane)) {
                finder.extend(way->lanes, lookAhead);
                ways.push_back(std::move(*way));
            }
        }
    }
    std::ranges::stable_sort(ways, {}, &Way::length);

    const WayFinder finder(graph, problem.initial.pose, nullptr, links);
    const auto found = std::ranges::find_if(problem.goals, [](const GoalState& goal) { return goal.region.empty(); });
    const GoalState* anywhere = found == problem.goals.end() ? nullptr : &*found;
    for (const Lane* lane : starts) {
        for (std::size_t branch = 0;; ++branch) {
            Way way{{lane}, anywhere};
            if (!finder.extend(way.lanes, lookAhead, branch))
                break;
            ways.push_back(std::move(way));
        }
    }
    if (ways.empty())
        ways.push_back({.goal = anywhere});
    return ways;
}

Way withoutChanges(Way way)
{
    std::vector<const Lane*>& lanes = way.lanes;
    for (std::size_t i = 1; i + 1 < std::min(lanes.size(), way.lanesToGoal); ++i) {
        if (!changesTo(lanes[i], lanes[i + 1]) || changesTo(lanes[i - 1], lanes[i]))
            continue;
        const std::vector<const Lane*>& beside = lanes[i - 1]->neighbours;
        const auto earlier =
            std::ranges::find_if(beside, [&](const Lane* lane) { return leadsTo(lane, lanes[i + 1]); });
        if (earlier != beside.end()) {
            lanes[i] = *earlier;
            i = std::max<std::size_t>(i, 2) - 2; // The change that moved may move again.
        }
    }
    while (way.lanesToGoal > 1 && changesTo(lanes[0], lanes[1])) {
        lanes.erase(lanes.begin());
        --way.lanesToGoal;
    }
    return way;
}

} // namespace egoscope

#include "app/import/Problem.h"

#include "app/import/Lanelets.h"
#include "checker/lint/Rules.h"
#include "model/geometry/Overlap.h"
#include "model/io/Rounding.h"
#include "model/road/Route.h"

namespace egoscope::openx {
namespace {

constexpr TimeStep lastSteps = 30;   ///< For how long before the script's end its goal is open.
constexpr double shortestDrive = 10; ///< Metres.
constexpr double usualDrive = 150;
constexpr double usualSpeed = 10;

Rectangle carAt(Pose pose)
{
    return vehicleOf(lintVehicle).footprint(pose);
}

/// The driving lane there that runs most nearly that way, or null.
const Lane* laneAt(Pose pose, const LaneletGraph& graph, double widestAngle = 1.5)
{
    const Lane* best = nullptr;
    for (const Lane* lane : graph.at(pose.position)) {
        if (const double error = lane->headingError(pose); isForDriving(*lane->lanelet) && error < widestAngle) {
            widestAngle = error;
            best = lane;
        }
    }
    return best;
}

/// The lanelet's whole width between two stations of its centre line.
Polygon stretchOf(const Lane& lane, Interval stations)
{
    const Polyline centre = lane.lanelet->centreLine();
    Polyline left;
    Polyline right;
    double station = 0;
    for (std::size_t i = 0; i + 1 < centre.size(); ++i) {
        const double length = distance(centre[i], centre[i + 1]);
        const auto add = [&](double at) {
            for (const auto& [bound, points] :
                 {std::pair(&lane.lanelet->left, &left), std::pair(&lane.lanelet->right, &right)})
                points->push_back(rounded(between(bound->points[i], bound->points[i + 1], (at - station) / length)));
        };
        if (length > 0 && station + length > stations.low && station < stations.high) {
            if (left.empty())
                add(std::max(station, stations.low));
            add(std::min(station + length, stations.high));
        }
        station += length;
    }
    left.insert(left.end(), right.rbegin(), right.rend());
    return Polygon(std::move(left));
}

/// From `behind` metres before a point, through the lanelets nearest to the script, to `ahead` metres past it.
Region regionAround(const Lane* lane, Point point, double behind, double ahead, const LaneletGraph& graph,
                    const Path& script)
{
    Region region;
    const double station = std::clamp(lane->centre.project(point).station, 0.0, lane->centre.length());
    Interval stations{station - behind, station + ahead};
    constexpr int mostLanelets = 20;
    for (int count = 0; count < mostLanelets; ++count) {
        if (lane->centre.length() > 0.1)
            region.emplace_back(stretchOf(*lane, stations));
        if (stations.low > -0.5 || lane->lanelet->predecessors.empty())
            break;
        lane = graph.find(std::ranges::min(lane->lanelet->predecessors, {}, [&](Id id) {
            const Path& centre = graph.find(id)->centre;
            return std::abs(script.project(centre.pointAt(centre.length() / 2)).offset);
        }));
        stations = {lane->centre.length() + stations.low, lane->centre.length()};
    }
    return region;
}

class GoalMaker {
public:
    GoalMaker(Scenario& scenario, std::span<const ObstacleState> script, std::optional<TimeStep> lastStep)
        : m_scenario(scenario), m_problem(scenario.problems.front()), m_graph(scenario), m_script(script),
          m_lastStep(lastStep)
    {
        for (const ObstacleState& state : script) {
            m_metres.push_back(m_points.empty() ? 0 : m_metres.back() + distance(m_points.back(), state.pose.position));
            m_points.push_back(state.pose.position);
        }
    }

    bool tryLanelet(Id id)
    {
        const Lane* lane = m_graph.find(id);
        if (!lane || !isForDriving(*lane->lanelet))
            return false;
        const FrenetPoint end = lane->centre.project(m_points.back());
        const bool endsBeside = m_lastStep && end.station > 0 && end.station < lane->centre.length() &&
                                std::abs(end.offset) < 2 * shortestDrive;
        const bool startsInside = lane->polygon.encloses(m_problem.initial.pose.position);
        return offer({{}, {lane->polygon}, {id}}, endsBeside || startsInside ? m_script.back().step : 0);
    }

    bool tryPoint(Point point)
    {
        const double reach = std::max(3.0, std::ceil(0.2 * m_problem.initial.speed));
        return std::ranges::any_of(m_graph.at(point), [&](const Lane* lane) {
            return isForDriving(*lane->lanelet) &&
                   offer({.region = regionAround(lane, point, reach, reach, m_graph, Path(m_points))}, 0);
        });
    }

    /// The last quarter of the script's way, and further back where the script runs into someone: a planner may stop.
    bool tryScript()
    {
        const auto contact =
            std::size_t(std::ranges::find_if(m_script, [this](const ObstacleState& state) { return touches(state); }) -
                        m_script.begin());
        const Path path(m_points);
        const std::size_t stride = 1 + m_script.size() / 50;
        for (std::size_t end = m_script.size() - 1; end < m_script.size() && m_metres[end] >= shortestDrive;
             end -= stride) {
            const ObstacleState& state = m_script[end];
            const double metres = m_metres[end];
            double behind = std::max(shortestDrive / 2, metres / 4);
            if (contact <= end)
                behind = std::max(behind, metres - m_metres[contact] + shortestDrive + *m_script[contact].speed);
            behind = std::min(behind, metres - shortestDrive / 2);
            if (const Lane* lane = laneAt(state.pose, m_graph))
                if (offer({.region = regionAround(lane, state.pose.position, behind, shortestDrive, m_graph, path)},
                          state.step))
                    return true;
        }
        return false;
    }

    /// For an ego that the file does not drive: straight on.
    bool tryAhead()
    {
        m_problem.goals = {{.steps = {1, 1}}};
        const Route route = findRoute(m_graph, m_problem, usualDrive);
        double metres = std::min(usualDrive, route.path.length() - route.startStation - shortestDrive / 2);
        if (m_lastStep)
            metres = std::min(metres, *m_lastStep * m_scenario.dt * usualSpeed / 3);
        return metres > 1 && tryPoint(route.path.pointAt(route.startStation + metres));
    }

private:
    [[nodiscard]] bool touches(const ObstacleState& state) const
    {
        return std::ranges::any_of(m_scenario.obstacles, [&](const Obstacle& obstacle) {
            const Region region = obstacle.regionAt(state.step);
            return !region.empty() && overlaps(carAt(state.pose), region.front());
        });
    }

    /// It opens a little before step `due`. False when the lint finds it out of reach.
    bool offer(GoalState goal, TimeStep due)
    {
        if (goal.region.empty())
            return false;
        goal.steps = {std::max(1, due - lastSteps), m_lastStep.value_or(1)};
        m_problem.goals = {std::move(goal)};
        if (!m_lastStep) {
            const Route route = findRoute(m_graph, m_problem, 0);
            const double metres = route.goalStations.value_or(Interval()).low - route.startStation;
            const double seconds = 5 + std::max(0.0, 2 * metres / std::max(2.0, m_problem.initial.speed));
            m_problem.goals.front().steps.last = TimeStep(std::ceil(seconds) / m_scenario.dt);
        }
        LintIssues issues;
        lintGoals(m_scenario, issues);
        return issues.empty();
    }

    Scenario& m_scenario;
    PlanningProblem& m_problem;
    LaneletGraph m_graph;
    std::span<const ObstacleState> m_script;
    std::optional<TimeStep> m_lastStep;
    Polyline m_points;
    std::vector<double> m_metres;
};

} // namespace

std::optional<Pose> startFor(const ObstacleState& state, const LaneletGraph& graph)
{
    for (int tenths = 0; tenths <= 30; ++tenths) {
        const Pose pose{rounded(LocalFrame(state.pose).toWorld({0.1 * tenths, 0})), state.pose.heading};
        if (laneAt(pose, graph) &&
            std::ranges::none_of(carAt(pose).corners(), [&graph](Point corner) { return graph.at(corner).empty(); }))
            return pose;
    }
    return std::nullopt;
}

bool startsClearOf(Pose start, const Shape& outline)
{
    return !overlaps(carAt(start), outline);
}

std::optional<InitialState> startOnRoad(const Scenario& scenario)
{
    const LaneletGraph graph(scenario);
    std::optional<InitialState> best;
    double furthest = 0;
    for (const Lane& lane : graph.lanes()) {
        double length = 0;
        const Lane* next = &lane;
        for (int count = 0; next && count < 100 && length < usualDrive + shortestDrive; ++count) {
            length += next->centre.length();
            next = next->successors.empty() ? nullptr : next->successors.front();
        }
        length = std::min(length, usualDrive + shortestDrive);
        const double station = std::min(shortestDrive / 2, lane.centre.length() / 2);
        const Pose pose = rounded(Pose{lane.centre.pointAt(station), lane.centre.headingAt(station)});
        if (length > furthest && laneAt(pose, graph) == &lane && startFor({0, pose}, graph) == pose &&
            std::ranges::all_of(scenario.obstacles,
                                [&](const Obstacle& one) { return startsClearOf(pose, one.regionAt(0).front()); })) {
            furthest = length;
            best = {0, pose,
                    rounded(std::min({usualSpeed, lane.lanelet->speedLimit.value_or(usualSpeed), length / 10}))};
        }
    }
    return best;
}

void addGoal(Scenario& scenario, const ImportRequest& request, std::span<const ObstacleState> script,
             std::optional<TimeStep> lastStep)
{
    GoalMaker maker(scenario, script, lastStep);
    std::string asked = "any goal";
    bool isSet = false;
    if (request.goalLanelet) {
        asked = fmt::format("lanelet {}", *request.goalLanelet);
        isSet = maker.tryLanelet(*request.goalLanelet);
    } else if (request.goalPoint) {
        asked = "the goal at " + describePlace(*request.goalPoint);
        isSet = maker.tryPoint(*request.goalPoint);
    } else {
        isSet = maker.tryScript() || maker.tryAhead();
    }
    if (!isSet)
        throw InputError({request.file, 0, "the ego cannot reach " + asked + " along driving lanes in time",
                          "choose another goal or ego"});
}

} // namespace egoscope::openx

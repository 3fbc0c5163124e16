#include "checker/RoadSections.h"
#include "checker/checks/Outcome.h"
#include "checker/lint/Reach.h"
#include "checker/lint/Rules.h"
#include "model/geometry/Overlap.h"
#include "model/road/Route.h"

namespace egoscope {
namespace {

/// What is wrong with one goal state.
struct Fault {
    std::string_view rule;
    std::string text; ///< Follows the goal's name.
    bool isProven = true;
};

bool meets(const Shape& shape, const Polygon& polygon)
{
    const Shape area = polygon;
    if (contains(shape, polygon.vertices().front()))
        return true;
    const Polyline ring = outlineOf(shape);
    for (std::size_t i = 0; i < ring.size(); ++i)
        if (const auto [from, to] = edgeOf(ring, i);
            overlaps({distance(from, to), 0, between(from, to, 0.5), headingOf(to - from)}, area))
            return true;
    return false;
}

struct Road {
    LaneletGraph graph;
    RoadSections sections;

    [[nodiscard]] bool touches(const Shape& shape) const
    {
        return std::ranges::any_of(sections.near(boundsOf(shape)),
                                   [&](std::size_t i) { return meets(shape, sections.outlines()[i]); });
    }
};

std::optional<Fault> offRoad(const GoalState& goal, const Road& road)
{
    if (goal.region.empty() || !goal.lanelets.empty() || road.graph.lanes().empty() ||
        std::ranges::any_of(goal.region, [&road](const Shape& shape) { return road.touches(shape); }))
        return std::nullopt;
    const Point centre = centreOf(goal.region.front());
    return Fault{"goal_off_road",
                 fmt::format("is wholly off the road: its centre {} is {} from it", describePlace(centre),
                             describeLength(distance(centre, *road.sections.nearestRoad(centre))))};
}

double distanceTo(const GoalState& goal, Point point)
{
    return goal.region.empty() ? 0 : distance(nearestPoint(goal.region, point), point);
}

std::optional<Fault> outOfReach(const GoalState& goal, const InitialState& start, double dt)
{
    if (goal.steps.last < start.step)
        return Fault{"goal_closed",
                     fmt::format("closes at step {}, before the start at step {}", goal.steps.last, start.step)};

    const Reach reach(start, goal.steps.last, dt);
    if (goal.speed) { // Some models judge the signed speed, and some its size.
        const double change =
            std::min(std::abs(goal.speed->excess(start.speed)), std::abs(goal.speed->excess(std::abs(start.speed))));
        if (change > reach.largestSpeedChange())
            return Fault{"goal_speed_unreachable",
                         fmt::format("needs the speed to change by {:.1f} m/s {}, which takes more than {} m/s²",
                                     change, reach.deadline(), vehicleOf(lintVehicle).maxAcceleration)};
    }

    if (const double topSpeed = vehicleOf(lintVehicle).speeds.high;
        goal.speed && goal.speed->low > std::max(topSpeed, start.speed))
        return Fault{"goal_speed_unreachable",
                     fmt::format("needs {:g} m/s, above the top speed of {:g} m/s", goal.speed->low, topSpeed), false};

    const double gap = distanceTo(goal, start.pose.position);
    if (reach.covers(gap))
        return std::nullopt;
    return Fault{"goal_too_far",
                 fmt::format("is {} away in a straight line, {}", describeLength(gap), reach.objection()),
                 gap > reach.furthestPossible()};
}

void lintRoute(const PlanningProblem& problem, const LaneletGraph& graph, double dt, LintIssues& issues)
{
    const Point start = problem.initial.pose.position;
    double gap = std::numeric_limits<double>::infinity();
    for (const GoalState& goal : problem.goals) {
        if (!std::ranges::all_of(goal.lanelets, [&graph](Id id) { return graph.find(id); }))
            return;
        gap = std::min(gap, distanceTo(goal, start));
    }
    if (gap == 0)
        return;
    const auto warn = [&](std::string_view rule, std::string_view fault) {
        issues.push_back(
            {Severity::Warning, rule, problem.id, fmt::format("planning problem {}: {}", problem.id, fault)});
    };

    const Route route = findRoute(graph, problem, 0);
    if (route.lanes.empty()) {
        warn("no_route", fmt::format("no lanelet at the start {} runs the way that the ego faces, {:.2f} rad",
                                     describePlace(start), problem.initial.pose.heading));
    } else if (!route.goalStations) {
        warn("no_route", fmt::format("no successors and lane changes lead from lanelet {} to the goal{}, {} away",
                                     route.lanes.front()->lanelet->id,
                                     problem.goals.front().heading ? " in its heading" : "", describeLength(gap)));
    } else {
        const Reach reach(problem.initial, problem.deadline(), dt);
        // The route changes lanes gently, so it may pass beside the goal before it enters.
        const double beside = route.path.project(nearestPoint(route.goal->region, start)).station;
        if (const double length = std::min(beside, route.goalStations->low) - route.startStation;
            reach.covers(gap) && !reach.covers(length))
            warn("goal_too_far",
                 fmt::format("the goal is {} away along the lanes, {}", describeLength(length), reach.objection()));
    }
}

/// Any one goal will do, so a fault is an error only when each has a proven one. Returns whether that is so.
bool lintGoalStates(const PlanningProblem& problem, const Road& road, double dt, LintIssues& issues)
{
    std::vector<std::optional<Fault>> faults;
    for (const GoalState& goal : problem.goals) {
        const std::optional<Fault> fault = offRoad(goal, road);
        faults.push_back(fault ? fault : outOfReach(goal, problem.initial, dt));
    }
    const bool isHopeless =
        std::ranges::all_of(faults, [](const std::optional<Fault>& fault) { return fault && fault->isProven; });
    for (std::size_t i = 0; i < faults.size(); ++i) {
        if (!faults[i])
            continue;
        const std::string goal = faults.size() == 1 ? "the goal" : fmt::format("goal {} of {}", i + 1, faults.size());
        issues.push_back({isHopeless ? Severity::Error : Severity::Warning, faults[i]->rule, problem.id,
                          fmt::format("planning problem {}: {} {}", problem.id, goal, faults[i]->text)});
    }
    return isHopeless;
}

} // namespace

void lintGoals(const Scenario& scenario, LintIssues& issues)
{
    if (scenario.problems.empty()) {
        issues.push_back({Severity::Error, "no_planning_problem", std::nullopt,
                          "the scenario has no planning problem, so there is nothing to solve"});
        return;
    }
    const Road road{LaneletGraph(scenario), RoadSections(scenario)};
    for (const PlanningProblem& problem : scenario.problems) {
        if (problem.goals.empty())
            issues.push_back({Severity::Error, "no_goal", problem.id,
                              fmt::format("planning problem {} has no goal state", problem.id)});
        else if (!lintGoalStates(problem, road, scenario.dt, issues) && !scenario.lanelets.empty())
            lintRoute(problem, road.graph, scenario.dt, issues);
    }
}

} // namespace egoscope

#include "app/session/Grip.h"

#include "app/drawing/EditDrawing.h"
#include "app/drawing/Look.h"
#include "model/io/Rounding.h"

namespace egoscope {
namespace {

bool isWithin(const Region& region, Point point, double reach)
{
    return !region.empty() && distance(nearestPoint(region, point), point) <= reach;
}

std::optional<Grip> gripOfGoal(const Scenario& scenario, Point point, double reach)
{
    constexpr double large = 15; // Such a goal is held where it was taken, since its middle may be far away.
    for (const PlanningProblem& problem : scenario.problems)
        for (const GoalState& goal : problem.goals)
            if (isWithin(goal.region, point, reach)) {
                const Bounds bounds = boundsOf(goal.region);
                const bool isLarge = norm(bounds.size()) > large;
                return Grip{operationOn(problem, Verb::Goal, scenario), isLarge ? point : bounds.centre(),
                            isLarge ? Region{Circle{1, point}} : goal.region};
            }
    return std::nullopt;
}

} // namespace

std::optional<Grip> gripOfRoad(const Sketch& sketch, Point point, double reach)
{
    for (const RoadHandle& handle : handlesOf(sketch))
        if (distance(handle.position, point) <= 2 * reach)
            return Grip{.anchor = handle.position, .handle = handle};
    return std::nullopt;
}

std::optional<Subject> obstacleAt(const Replay& replay, TimeStep step, Point point, double reach)
{
    for (const Subject subject : subjectsAt(replay, step, point, reach, {}))
        if (subject.kind == Subject::Kind::Obstacle &&
            look::bodyOf(replay.scenario().obstacles[subject.index]) != look::scenery)
            return subject;
    return std::nullopt;
}

std::optional<Grip> gripAt(const Stage& stage, TimeStep step, Point point, double reach, bool reroutes)
{
    const Replay& replay = stage.replay();
    const Scenario& scenario = replay.scenario();
    if (const Obstacle* vehicle = selectedVehicle(stage))
        if (const Point end = vehicle->states.back().pose.position;
            distance(end, point) <= 2 * reach && !isWithin(vehicle->regionAt(step), point, 0))
            return Grip{operationOn(*vehicle, Verb::Reroute, replay, step), end, {}, stage.selected};

    const std::optional<Subject> subject = obstacleAt(replay, step, point, reach);
    for (const PlanningProblem& problem : scenario.problems)
        if (const Region start{startOf(problem)};
            isWithin(start, point, reach) && !(subject && subject == stage.selected))
            return Grip{operationOn(problem, Verb::Ego, scenario), problem.initial.pose.position, start};
    if (!subject)
        return gripOfGoal(scenario, point, reach);

    const Obstacle& obstacle = scenario.obstacles[subject->index];
    if (reroutes)
        return Grip{operationOn(obstacle, Verb::Reroute, replay, step), point, {}, subject};
    const Region body = obstacle.regionAt(step);
    return Grip{operationOn(obstacle, Verb::Shift, replay, step), boundsOf(body).centre(), body, subject};
}

Operation operationOn(const Obstacle& obstacle, Verb verb, const Replay& replay, TimeStep step)
{
    Operation operation{verb, std::to_string(obstacle.id)};
    if (!obstacle.isFixed() && obstacle.lifetime().contains(step) &&
        std::ranges::count(syntaxOf(verb).parameters, &Operation::at, &Parameter::value) > 0)
        operation.at = rounded(replay.timeOf(step));
    return operation;
}

Operation operationOn(const PlanningProblem& problem, Verb verb, const Scenario& scenario)
{
    return {.verb = verb, .problem = scenario.problems.size() > 1 ? Operation::Value(problem.id) : std::nullopt};
}

Operation placed(Operation operation, Point point)
{
    operation.x = std::round(100 * point.x) / 100;
    operation.y = std::round(100 * point.y) / 100;
    return operation;
}

} // namespace egoscope

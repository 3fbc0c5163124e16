#include "tests/support/Scenes.h"

namespace egoscope::test {
namespace {

void transform(Polyline& points, Pose by)
{
    for (Point& point : points)
        point = LocalFrame(by).toWorld(point);
}

void transform(Region& region, Pose by)
{
    for (Shape& shape : region)
        shape = placed(shape, {LocalFrame(by).toWorld(centreOf(shape)) - centreOf(shape), by.heading});
}

Pose transformed(Pose pose, Pose by)
{
    return {LocalFrame(by).toWorld(pose.position), pose.heading + by.heading};
}

} // namespace

Lanelet laneAlong(Id id, const Polyline& centre)
{
    Lanelet lanelet{.id = id};
    for (std::size_t i = 0; i < centre.size(); ++i) {
        const Point along = centre[std::min(i + 1, centre.size() - 1)] - centre[i == 0 ? 0 : i - 1];
        const Point toLeft = laneWidth / 2 / norm(along) * leftOf(along);
        lanelet.left.points.push_back(centre[i] + toLeft);
        lanelet.right.points.push_back(centre[i] - toLeft);
    }
    return lanelet;
}

Polyline arcFrom(Pose start, double radius, double length, int count)
{
    Polyline points;
    for (int i = 0; i < count; ++i) {
        const double angle = length / radius * i / (count - 1);
        points.push_back(LocalFrame(start).toWorld(radius * Point{std::sin(angle), 1 - std::cos(angle)}));
    }
    return points;
}

Scenario straightRoad(int lanes, double length)
{
    Scenario scenario{.id = "ZAM_Test-1_1_T-1", .version = "2020a"};
    for (int i = 0; i < lanes; ++i) {
        Lanelet lanelet = laneAlong(i + 1, {{-20, i * laneWidth}, {length, i * laneWidth}});
        if (i > 0)
            lanelet.right.neighbour = {i};
        if (i + 1 < lanes)
            lanelet.left.neighbour = {i + 2};
        scenario.lanelets.push_back(lanelet);
    }
    scenario.problems = {{problemId, {.speed = 10, .acceleration = 0}, {{.steps = {0, 100}}}}};
    return scenario;
}

Obstacle movingCar(Id id, Pose start, double speed, TimeStep lastStep)
{
    Obstacle car{id, ObstacleRole::Dynamic, "car", {{Rectangle{4, 2}}}};
    for (TimeStep step = 0; step <= lastStep; ++step)
        car.states.push_back(
            {step, {start.position + speed * step / 10 * direction(start.heading), start.heading}, speed});
    return car;
}

Obstacle fixedObstacle(Id id, const Shape& shape)
{
    return {
        id, ObstacleRole::Static, "unknown", {{placed(shape, {-1 * centreOf(shape)})}}, {{.pose = {centreOf(shape)}}}};
}

Trajectory driven(const PlanningProblem& problem, const std::vector<VehicleInput>& inputs, Dynamics dynamics, double dt)
{
    Trajectory trajectory{problem.id, dynamics, "JB1", {dynamics.start(problem.initial)}};
    for (const VehicleInput& input : inputs)
        trajectory.states.push_back(dynamics.advance(trajectory.states.back(), input, dt));
    return trajectory;
}

Trajectory driven(const PlanningProblem& problem, int steps, VehicleInput input, Dynamics dynamics)
{
    return driven(problem, std::vector(steps, input), dynamics);
}

Solution solutionOf(const Scenario& scenario, std::vector<Trajectory> trajectories)
{
    return {.scenarioId = scenario.id, .trajectories = std::move(trajectories)};
}

void transform(Scenario& scenario, Pose by)
{
    const LocalFrame frame(by);
    for (Lanelet& lanelet : scenario.lanelets) {
        transform(lanelet.left.points, by);
        transform(lanelet.right.points, by);
        if (lanelet.stopLine)
            lanelet.stopLine->line = {frame.toWorld(lanelet.stopLine->line.from),
                                      frame.toWorld(lanelet.stopLine->line.to)};
    }
    for (Obstacle& obstacle : scenario.obstacles) {
        for (ObstacleState& state : obstacle.states) {
            state.pose = transformed(state.pose, by);
            transform(state.positionRegion, by);
        }
        for (Occupancy& occupancy : obstacle.occupancies)
            transform(occupancy.region, by);
    }
    for (PlanningProblem& problem : scenario.problems) {
        problem.initial.pose = transformed(problem.initial.pose, by);
        for (GoalState& goal : problem.goals) {
            transform(goal.region, by);
            if (goal.heading)
                goal.heading = {goal.heading->low + by.heading, goal.heading->high + by.heading};
        }
    }
}

void transform(Solution& solution, Pose by)
{
    for (Trajectory& trajectory : solution.trajectories) {
        for (VehicleState& state : trajectory.states) {
            state.position = LocalFrame(by).toWorld(state.position);
            state.heading += by.heading;
        }
        for (VehicleInput& input : trajectory.inputs)
            input.planar = LocalFrame({{}, by.heading}).toWorld(input.planar);
    }
}

} // namespace egoscope::test

#include "app/drawing/EditDrawing.h"

#include "app/drawing/Look.h"
#include "app/drawing/SceneDrawing.h"
#include "checker/lint/Rules.h"

namespace egoscope {
namespace {

Polyline pathOf(const Obstacle& obstacle)
{
    Polyline path(obstacle.states.size());
    std::ranges::transform(obstacle.states, path.begin(),
                           [](const ObstacleState& state) { return state.pose.position; });
    return path;
}

} // namespace

Rectangle startOf(const PlanningProblem& problem)
{
    const Vehicle& vehicle = vehicleOf(lintVehicle);
    return {vehicle.length, vehicle.width, problem.initial.pose.position, problem.initial.pose.heading};
}

const Obstacle* selectedVehicle(const Stage& stage)
{
    const Obstacle* obstacle = stage.selectedObstacle();
    return obstacle && obstacle->states.size() > 1 && obstacle->type != "pedestrian" ? obstacle : nullptr;
}

void addChanges(Drawing& drawing, const Scenario& scenario, const Scenario& other, TimeStep step, const Style& style)
{
    const IdLookup others(other.obstacles);
    for (const Obstacle& obstacle : scenario.obstacles) {
        if (others[obstacle.id] && others[obstacle.id]->states == obstacle.states)
            continue;
        if (obstacle.states.size() > 1)
            drawing.addLine(pathOf(obstacle), style.stroke);
        drawing.addRegion(obstacle.regionAt(step), style);
    }
    for (const PlanningProblem& problem : scenario.problems) {
        const PlanningProblem* namesake = other.findProblem(problem.id);
        if (!namesake || startOf(*namesake) != startOf(problem))
            drawing.addRegion({startOf(problem)}, style);
        for (const GoalState& goal : problem.goals)
            if (!namesake || std::ranges::count(namesake->goals, goal.region, &GoalState::region) == 0)
                drawing.addRegion(goal.region, style);
    }
}

Drawing drawOverview(const Scenario& scenario, const Polyline& egoPath)
{
    Drawing drawing = drawScene(scenario);
    if (egoPath.size() > 1)
        drawing.addLine(egoPath, look::egoPath);
    for (const Obstacle& obstacle : scenario.obstacles)
        if (obstacle.states.size() > 1)
            drawing.addLine(pathOf(obstacle), look::trail);
    for (const Obstacle& obstacle : scenario.obstacles)
        if (!obstacle.isFixed())
            drawing.addRegion(obstacle.regionAt(obstacle.lifetime().first), look::bodyOf(obstacle));
    for (const PlanningProblem& problem : scenario.problems)
        drawing.addRegion({startOf(problem)}, look::ego);
    return drawing;
}

void addHandles(Drawing& drawing, const Stage& stage, double radius)
{
    for (const PlanningProblem& problem : stage.replay().scenario().problems)
        drawing.addLine(closedOutlineOf(startOf(problem)), look::ego.stroke);
    if (const Obstacle* vehicle = selectedVehicle(stage)) {
        drawing.addLine(pathOf(*vehicle), look::selectedPath);
        drawing.addRegion({Circle{radius, vehicle->states.back().pose.position}}, look::handle);
    }
}

void addDragged(Drawing& drawing, const Region& body, Segment move, double radius, bool isRefused)
{
    const Style style = isRefused ? look::refused : look::dragged;
    for (const Shape& shape : body.empty() ? Region{Circle{radius, move.from}} : body) {
        Polyline outline = outlineOf(shape);
        for (Point& point : outline)
            point = point + (move.to - move.from);
        drawing.figures.push_back({std::move(outline), style});
    }
}

} // namespace egoscope

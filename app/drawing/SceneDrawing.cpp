#include "app/drawing/SceneDrawing.h"

#include "app/drawing/Look.h"
#include "app/drawing/Markings.h"
#include "app/drawing/RoadEdges.h"

namespace egoscope {
namespace {

void addRoad(Drawing& drawing, const LaneletGraph& graph)
{
    const auto styleOf = [](const Lanelet& lanelet) {
        if (lanelet.isForVehicles())
            return look::road;
        return std::ranges::count(lanelet.types, "crosswalk") > 0 ? look::crosswalk : look::sidewalk;
    };
    for (const Style& layer : {look::sidewalk, look::road, look::crosswalk})
        for (const Lane& lane : graph.lanes())
            if (styleOf(*lane.lanelet) == layer)
                drawing.figures.push_back({lane.polygon.vertices(), layer});
    for (Polyline& edge : roadEdges(graph))
        drawing.addLine(std::move(edge), look::roadEdge);
    addMarkings(drawing, graph);
}

/// A label would hide a small goal, and the bounds of a long one may lie far from it.
Polyline labelSubject(const Region& goal)
{
    constexpr double smallGoal = 12;
    const Bounds bounds = boundsOf(goal);
    return norm(bounds.size()) < smallGoal ? pointsOf(goal) : Polyline{nearestPoint(goal, bounds.centre())};
}

void addGoals(Drawing& drawing, const Scenario& scenario)
{
    for (const PlanningProblem& problem : scenario.problems) {
        const std::string text = scenario.problems.size() > 1 ? "goal " + std::to_string(problem.id) : "goal";
        for (const GoalState& goal : problem.goals) {
            if (goal.region.empty())
                continue;
            drawing.addRegion(goal.region, look::goal);
            drawing.labels.push_back({text, labelSubject(goal.region), look::goalLabel, true});
        }
    }
}

void addFixedObstacles(Drawing& drawing, const Scenario& scenario, Style layer)
{
    for (const Obstacle& obstacle : scenario.obstacles)
        if (obstacle.isFixed() && look::bodyOf(obstacle) == layer)
            drawing.addRegion(obstacle.regionAt(0), layer);
}

} // namespace

Drawing drawScene(const Scenario& scenario)
{
    Drawing drawing;
    addFixedObstacles(drawing, scenario, look::scenery);
    addRoad(drawing, LaneletGraph(scenario));
    addGoals(drawing, scenario);
    addFixedObstacles(drawing, scenario, look::fixedObstacle);
    return drawing;
}

} // namespace egoscope

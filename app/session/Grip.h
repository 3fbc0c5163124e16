#pragma once

#include "app/drawing/Stage.h"
#include "app/edit/Operation.h"
#include "app/sketch/Sketch.h"

/// The operations that pointing at the map stands for.
namespace egoscope {

/// Something that can be dragged.
struct Grip {
    Operation operation; ///< With no point yet.
    Point anchor;        ///< The point that the operation puts elsewhere.
    Region body;         ///< What goes with it; empty for a reroute.
    std::optional<Subject> subject;
    std::optional<RoadHandle> handle; ///< Of a drawn road, which is then what changes, with no operation.
};

/// Of a handle within twice `reach` metres of a point.
[[nodiscard]] std::optional<Grip> gripOfRoad(const Sketch& sketch, Point point, double reach);

/// The obstacle on top at a point or within `reach` metres of it, scenery aside.
[[nodiscard]] std::optional<Subject> obstacleAt(const Replay& replay, TimeStep step, Point point, double reach);

/// The handle of the selected vehicle's path, or else an ego's start, an obstacle or a goal. A vehicle is shifted,
/// unless `reroutes`.
[[nodiscard]] std::optional<Grip> gripAt(const Stage& stage, TimeStep step, Point point, double reach, bool reroutes);

/// With the obstacle as its subject, and the step as its time if it takes one and the obstacle moves then.
[[nodiscard]] Operation operationOn(const Obstacle& obstacle, Verb verb, const Replay& replay, TimeStep step);

/// It names the problem only where there are several.
[[nodiscard]] Operation operationOn(const PlanningProblem& problem, Verb verb, const Scenario& scenario);

/// With a point, to the centimetre.
[[nodiscard]] Operation placed(Operation operation, Point point);

} // namespace egoscope

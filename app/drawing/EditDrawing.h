#pragma once

#include "app/drawing/Stage.h"

/// What the map shows of editing.
namespace egoscope {

/// The body of an ego of the usual type at its initial state.
[[nodiscard]] Rectangle startOf(const PlanningProblem& problem);

/// Null unless the selection is an obstacle that drives.
[[nodiscard]] const Obstacle* selectedVehicle(const Stage& stage);

/// The obstacles with their paths, the starts and the goals of `scenario` that `other` lacks or has otherwise.
void addChanges(Drawing& drawing, const Scenario& scenario, const Scenario& other, TimeStep step, const Style& style);

/// `drawScene`, with everyone where they first are and the paths that they take.
[[nodiscard]] Drawing drawOverview(const Scenario& scenario, const Polyline& egoPath = {});

/// Each ego's start, and the selected vehicle's path with a handle of `radius` metres at its end.
void addHandles(Drawing& drawing, const Stage& stage, double radius);

/// A body that has been dragged from one point to another, or with no body a handle.
void addDragged(Drawing& drawing, const Region& body, Segment move, double radius, bool isRefused);

} // namespace egoscope

#pragma once

#include "planner/lattice/Aim.h"
#include "planner/lattice/PathTimeGraph.h"

namespace egoscope::lattice {

/// One way to go about a problem: a corridor, and the start, the goals and the obstacles as seen from it. The task and
/// the forecast must outlive it.
struct Approach {
    Approach(const PlanningTask& planningTask, const Forecast& obstacles, Corridor road);
    Approach(const Approach&) = delete;
    Approach& operator=(const Approach&) = delete;

    [[nodiscard]] const Vehicle& vehicle() const { return task.dynamics.vehicle(); }

    /// Whether the line itself keeps to the road as far as a target. It needs a start.
    [[nodiscard]] bool isDrivable() const;

    /// Of a state near `station`, with no acceleration. None when it faces across or against the line.
    [[nodiscard]] std::optional<FrenetState> locate(const VehicleState& state, double station) const;

    const PlanningTask& task;
    const Forecast& forecast;
    Clock clock;
    Corridor corridor;
    double initialSteeringAngle; ///< That of the initial yaw rate if the problem gives one, or else of the line's bend.
    std::optional<FrenetState> start;
    Aim aim;
    PathTimeGraph graph;
};

[[nodiscard]] AxleState axleOf(const Vehicle& vehicle, const VehicleState& state);

} // namespace egoscope::lattice

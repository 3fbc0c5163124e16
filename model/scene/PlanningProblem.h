#pragma once

#include "model/geometry/Shape.h"
#include "model/scene/Ranges.h"

#include <optional>

namespace egoscope {

struct InitialState {
    TimeStep step = 0;
    Pose pose; ///< Of the vehicle's centre.
    double speed = 0;
    double yawRate = 0;
    double slipAngle = 0;
    std::optional<double> acceleration;

    bool operator==(const InitialState&) const = default;
};

/// Conditions that must all hold at one step. Ends and edges count, and an absent condition always holds.
struct GoalState {
    StepRange steps;
    Region region;            ///< Its shapes and the polygons of its lanelets. Empty means anywhere.
    std::vector<Id> lanelets; ///< The lanelets that it names.
    std::optional<Interval> heading;
    std::optional<Interval> speed;

    /// Every condition but the step.
    [[nodiscard]] bool accepts(Pose pose, double speedThere) const;

    bool operator==(const GoalState&) const = default;
};

struct PlanningProblem {
    Id id = 0;
    InitialState initial;
    std::vector<GoalState> goals; ///< Any one of them will do.

    [[nodiscard]] bool isGoal(TimeStep step, Pose pose, double speed) const;

    /// The step at which the last goal closes; the initial step when there is none.
    [[nodiscard]] TimeStep deadline() const;

    bool operator==(const PlanningProblem&) const = default;
};

} // namespace egoscope

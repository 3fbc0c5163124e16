#pragma once

#include "planner/lattice/Approach.h"

namespace egoscope::lattice {

/// In m/s. A goal whose speeds span less is met within this much by the curves, and exactly by tracking them.
constexpr double narrowSpeeds = 0.01;

struct Rejection {
    Fault fault = Fault::Goal;
    TimeStep step = 0; ///< The first that fails; the first of all for a bound that is tested over the whole curve.
    const Obstacle* obstacle = nullptr;
};

/// A pair of curves to be validated.
struct Trial {
    Pieces along;
    Pieces across;
    StepRange steps; ///< The state at the first is taken as given.
    const Limits& limits;
    std::optional<TimeStep> goalStep; ///< When it is known already.
    bool mayRunRed = true;
};

struct Outcome {
    std::optional<Rejection> rejection;
    std::optional<TimeStep> goalStep; ///< Even a rejected pair may have reached a goal first.
    bool runsRed = false;
};

/// Tests the longitudinal limits and the offset's acceleration in continuous time. At each step it tests the KS model's
/// limits, the whole lateral acceleration, the road's edge, the obstacles, the lights and the goal. It looks no further
/// than `safeSeconds` past the goal.
[[nodiscard]] Outcome validate(Approach& approach, const Trial& trial);

/// What the vehicle, grown by `margin`, touches at a step.
[[nodiscard]] std::optional<Rejection> contactAt(Approach& approach, const AxleState& axle, double station,
                                                 TimeStep step, std::optional<TimeStep> goalStep, double margin);

} // namespace egoscope::lattice

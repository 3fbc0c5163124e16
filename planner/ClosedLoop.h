#pragma once

#include "model/run/Solution.h"
#include "model/run/Trace.h"
#include "planner/Planner.h"
#include "planner/Progress.h"

namespace egoscope {

/// No run is longer, however late its goal closes.
constexpr TimeStep maxRunSteps = 10'000;

/// What a planner did. Whether that is a success is for the checker to say.
struct PlannedRun {
    Solution solution;
    Trace trace; ///< With a track for each trajectory, and no solution fingerprint yet.
};

/// Drives each planning problem in turn in the KS model: plan, drive one step, plan again. A run ends when the last
/// goal closes, when the planner gives up, or once the ego has reached a goal and would leave it or has stayed for 20
/// s.
[[nodiscard]] PlannedRun runPlanner(const Scenario& scenario, const BundledPlanner& planner, VehicleType vehicle,
                                    const Progress& progress = {});

} // namespace egoscope

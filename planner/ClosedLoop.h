#pragma once

#include "model/run/Solution.h"
#include "model/run/Trace.h"
#include "planner/Planner.h"
#include "planner/Progress.h"

namespace egoscope {

struct CycleRecord {
    double milliseconds = 0;
    int candidatesCosted = 0;
    bool hasOptimisedLaterally = false;
    bool isFallback = false;
};

/// The work that a run took.
struct PlanningEffort {
    double setupMilliseconds = 0;    ///< All of the time outside `cycles`.
    std::vector<CycleRecord> cycles; ///< One for each step driven, and one for giving up on the way.
};

/// No run records more, so that its trace stays small enough to open.
constexpr std::size_t maxRecordedCandidates = 100'000;

/// What a planner did. Whether that is a success is for the checker to say.
struct PlannedRun {
    Solution solution;
    Trace trace; ///< With a track for each trajectory, and no solution fingerprint yet.
    PlanningEffort effort;
    std::size_t candidatesOffered = 0;     ///< For recording. Those of the cycles beyond the limit are left out.
    std::vector<Obstacle> playedObstacles; ///< With reactive traffic, the scenario's as they moved in this run.
};

/// Drives each planning problem in turn in the KS model: plan, drive one step, plan again. The egos before it are
/// obstacles to each. A run ends when the last goal closes, when the planner ends it, or once the ego has reached a
/// goal and would leave it or has stayed for `longestStayInGoal`. Reactive traffic with several problems throws
/// `InputError`.
[[nodiscard]] PlannedRun runPlanner(const Scenario& scenario, const BundledPlanner& planner,
                                    const PlannerSettings& settings = {}, const Progress& progress = {});

/// The rest of a run in recorded traffic, whose first states are given. They must be KS states of the settings'
/// vehicle, a step apart.
[[nodiscard]] Trajectory continueRun(const Scenario& scenario, Trajectory beginning, const BundledPlanner& planner,
                                     const PlannerSettings& settings);

} // namespace egoscope

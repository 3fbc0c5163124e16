#pragma once

#include "checker/ObstacleTable.h"
#include "model/road/LaneletGraph.h"
#include "model/vehicle/Dynamics.h"

#include <memory>

namespace egoscope {

/// One planning problem and the world around it. All of it outlives the planner.
struct PlanningTask {
    const Scenario& scenario;
    const PlanningProblem& problem;
    Dynamics dynamics;
    const LaneletGraph& lanes;
    const ObstacleTable& obstacles;
};

/// Made for one task, and asked once a step.
class Planner {
public:
    virtual ~Planner() = default;

    /// The states that the ego should pass through, a step apart, starting with `now`. The next one is driven, so each
    /// must come from `Dynamics::advance`. Fewer than two states end the run.
    [[nodiscard]] virtual std::vector<VehicleState> plan(const VehicleState& now) = 0;
};

struct BundledPlanner {
    std::string_view name;
    std::string_view summary;
    std::unique_ptr<Planner> (*create)(const PlanningTask&);
};

/// The default comes first.
[[nodiscard]] std::span<const BundledPlanner> bundledPlanners();

/// Throws an `InputError` that lists the names when there is no such planner.
[[nodiscard]] const BundledPlanner& findPlanner(std::string_view name);

} // namespace egoscope

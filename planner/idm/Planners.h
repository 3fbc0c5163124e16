#pragma once

#include "planner/Planner.h"

namespace egoscope {

/// Follows the lane toward the goal with IDM behind the nearest obstacle in it, which it expects to keep its speed.
/// It wants its initial speed, but slows for bends and paces itself to be in the goal when that opens.
[[nodiscard]] std::unique_ptr<Planner> createIdmPlanner(const PlanningTask& task);

/// Follows the lane toward the goal at its initial speed, and sees no obstacle.
[[nodiscard]] std::unique_ptr<Planner> createNaivePlanner(const PlanningTask& task);

} // namespace egoscope

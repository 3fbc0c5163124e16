#pragma once

#include "planner/Planner.h"

namespace egoscope {

/// Apollo's lattice planner, guided by a search to the goal. See docs/lattice.md.
[[nodiscard]] std::unique_ptr<Planner> createLatticePlanner(const PlanningTask& task);

} // namespace egoscope

#pragma once

#include "app/runner/OutsidePlanner.h"
#include "planner/Planner.h"

namespace egoscope {

/// A planner with its settings.
struct PlannerChoice {
    std::string name;                      ///< One of `bundledPlanners()`, or that of `outside`.
    PlannerSettings settings;              ///< For a bundled one.
    std::optional<OutsidePlanner> outside; ///< It is run as it is: finding and approving it is up to the caller.
};

} // namespace egoscope

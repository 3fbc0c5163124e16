#pragma once

#include "app/PlannerChoice.h"
#include "app/tune/Grades.h"
#include "app/tune/Split.h"

#include <stop_token>

namespace egoscope {

/// At most one of the two grades is present, and neither when the planner left nothing.
struct GradedRun {
    std::optional<Grade> judged;
    std::optional<Grade> claimed; ///< What a planner that left no solution says of itself.
    std::string failure;
};

/// Plans and judges as `planScenario` does, and keeps no file. Throws `Cancelled`, or `InputError` when the planner
/// cannot be started or the scenario has changed.
[[nodiscard]] GradedRun gradeRun(const TuningScenario& scenario, const PlannerChoice& planner,
                                 const std::stop_token& stop);

} // namespace egoscope

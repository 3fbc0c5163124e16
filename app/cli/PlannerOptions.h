#pragma once

#include "planner/Planner.h"

#include <filesystem>

namespace egoscope::cli {

/// The options that `plan` and `batch` share, as they were typed.
struct PlannerOptions {
    std::string name{bundledPlanners().front().name};
    int vehicle = int(VehicleType::Bmw320i);
    std::optional<std::string> prediction;
    std::optional<std::string> preset;
    std::optional<std::string> weightsFile;
    std::vector<std::string> assignments; ///< `name=value`
    int candidates = 0;
};

/// The preset comes first, then the file, then each assignment. Throws `InputError`, also for an option that the
/// planner would ignore.
[[nodiscard]] PlannerSettings settingsOf(const PlannerOptions& options);

} // namespace egoscope::cli

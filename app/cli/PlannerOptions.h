#pragma once

#include "app/PlannerChoice.h"

namespace egoscope::cli {

/// The options that `plan` and `batch` share, as they were typed.
struct PlannerOptions {
    std::string name{bundledPlanners().front().name};
    std::filesystem::path registry; ///< Searched for it before the user's own.
    std::optional<int> vehicle;
    std::optional<std::string> prediction;
    std::optional<std::string> traffic;
    std::optional<std::string> preset;
    std::optional<std::string> weightsFile;
    std::vector<std::string> assignments; ///< `name=value`
    int candidates = 0;

    bool operator==(const PlannerOptions&) const = default;
};

/// The preset comes first, then the file, then each assignment. Throws `InputError`, also for an option that the
/// planner would ignore.
[[nodiscard]] PlannerChoice plannerOf(const PlannerOptions& options);

/// The same for several, each with those of the options that apply to it. An option that applies to none is refused.
[[nodiscard]] std::vector<PlannerChoice> plannersOf(const PlannerOptions& options, std::span<const std::string> names);

} // namespace egoscope::cli

#pragma once

#include "app/YamlFile.h"
#include "app/runner/OutsidePlanner.h"

namespace egoscope {

/// The keys of an entry that hold a path.
constexpr std::array<std::pair<std::string_view, std::filesystem::path OutsidePlanner::*>, 4> registeredPaths{{
    {"folder", &OutsidePlanner::folder},
    {"weights", &OutsidePlanner::weightsFile},
    {"log_dir", &OutsidePlanner::logFolder},
    {"scenario_folder", &OutsidePlanner::scenarioFolder},
}};

/// One entry of a registry, in our keys or PlannerForge's. Relative paths start at the folder of `source`. It looks at
/// no other file, so a planner that is not installed still reads.
[[nodiscard]] OutsidePlanner readRegistration(const YamlFile& yaml, const YamlFile::Entry& entry,
                                              const std::filesystem::path& source);

} // namespace egoscope

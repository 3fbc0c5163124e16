#pragma once

#include "app/runner/OutsidePlanner.h"
#include "model/io/Files.h"

/// The YAML files that register outside planners. Reading one runs nothing. Faults throw a located `InputError`.
namespace egoscope {

constexpr std::string_view registryName = "planners.yaml";

/// The user's own: the only one whose commands run without being named or approved.
[[nodiscard]] std::filesystem::path userRegistryPath();

[[nodiscard]] std::vector<OutsidePlanner> readRegistry(const FileContent& file);

/// None when the file is missing or empty.
[[nodiscard]] std::vector<OutsidePlanner> registeredPlanners(const std::filesystem::path& path);

/// The planner's entry as YAML, with all that decides what it runs and which files it touches.
[[nodiscard]] std::string registrationOf(const OutsidePlanner& planner);

/// As it would be read back from the registry `source`. Throws an `InputError`, with no place, for what would be
/// refused.
[[nodiscard]] OutsidePlanner asRegistered(const OutsidePlanner& planner, const std::filesystem::path& source);

/// Replaces the entry `name`, or adds one if `name` is empty, or removes it if there is no `planner`. The rest of the
/// file stays as it is, and the entry's own comments move up to below its name.
void storePlanner(const std::filesystem::path& path, const std::string& name,
                  const std::optional<OutsidePlanner>& planner);

} // namespace egoscope

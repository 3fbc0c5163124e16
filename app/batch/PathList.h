#pragma once

#include "app/batch/ScenarioList.h"

/// Files that name other files: one a line or between NULs, a table, or the JSON of a search. A relative path starts at
/// the working folder or at the list's; one that is a different file from each is an error. `.xml` may be left out.
namespace egoscope {

/// The path that stands for standard input.
constexpr std::string_view standardInput = "-";

/// All of it. It can be asked for again.
[[nodiscard]] const std::string& readStandardInput();

/// By its name, unless it is a CommonRoad file.
[[nodiscard]] bool isPathList(const std::filesystem::path& path);

/// A table's paths are in its column `scenario`, `path` or `file`, or with no such heading in its first. Throws
/// `InputError` when the list cannot be read.
void forEachListed(const std::filesystem::path& list, const std::function<void(const ListedScenario&)>& visit);

/// The columns `scenario` and `solution` of a table, or with no headings its first two; or those keys of JSON lines.
void forEachPair(const std::filesystem::path& list,
                 const std::function<void(const ListedScenario& scenario, const ListedScenario& solution)>& visit);

} // namespace egoscope

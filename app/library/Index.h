#pragma once

#include "app/library/Profile.h"
#include "planner/Progress.h"

#include <filesystem>

namespace egoscope {

struct IndexEntry {
    std::string path; ///< Relative to the indexed folder.
    Profile profile;
};

struct Index {
    std::vector<IndexEntry> scenarios; ///< By path.
    std::vector<std::string> errors;   ///< A line for each scenario that cannot be read.
    std::size_t filesRead = 0;         ///< Those that the cache did not have as they are now.
};

/// The `.xml` scenarios at any depth, without what is hidden or in a batch. It keeps a cache among the user's, and
/// reads on all cores only what has changed since; with no room for that it reads everything. Throws `InputError`, or
/// `Cancelled` with what it has read so far in the cache.
[[nodiscard]] Index indexFolder(const std::filesystem::path& folder, const Progress& progress = {});

} // namespace egoscope

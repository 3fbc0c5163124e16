#pragma once

#include "app/Platform.h"
#include "app/library/Profile.h"
#include "planner/Progress.h"

#include <filesystem>

namespace egoscope {

struct IndexEntry {
    std::string path; ///< Relative to `folder`.
    Profile profile;
    std::string folder;
    FileVersion version{};

    [[nodiscard]] std::filesystem::path file() const { return std::filesystem::path(folder) / path; }
};

struct Index {
    std::vector<IndexEntry> scenarios; ///< By folder and path.
    std::vector<std::string> errors;   ///< A line for each scenario that cannot be read.
    std::size_t filesRead = 0;         ///< Those that the cache did not have as they are now.

    /// The first error and how many more there are; empty for none.
    [[nodiscard]] std::string errorsText() const;
};

/// The `.xml` scenarios among the files of `walkFolder`. It keeps a cache among the user's, and
/// reads on all cores only what has changed since; with no room for that it reads everything. Throws `InputError`, or
/// `Cancelled` with what it has read so far in the cache.
[[nodiscard]] Index indexFolder(const std::filesystem::path& folder, const Progress& progress = {});

/// One index of several folders, which may lie in each other. A folder that is gone is one of its errors.
[[nodiscard]] Index indexFolders(std::span<const std::filesystem::path> folders, const Progress& progress = {});

/// It differs whenever their index could, and reads no file.
[[nodiscard]] std::size_t stampOfFolders(std::span<const std::filesystem::path> folders);

} // namespace egoscope

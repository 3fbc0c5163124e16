#pragma once

#include "model/io/FileKind.h"

#include <functional>
#include <vector>

namespace egoscope {

struct ListedScenario {
    std::string path;
    std::string error; ///< Why a list's entry names no file, or several.
};

/// Calls `visit` once for each file of a kind that `paths` stand for, in their order and by name within a folder. A
/// path is a file, a list of paths, or a folder that is searched at any depth, without what is hidden, batches, and
/// `output`. A broken `.xml` file counts, so that it shows as an error and does not raise the pass rate by its absence.
/// Throws `InputError` for a path that is missing or yields nothing. Returns a line for each list with entries that
/// were passed over.
std::vector<std::string> forEachFile(FileKind kind, std::span<const std::filesystem::path> paths,
                                     const std::filesystem::path& output,
                                     const std::function<void(const ListedScenario&)>& visit);

[[nodiscard]] std::vector<ListedScenario> listScenarios(std::span<const std::filesystem::path> paths,
                                                        const std::filesystem::path& output);

} // namespace egoscope

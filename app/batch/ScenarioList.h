#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace egoscope {

struct ListedScenario {
    std::filesystem::path path;
    std::filesystem::path
        folderName; ///< Like no other's in the list, whatever the letter case, and free for it in `output`.
};

/// The files among `paths`, and the `.xml` files below its folders, each once. Within folders it leaves out solutions,
/// whatever is hidden, and all of `output`. Throws `InputError` for a path that is missing or yields nothing.
[[nodiscard]] std::vector<ListedScenario> listScenarios(std::span<const std::filesystem::path> paths,
                                                        const std::filesystem::path& output);

} // namespace egoscope

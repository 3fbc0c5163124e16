#pragma once

#include "model/io/Diagnostic.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace egoscope {

/// Calls `visit` with the relative path of each `.xml` file at any depth, by name within a folder. It leaves out what
/// is hidden, batches, the working folders of outside planners, and `without`, and enters a linked folder once.
/// Returns the folders that cannot be searched.
[[nodiscard]] std::vector<Diagnostic> walkFolder(const std::filesystem::path& folder,
                                                 const std::function<void(const std::string&)>& visit,
                                                 const std::filesystem::path& without = {});

} // namespace egoscope

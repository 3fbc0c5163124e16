#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace egoscope {

struct Demo {
    std::string_view name; ///< As typed on the command line.
    std::string_view title;
};

/// The bundled scenarios. The default comes first.
[[nodiscard]] std::span<const Demo> demos();

/// A writable folder under `root` that holds the demo's scenario and, at first, a run of `naive` that collides. Files
/// that are there already are left as they are. An empty `root` is the user's data folder. Throws `InputError`.
[[nodiscard]] std::filesystem::path prepareDemo(std::string_view name, const std::filesystem::path& root = {});

} // namespace egoscope

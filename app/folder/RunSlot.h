#pragma once

#include "model/scene/Scenario.h"

#include <filesystem>

namespace egoscope {

/// The name under which a run is stored.
struct RunSlot {
    std::filesystem::path solution;    ///< Its other files are named after it.
    std::optional<std::string> notice; ///< Why it is not the name that was asked for.
};

/// The first of `STEM.xml`, `STEM_2.xml` and so on, beside `scenarioPath`, under which writing would replace only a run
/// that egoscope made for this scenario. `hasLog` says that the run comes with a log and other files.
[[nodiscard]] RunSlot findSlot(const Scenario& scenario, const std::filesystem::path& scenarioPath,
                               const std::string& stem, bool hasLog);

/// Deletes a slot's report with its log and other files, if it has one.
void removeReport(const std::filesystem::path& solution);

/// Deletes a slot's solution and its verdict. Another tool's verdict is kept under another name.
void removeSolution(const std::filesystem::path& solution);

/// A link to nothing counts, since writing would follow it.
[[nodiscard]] bool isPresent(const std::filesystem::path& path);

[[nodiscard]] bool hasFingerprint(const std::filesystem::path& path, std::string_view fingerprint);

} // namespace egoscope

#pragma once

#include "app/folder/Report.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// The name under which a run is stored.
struct RunSlot {
    std::filesystem::path solution;    ///< Its other files are named after it.
    std::optional<std::string> notice; ///< Why it is not the name that was asked for.
    std::optional<Report> earlier;     ///< Of the run that is in it.
};

/// The first of `STEM.xml`, `STEM_2.xml` and so on, beside `scenarioPath`, under which writing would replace only a run
/// that egoscope made for this scenario. `hasLog` says that the run comes with a log and other files.
[[nodiscard]] RunSlot findSlot(const Scenario& scenario, const std::filesystem::path& scenarioPath,
                               const std::string& stem, bool hasLog);

/// Deletes what a slot's earlier planner left beside its solution and trace. Files that the user has added stay.
void removeOtherFiles(const RunSlot& slot);

/// Deletes a slot's solution and its verdict. Another tool's verdict is kept under another name.
void removeSolution(const std::filesystem::path& solution);

/// A link to nothing counts, since writing would follow it.
[[nodiscard]] bool isPresent(const std::filesystem::path& path);

[[nodiscard]] bool hasFingerprint(const std::filesystem::path& path, std::string_view fingerprint);

} // namespace egoscope

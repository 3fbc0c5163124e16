#pragma once

#include "tests/support/ScratchFolder.h"

namespace egoscope::test {

/// A demo with its run of `naive`, and the means to change it as a user's planner would.
class DemoFolder {
public:
    explicit DemoFolder(std::string_view name = "cut-in");

    /// The solution that a bundled planner finds, as bytes.
    [[nodiscard]] std::string solutionOf(const std::string& planner) const;

    [[nodiscard]] std::string read(const std::filesystem::path& file) const;
    void writeInPlace(const std::filesystem::path& file, const std::string& bytes) const;
    void writeByRename(const std::filesystem::path& file, const std::string& bytes) const;

    /// Leaves the scenario alone in the folder.
    void removeResults() const;

    ScratchFolder root;
    std::filesystem::path path;
    std::filesystem::path scenario;
    std::filesystem::path solution;
};

/// The line that the command line prints for a target that cannot be opened; empty for one that can.
[[nodiscard]] QString errorOfOpening(const std::filesystem::path& target);

} // namespace egoscope::test

#pragma once

#include <filesystem>
#include <vector>

/// The public scenarios and solutions that `EGOSCOPE_CORPUS` names. They are not part of the repository.
namespace egoscope::test {

/// Empty when the variable is not set; a test then skips itself in `initTestCase`.
[[nodiscard]] std::filesystem::path corpusFolder();

/// The XML files of one of its folders, by name.
[[nodiscard]] std::vector<std::filesystem::path> corpusFiles(const std::string& folder);

} // namespace egoscope::test

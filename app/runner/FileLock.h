#pragma once

#include "planner/Progress.h"

#include <QLockFile>

#include <filesystem>

namespace egoscope {

/// Keeps other threads and processes of egoscope from a file or folder, by a hidden file beside it. One that a killed
/// process left behind does not count.
class FileLock {
public:
    /// Waits for its turn. Throws `Cancelled`, or `InputError` when the lock cannot be written.
    FileLock(const std::filesystem::path& path, const Progress& progress);

private:
    QLockFile m_lock;
};

/// `folder/.name.egoscope-ROLE`, beside what any link leads to.
[[nodiscard]] std::filesystem::path hiddenBeside(const std::filesystem::path& path, std::string_view role);

} // namespace egoscope

#pragma once

#include "app/runner/FileLock.h"
#include "model/io/Files.h"
#include "model/run/Trace.h"

namespace egoscope {

/// PlannerForge's planners read their weights from a fixed place, so the user's own file is changed for the length of a
/// run. The original waits on disk beside it, and whoever comes next puts it back if this process could not.
class WeightsLoan {
public:
    /// Waits for any other loan of the file. Throws `InputError` or `Cancelled`.
    WeightsLoan(const std::filesystem::path& path, const NamedValues& changes, const Progress& progress);
    WeightsLoan(const WeightsLoan&) = delete;
    WeightsLoan& operator=(const WeightsLoan&) = delete;
    ~WeightsLoan();

    /// Puts the original back. A file that someone has edited meanwhile stays, and the line that is returned then says
    /// where the original is. Throws `InputError`.
    std::optional<std::string> end();

private:
    std::filesystem::path m_path;
    FileLock m_lock;
    std::optional<std::string> m_notice;
};

/// A weights file as its owner wrote it, even while it is on loan.
[[nodiscard]] FileContent readOwnWeights(const std::filesystem::path& path);

} // namespace egoscope

#pragma once

#include "app/batch/Comparison.h"
#include "app/cli/Commands.h"

namespace egoscope::cli {

/// What `batch` and `merge` do with a finished batch: print its result, and apply the gates.
class BatchEnding {
public:
    /// Throws `InputError` for a bad gate, before any work is done.
    BatchEnding(const Gates& gates, std::filesystem::path folder);

    [[nodiscard]] ExitCode finish(bool asJson) const;

private:
    /// A line for each gate that fails, and for each scenario that fails the baseline.
    [[nodiscard]] std::vector<std::string> breaches(const BatchRecord& record,
                                                    std::span<const Summary> summaries) const;

    std::filesystem::path m_folder;
    double m_leastRate = 0;
    std::optional<StoredBatch> m_baseline;
};

} // namespace egoscope::cli

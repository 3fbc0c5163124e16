#pragma once

#include "app/batch/BatchRecord.h"
#include "app/batch/BatchRow.h"
#include "app/folder/Run.h"

namespace egoscope {

/// A batch as it lay on disk at one moment.
struct StoredBatch {
    std::filesystem::path folder;
    BatchRecord record;
    std::vector<BatchRow> rows;
    bool isFinished = true; ///< If not, the rows are those that are done so far.

    /// What opens a row's run, or its scenario if it has none.
    [[nodiscard]] OpenRequest requestFor(const BatchRow& row) const;
};

/// Throws `InputError`.
[[nodiscard]] StoredBatch readBatch(const std::filesystem::path& folder);

/// Makes the folder this batch's, unless it is already. Throws `InputError`, having changed nothing, if it holds a
/// batch with other settings, or files that the batch would replace.
void claimBatchFolder(const std::filesystem::path& folder, const BatchRecord& record);

} // namespace egoscope

#pragma once

#include "app/batch/Batch.h"
#include "app/batch/RowFile.h"

#include <mutex>
#include <unordered_map>

namespace egoscope {

/// A shard's rows in the order in which they were done. It exists from the shard's start until its end.
[[nodiscard]] std::filesystem::path journalPathOf(const std::filesystem::path& batch, Shard shard);

/// A finished shard's rows in the order of its jobs, after one whose key is a fingerprint of the whole batch, and whose
/// base is the working folder.
[[nodiscard]] std::filesystem::path shardPathOf(const std::filesystem::path& batch, Shard shard);

/// Until the shard has run again. Its rows stay. Throws `WriteError`.
void markUnfinished(const std::filesystem::path& batch, Shard shard);

/// The files of all shards, by name.
[[nodiscard]] std::vector<std::filesystem::path> shardFilesOf(const std::filesystem::path& batch);

/// Every row that a batch's folder has, by key. A row is on disk once it has been added, so a kill loses none. Safe on
/// any thread.
class Journal {
public:
    /// Where a row is.
    struct Place {
        std::size_t file = 0;
        std::int64_t offset = 0;
    };

    /// Throws `InputError` if another process is at this shard, and `WriteError`.
    Journal(const std::filesystem::path& batch, Shard shard);

    [[nodiscard]] std::optional<Place> find(const std::string& key) const;
    [[nodiscard]] BatchRow at(Place place);
    Place add(const BatchRow& row);

    /// Once the shard's file has been written.
    void remove() { m_file.remove(); }

private:
    std::mutex m_guard;
    QFile m_file;
    std::vector<RowReader> m_readers; ///< The last reads `m_file`.
    std::unordered_map<std::size_t, Place> m_earlier;
};

} // namespace egoscope

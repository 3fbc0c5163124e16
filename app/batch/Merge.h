#pragma once

#include <filesystem>
#include <span>
#include <vector>

/// All return notices, and throw `InputError`.
namespace egoscope {

/// Before `sources`, which are files of rows, are replaced: if they have results whose keys' hashes are not among
/// `keys`, it keeps those as a batch in `earlier/`, and finished tables whole.
[[nodiscard]] std::vector<std::string> keepEarlier(const std::filesystem::path& batch,
                                                   std::span<const std::filesystem::path> sources,
                                                   std::vector<std::size_t> keys);

/// Writes a batch's tables from its `count` shards. Tables that have results which these lack are first copied to
/// `earlier/`. The error names every shard that is missing, and no table has then changed.
[[nodiscard]] std::vector<std::string> joinShards(const std::filesystem::path& batch, std::size_t count);

/// Copies the finished shards of `sources`, with their runs, into `batch` unless they are there, and joins them.
[[nodiscard]] std::vector<std::string> mergeBatch(std::span<const std::filesystem::path> sources,
                                                  const std::filesystem::path& batch);

} // namespace egoscope

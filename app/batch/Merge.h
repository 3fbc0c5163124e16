#pragma once

#include <filesystem>
#include <span>
#include <vector>

/// Both return notices, and throw `InputError`.
namespace egoscope {

/// Writes a batch's tables from its `count` shards. Tables that have results which these lack are first copied to
/// `earlier/`. The error names every shard that is missing, and no table has then changed.
[[nodiscard]] std::vector<std::string> joinShards(const std::filesystem::path& batch, std::size_t count);

/// Copies the finished shards of `sources`, with their runs, into `batch` unless they are there, and joins them.
[[nodiscard]] std::vector<std::string> mergeBatch(std::span<const std::filesystem::path> sources,
                                                  const std::filesystem::path& batch);

} // namespace egoscope

#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

/// The names in a batch's folder, beside those of its runs.
namespace egoscope {

constexpr std::string_view batchRecordName = "batch.json";
constexpr std::string_view batchRowsName = "results.jsonl";
constexpr std::string_view batchTableName = "results.csv";
constexpr std::string_view batchJUnitName = "junit.xml";
constexpr std::string_view batchReportName = "report.html";
constexpr std::string_view batchShardsName = "shards";
constexpr std::string_view batchSlurmName = "slurm";
constexpr std::string_view batchEarlierName = "earlier";

constexpr std::array batchOwnNames{batchRecordName, batchRowsName,   batchTableName, batchJUnitName,
                                   batchReportName, batchShardsName, batchSlurmName, batchEarlierName};

/// It is there from the start of any shard until the tables have been written.
constexpr std::string_view batchUnfinishedName = "shards/unfinished";

/// In the folder of a run that fails.
constexpr std::string_view failurePictureName = "failure.svg";

/// In the folder of every run. It holds the key of its row.
constexpr std::string_view taskKeyName = ".egoscope-key";

[[nodiscard]] inline bool isBatch(const std::filesystem::path& folder)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(folder / batchRecordName, ignored);
}

/// The folder of the batch that a path is, or is one of the tables of.
[[nodiscard]] inline std::optional<std::filesystem::path> batchOf(const std::filesystem::path& path)
{
    const bool isOwn = std::ranges::count(batchOwnNames, path.filename().native()) > 0 && !isBatch(path);
    const std::filesystem::path folder = !isOwn ? path : path.has_parent_path() ? path.parent_path() : ".";
    return isBatch(folder) ? std::optional(folder) : std::nullopt;
}

} // namespace egoscope

#include "app/batch/Merge.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Journal.h"
#include "app/batch/StoredBatch.h"
#include "app/batch/Tables.h"
#include "app/folder/RunSlot.h"
#include "model/io/Fingerprint.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

Shard shardOf(const fs::path& file)
{
    const QStringList numbers = toQString(file.stem()).split("-of-");
    return {numbers.front().toULong(), std::clamp<std::size_t>(numbers.back().toULong(), 1, Shard::most)};
}

bool isFinished(const fs::path& batch, Shard shard)
{
    return isPresent(shardPathOf(batch, shard)) && !isPresent(journalPathOf(batch, shard));
}

/// Each is at its first row.
std::vector<RowReader> openShards(const fs::path& batch, std::size_t count, const BatchRecord& record)
{
    std::vector<std::size_t> lost;
    std::vector<RowReader> readers;
    std::map<std::size_t, std::string> lists;
    std::pair newest{fs::file_time_type::min(), std::string()};
    for (std::size_t index = 1; index <= count; ++index) {
        if (!isFinished(batch, {index, count}))
            continue;
        const fs::path path = shardPathOf(batch, {index, count});
        lists[index] = readers.emplace_back(path).next().value_or(BatchRow()).key;
        newest = std::max(newest, std::pair(fs::last_write_time(path), lists[index]));
    }
    for (std::size_t index = 1; index <= count; ++index)
        if (!lists.contains(index) || lists[index] != newest.second)
            lost.push_back(index);
    if (lost.empty())
        return readers;
    throw InputError({batch, 0,
                      fmt::format("shard {}/{} is missing, unfinished, or for other inputs than the newest",
                                  fmt::join(lost, fmt::format("/{}, ", count)), count),
                      fmt::format("run {} --shard {}/{}{}, and merge again", record.command, lost.front(), count,
                                  lost.size() > 1 ? " and likewise the others" : "")});
}

bool isOutdated(const BatchRow& row, const std::vector<std::size_t>& sortedKeys)
{
    return !row.isError() && !std::ranges::binary_search(sortedKeys, std::hash<std::string>()(row.key));
}

/// Where a shard's inputs can be reached from here, they must still be those that it ran on.
void refuseOutdated(const fs::path& batch, Shard shard)
{
    RowReader rows(shardPathOf(batch, shard));
    const fs::path base = rows.next().value_or(BatchRow()).base;
    const auto check = [&](const fs::path& path, const std::string& fingerprint) {
        std::string now = fingerprint;
        errorOf([&] { now = fingerprintOf(readFile(path).bytes); });
        if (now != fingerprint && !fingerprint.empty())
            throw InputError({path, 0, fmt::format("has changed since shard {}/{} ran", shard.index, shard.count),
                              "run that shard again"});
    };
    while (const std::optional<BatchRow> row = rows.next()) {
        check(base / row->scenario, row->scenarioFingerprint);
        if (!row->base.empty())
            check(base / row->solution, row->solutionFingerprint);
    }
}

void copyShard(const fs::path& source, Shard shard, const fs::path& batch)
{
    forEachRow(shardPathOf(source, shard), [&](const BatchRow& row) {
        const fs::path run = fs::path(row.folder).lexically_normal();
        if (row.isError() || run.empty() || run.is_absolute() || *run.begin() == "..")
            return;
        const fs::path key = run / taskKeyName;
        if (isPresent(batch / run) && (!isPresent(batch / key) || readFile(batch / key).bytes != row.key))
            throw InputError({batch / run, 0, "holds another run, and would be replaced", "merge into a new folder"});
        writeFile({batch / key, row.key});
        fs::copy(source / run, batch / run,
                 fs::copy_options::recursive | fs::copy_options::overwrite_existing | fs::copy_options::skip_symlinks);
    });
    writeFile({shardPathOf(batch, shard), readFile(shardPathOf(source, shard)).bytes});
    fs::remove(journalPathOf(batch, shard));
}

} // namespace

std::vector<std::string> keepEarlier(const fs::path& batch, std::span<const fs::path> sources,
                                     std::vector<std::size_t> keys)
{
    std::ranges::sort(keys);
    std::size_t outdated = 0;
    for (const fs::path& source : sources)
        if (isPresent(source))
            forEachRow(source, [&](const BatchRow& row) { outdated += isOutdated(row, keys); });
    if (outdated == 0)
        return {};
    fs::path folder;
    for (int number = 1; folder.empty() || !fs::create_directories(folder); ++number)
        folder = batch / batchEarlierName / std::to_string(number);
    if (sources.front() == batch / batchRowsName) {
        for (const std::string_view name : {batchRowsName, batchTableName, batchJUnitName, batchReportName})
            if (isPresent(batch / name))
                fs::copy_file(batch / name, folder / name);
    } else {
        LongFile rows(folder / batchRowsName);
        for (const fs::path& source : sources)
            if (isPresent(source))
                forEachRow(source, [&](const BatchRow& row) { rows << (isOutdated(row, keys) ? lineOf(row) : ""); });
        rows.finish();
    }
    BatchRecord record = readBatchRecord(batch);
    record.runs = "../..";
    writeFile({folder / batchRecordName, writeBatchRecord(record)});
    return {oneLine(fmt::format("the inputs of {} earlier result{} changed or are not listed; that batch is kept as {}",
                                outdated, outdated == 1 ? "" : "s", folder.string()))};
}

std::vector<std::string> joinShards(const fs::path& batch, std::size_t count)
{
    const BatchRecord record = readBatchRecord(batch);
    std::vector<RowReader> shards = openShards(batch, count, record);
    LongFile rows(batch / batchRowsName);
    std::vector<std::size_t> keys;
    while (const std::optional<BatchRow> row = shards[keys.size() / record.planners.size() % count].next()) {
        rows << lineOf(*row);
        keys.push_back(std::hash<std::string>()(row->key));
    }
    for (std::size_t i = 0; i < count; ++i)
        if (shards[i].next())
            throw InputError({batch / batchShardsName, 0, "a shard has lost rows", "run the shards again"});
    std::vector<std::string> notices = keepEarlier(batch, std::array{batch / batchRowsName}, std::move(keys));
    rows.finish();
    writeTables(batch, record);
    fs::remove(batch / batchUnfinishedName);
    return notices;
}

std::vector<std::string> mergeBatch(std::span<const fs::path> sources, const fs::path& batch)
{
    std::pair newest{fs::file_time_type::min(), std::size_t(0)};
    for (const fs::path& source : sources) {
        if (const std::vector<std::string> differences =
                differencesOf(readBatchRecord(sources.front()), readBatchRecord(source));
            !differences.empty())
            throw InputError({source, 0, "is a batch with other settings (" + differences.front() + ")",
                              "merge only the shards of one batch"});
        for (const fs::path& file : shardFilesOf(source))
            newest = std::max(newest, std::pair(fs::last_write_time(file), shardOf(file).count));
    }
    const std::size_t count = newest.second;
    if (count == 0)
        throw InputError({sources.front(), 0, "has no shards to merge", "run them with batch --shard I/N"});

    claimBatchFolder(batch, readBatchRecord(sources.front()));
    for (Shard shard{1, count}; shard.index <= count; ++shard.index) {
        std::vector<fs::path> holders;
        std::ranges::copy_if(sources, std::back_inserter(holders), [&](const fs::path& source) {
            return !fs::equivalent(source, batch) && isFinished(source, shard);
        });
        if (holders.size() > 1)
            throw InputError({holders[1], 0,
                              fmt::format("has shard {}/{}, as {} does", shard.index, count, holders[0].string()),
                              "name only one of them"});
        if (!holders.empty())
            copyShard(holders.front(), shard, batch);
        if (isFinished(batch, shard))
            refuseOutdated(batch, shard);
    }
    return joinShards(batch, count);
}

} // namespace egoscope

#include "app/batch/StoredBatch.h"

#include "app/PlanScenario.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Journal.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

OpenRequest StoredBatch::requestFor(const BatchRow& row) const
{
    if (!row.base.empty())
        return {fs::path(row.base) / row.scenario, fs::path(row.base) / row.solution};
    const fs::path run = (folder / record.runs / row.folder).lexically_normal();
    if (row.isError() || !isPresent(run / fs::path(row.scenario).filename()))
        return {row.solution.empty() ? fs::path(row.scenario) : run / row.solution};
    return {row.solution.empty() ? reportPathOf(run / (PlanRequest().stem + ".xml")) : run / row.solution};
}

StoredBatch readBatch(const fs::path& folder)
{
    StoredBatch batch{folder,
                      readBatchRecord(folder),
                      {},
                      isPresent(folder / batchRowsName) && !isPresent(folder / batchUnfinishedName)};
    if (batch.isFinished) {
        forEachRow(folder / batchRowsName, [&](BatchRow& row) { batch.rows.push_back(std::move(row)); });
        return batch;
    }
    std::unordered_map<std::string, std::size_t> indices;
    std::vector<fs::path> files = shardFilesOf(folder);
    std::ranges::stable_partition(files, [](const fs::path& path) { return path.extension() != ".journal"; });
    if (isPresent(folder / batchRowsName))
        files.insert(files.begin(), folder / batchRowsName);
    for (const fs::path& path : files) // Later ones outdate earlier ones.
        forEachRow(path, [&](BatchRow& row) {
            if (row.planner.empty()) // A shard's heading.
                return;
            const auto [place, isNew] =
                indices.try_emplace(row.planner + '\n' + row.scenario + '\n' + row.solution, batch.rows.size());
            (isNew ? batch.rows.emplace_back() : batch.rows[place->second]) = std::move(row);
        });
    return batch;
}

void claimBatchFolder(const fs::path& folder, const BatchRecord& record)
{
    // The record is looked for last, since another shard may be claiming the folder too.
    const auto* own =
        std::ranges::find_if(batchOwnNames, [&](std::string_view name) { return isPresent(folder / name); });
    if (isBatch(folder)) {
        const BatchRecord earlier = readBatchRecord(folder);
        if (earlier.runs != record.runs)
            throw InputError({folder, 0, "is the copy of an earlier batch", "choose another folder"});
        if (earlier.fingerprint() == record.fingerprint())
            return;
        std::vector<std::string> differences = differencesOf(earlier, record);
        differences.resize(std::min<std::size_t>(differences.size(), 3));
        throw InputError({folder, 0,
                          fmt::format("holds a batch with other settings ({})", fmt::join(differences, "; ")),
                          "choose another folder, and then compare the two"});
    }
    if (own != batchOwnNames.end())
        throw InputError(
            {folder / *own, 0, "is not part of an egoscope batch, and would be replaced", "choose another folder"});
    writeFile({folder / batchRecordName, writeBatchRecord(record)});
}

} // namespace egoscope

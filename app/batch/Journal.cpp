#include "app/batch/Journal.h"

#include "app/Platform.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "model/io/Files.h"

#include <QDir>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

fs::path journalPathOf(const fs::path& batch, Shard shard)
{
    return shardPathOf(batch, shard).replace_extension(".journal");
}

fs::path shardPathOf(const fs::path& batch, Shard shard)
{
    return batch / batchShardsName / fmt::format("{}-of-{}.jsonl", shard.index, shard.count);
}

void markUnfinished(const fs::path& batch, Shard shard)
{
    writeFile({batch / batchUnfinishedName});
    if (std::error_code ignored; !fs::exists(journalPathOf(batch, shard), ignored))
        writeFile({journalPathOf(batch, shard)});
}

std::vector<fs::path> shardFilesOf(const fs::path& batch)
{
    std::vector<fs::path> files;
    for (const QString& name : QDir(toQString(batch / batchShardsName)).entryList({"*-of-*.journal", "*-of-*.jsonl"}))
        files.push_back(batch / batchShardsName / toPath(name));
    return files;
}

Journal::Journal(const fs::path& batch, Shard shard) : m_file(toQString(journalPathOf(batch, shard)))
{
    const fs::path path = journalPathOf(batch, shard);
    std::error_code ignored;
    fs::create_directory(path.parent_path(), ignored);
    if (!m_file.open(QFile::Append | QFile::Unbuffered))
        throw WriteError(path, m_file.errorString().toStdString());
    if (!tryToLock(m_file.handle()))
        throw InputError({batch, 0, "another egoscope is running this batch", "wait for it, or choose another folder"});

    writeFile({batch / batchUnfinishedName});

    // Later files outdate earlier ones. Other shards are read only for rows that were split up in another way.
    std::vector<fs::path> sources;
    for (const fs::directory_entry& earlier : fs::directory_iterator(batch / batchEarlierName, ignored))
        sources.push_back(earlier.path() / batchRowsName);
    sources.push_back(batch / batchRowsName);
    std::ranges::copy_if(shardFilesOf(batch), std::back_inserter(sources), [&](const fs::path& other) {
        return other == shardPathOf(batch, shard) ||
               !other.stem().native().ends_with(fmt::format("-of-{}", shard.count));
    });
    std::erase_if(sources, [&](const fs::path& source) { return !fs::exists(source, ignored); });
    sources.push_back(path);
    for (const fs::path& source : sources) {
        RowReader& reader = m_readers.emplace_back(source);
        for (Place place{m_readers.size() - 1}; const std::optional<BatchRow> row = reader.next();
             place.offset = reader.offset())
            if (!row->isError())
                m_earlier[std::hash<std::string>()(row->key)] = place;
    }
    m_file.resize(m_readers.back().offset());
}

std::optional<Journal::Place> Journal::find(const std::string& key) const
{
    const auto found = m_earlier.find(std::hash<std::string>()(key));
    return found == m_earlier.end() ? std::nullopt : std::optional(found->second);
}

BatchRow Journal::at(Place place)
{
    const std::scoped_lock lock(m_guard);
    m_readers[place.file].seek(place.offset);
    return m_readers[place.file].next().value();
}

Journal::Place Journal::add(const BatchRow& row)
{
    const std::string line = lineOf(row);
    const std::scoped_lock lock(m_guard);
    const Place place{m_readers.size() - 1, m_file.size()};
    if (m_file.write(line.data(), std::ssize(line)) == std::ssize(line))
        return place;
    const std::string error = m_file.errorString().toStdString();
    m_file.resize(place.offset); // Another thread may yet find room for its row.
    throw WriteError(toPath(m_file.fileName()), error);
}

} // namespace egoscope

#include "app/library/Index.h"

#include "app/DataFolder.h"
#include "app/ErrorOf.h"
#include "app/Parallel.h"
#include "app/QtPaths.h"
#include "app/folder/FolderWalk.h"
#include "model/Version.h"
#include "model/io/FileKind.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioReader.h"

#include <boost/container_hash/hash.hpp>

#include <cstring>
#include <mutex>
#include <unordered_set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// Raise it whenever a profile would come out differently.
constexpr int revision = 2;

/// Any `.xml` file. One that is no scenario has an empty profile, without even the space of `tags`.
struct Record : IndexEntry {
    std::string error;
    bool isCurrent = false;
};

/// Fixed-size members as they lie in memory, and texts up to a NUL. A cache never leaves its machine.
template <typename OneRecord, typename Visit>
void forEachMember(OneRecord& record, Visit visit)
{
    visit(record.path);
    visit(record.version);
    visit(record.error);
    visit(record.profile.id);
    visit(record.profile.tags);
    visit(record.profile.values);
}

class Cache {
public:
    explicit Cache(const fs::path& folder)
        : m_path(cacheFolder() / "index" /
                 fingerprintOf(thisProgram().version + ' ' + std::to_string(revision) + fs::canonical(folder).string())
                     .substr(7, 32))
    {
    }

    /// Fills in those of `records`, sorted by path, that it has in their version. Returns whether it has just those.
    bool recall(std::vector<Record>& records) const
    {
        std::string bytes;
        errorOf([&] { bytes = readFile(m_path).bytes; });
        std::size_t checksum = 0;
        std::string_view rest = bytes;
        if (!take(rest, checksum) || checksum != std::hash<std::string_view>()(rest))
            return false;
        bool isSame = true;
        auto wanted = records.begin();
        for (Record stored; !rest.empty();) {
            forEachMember(stored, [&rest](auto& member) { take(rest, member); });
            wanted = std::find_if(wanted, records.end(),
                                  [&stored](const Record& record) { return record.path >= stored.path; });
            if (wanted == records.end() || wanted->path != stored.path || wanted->version != stored.version) {
                isSame = false;
                continue;
            }
            stored.isCurrent = true;
            *wanted = stored;
        }
        return isSame;
    }

    void store(std::span<const Record> records) const
    {
        std::string body;
        for (const Record& record : records)
            if (record.isCurrent)
                forEachMember(record, [&body](const auto& member) { put(body, member); });
        FileContent file{m_path};
        put(file.bytes, std::hash<std::string_view>()(body));
        file.bytes += body;
        errorOf([&file] { writeFile(file); });
    }

private:
    static void put(std::string& bytes, const std::string& text)
    {
        bytes.append(text.c_str(), std::strlen(text.c_str()) + 1);
    }

    template <typename Value>
    static void put(std::string& bytes, const Value& value)
    {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }

    static bool take(std::string_view& bytes, std::string& text)
    {
        text = bytes.substr(0, bytes.find('\0'));
        bytes.remove_prefix(std::min(bytes.size(), text.size() + 1));
        return true;
    }

    template <typename Value>
    static bool take(std::string_view& bytes, Value& value)
    {
        const bool isWhole = bytes.copy(reinterpret_cast<char*>(&value), sizeof value) == sizeof value;
        bytes.remove_prefix(std::min(bytes.size(), sizeof value));
        return isWhole;
    }

    fs::path m_path;
};

void read(const fs::path& folder, Record& record)
{
    if (const std::optional<FileHead> head = sniffFile(folder / record.path); head && head->kind == FileKind::Scenario)
        record.error = errorOf(
            [&] { record.profile = profileOf(readScenario({record.path, readFile(folder / record.path).bytes})); });
    record.isCurrent = true;
}

} // namespace

std::string Index::errorsText() const
{
    if (errors.size() <= 1)
        return errors.empty() ? "" : errors.front();
    return errors.front() + " (and " + std::to_string(errors.size() - 1) + " more are left out)";
}

Index indexFolder(const fs::path& folder, const Progress& progress)
{
    if (std::error_code ignored; !fs::is_directory(folder, ignored))
        throw InputError({folder, 0, fs::exists(folder, ignored) ? "is not a folder" : "no such folder",
                          "name a folder of scenarios"});
    Index index;
    std::vector<Record> records;
    for (const Diagnostic& fault :
         walkFolder(folder, [&records](const std::string& path) { records.emplace_back().path = path; }))
        index.errors.push_back(fault.text());
    std::ranges::sort(records, {}, &Record::path);

    inParallel(records.size(), 0,
               [&](std::size_t i) { records[i].version = versionOf(folder.native() + '/' + records[i].path); });

    const Cache cache(folder);
    const bool isSame = cache.recall(records);
    std::vector<Record*> changed;
    for (Record& record : records)
        if (!record.isCurrent)
            changed.push_back(&record);
    try {
        std::mutex reporting;
        inParallel(changed.size(), 0, [&](std::size_t i) {
            read(folder, *changed[i]);
            const std::scoped_lock lock(reporting);
            progress.report(double(++index.filesRead) / double(changed.size()));
        });
    } catch (const Cancelled&) {
        cache.store(records);
        throw;
    }
    if (!isSame || !changed.empty())
        cache.store(records);

    index.scenarios.reserve(records.size());
    for (Record& record : records)
        if (!record.error.empty())
            index.errors.push_back(record.error);
        else if (!record.profile.tags.empty())
            index.scenarios.emplace_back(std::move(record)).folder = folder;
    return index;
}

Index indexFolders(std::span<const fs::path> folders, const Progress& progress)
{
    Index all;
    std::unordered_set<std::string> seen;
    for (std::size_t i = 0; i < folders.size(); ++i) {
        const auto advance = [&](double fraction) { progress.report((double(i) + fraction) / double(folders.size())); };
        Index index;
        try {
            index = indexFolder(folders[i], {advance});
        } catch (const InputError& error) {
            index.errors = {error.what()};
        }
        std::error_code ignored;
        const std::string prefix = fs::canonical(folders[i], ignored) / "";
        for (IndexEntry& entry : index.scenarios)
            if (seen.insert(prefix + entry.path).second)
                all.scenarios.push_back(std::move(entry));
        all.errors.insert(all.errors.end(), index.errors.begin(), index.errors.end());
        all.filesRead += index.filesRead;
    }
    return all;
}

std::size_t stampOfFolders(std::span<const fs::path> folders)
{
    std::size_t stamp = 0;
    for (const fs::path& folder : folders) {
        const auto add = [&](const std::string& path) {
            boost::hash_combine(stamp, std::pair(path, versionOf(folder.native() + '/' + path)));
        };
        boost::hash_combine(stamp, std::pair(folder.native(), walkFolder(folder, add).size()));
    }
    return stamp;
}

} // namespace egoscope

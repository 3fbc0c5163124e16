#include "app/batch/ScenarioList.h"

#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/PathList.h"
#include "app/folder/FolderWalk.h"
#include "model/io/Diagnostic.h"

#include <fmt/core.h>

#include <unordered_set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

class Search {
public:
    Search(FileKind kind, const fs::path& output, const std::function<void(const ListedScenario&)>& visit)
        : m_kind(kind), m_output(output), m_visit(visit)
    {
    }

    void add(const fs::path& path)
    {
        if (path != standardInput && !fs::exists(path, m_ignored))
            throw InputError({path, 0, "no such file or folder", "check the path"});
        if (fs::equivalent(path, m_output, m_ignored))
            throw InputError(
                {path, 0, "is both an input and the batch's folder", "choose another folder for the batch"});
        const std::size_t before = m_found;
        if (fs::is_directory(path, m_ignored))
            addFolder(path);
        else if (isPathList(path))
            addList(path);
        else
            take({path});
        if (m_found == before)
            throw InputError({path, 0, fmt::format("holds no CommonRoad {}", nameOf(m_kind)),
                              fmt::format("name a folder or a list with {}s in XML", nameOf(m_kind))});
    }

    std::vector<std::string> notices;

private:
    /// Only a hash is kept of each path, so that memory hardly grows.
    void take(const ListedScenario& file)
    {
        ++m_found;
        if (m_seen
                .insert(fs::hash_value(fs::weakly_canonical(fs::absolute(file.path).parent_path(), m_ignored) /
                                       fs::path(file.path).filename()))
                .second)
            m_visit(file);
    }

    bool isOfAnotherKind(const fs::path& path) const
    {
        const std::optional<FileHead> head = sniffFile(path);
        return head ? head->kind != m_kind : toQString(path.extension()).toLower() != ".xml";
    }

    void addFolder(const fs::path& folder)
    {
        const auto visit = [&](const std::string& name) {
            if (const fs::path path = folder / name; !isOfAnotherKind(path) && !batchOf(path))
                take({path});
        };
        if (const std::vector<Diagnostic> faults = walkFolder(folder, visit, m_output); !faults.empty())
            throw InputError(faults.front());
    }

    /// Whether it lies in the batch being run, is a table of another, or is another's copy of a scenario.
    bool isOfBatch(const fs::path& path)
    {
        const fs::path whole = fs::weakly_canonical(fs::absolute(path), m_ignored);
        for (fs::path above = whole; above.has_relative_path(); above = above.parent_path())
            if (fs::equivalent(above, m_output, m_ignored) || (m_kind == FileKind::Scenario && isBatch(above)))
                return true;
        return batchOf(whole) == whole.parent_path();
    }

    /// Unix `find` prints files of every kind, and the folders that they are in.
    void addList(const fs::path& list)
    {
        const auto hashOf = [](const fs::path& folder) { return fs::hash_value((folder / "").lexically_normal()); };
        std::unordered_set<std::size_t> parents;
        forEachListed(list,
                      [&](const ListedScenario& entry) { parents.insert(hashOf(fs::path(entry.path).parent_path())); });
        std::size_t passedOver = 0;
        std::string example;
        forEachListed(list, [&](const ListedScenario& entry) {
            const fs::path path = entry.path;
            if (!entry.error.empty()) {
                ++m_found;
                m_visit(entry);
            } else if (fs::is_directory(path, m_ignored)) {
                if (!parents.contains(hashOf(path == "." ? "" : path)) && !parents.contains(hashOf(path)) &&
                    !isOfBatch(path))
                    addFolder(path);
            } else if (!isOfBatch(path) && (path.extension() == ".pb" || !isOfAnotherKind(path))) {
                take(entry);
            } else if (passedOver++ == 0) {
                example = entry.path;
            }
        });
        if (passedOver > 0)
            notices.push_back(Diagnostic{list, 0,
                                         fmt::format("{} of its entries, such as {}, are no {}s or belong to a batch",
                                                     passedOver, inQuotes(example), nameOf(m_kind)),
                                         "ignored"}
                                  .text());
    }

    FileKind m_kind;
    const fs::path& m_output;
    const std::function<void(const ListedScenario&)>& m_visit;
    std::unordered_set<std::size_t> m_seen;
    std::size_t m_found = 0;
    std::error_code m_ignored;
};

} // namespace

std::vector<std::string> forEachFile(FileKind kind, std::span<const fs::path> paths, const fs::path& output,
                                     const std::function<void(const ListedScenario&)>& visit)
{
    Search search(kind, output, visit);
    for (const fs::path& path : paths)
        search.add(path);
    return search.notices;
}

std::vector<ListedScenario> listScenarios(std::span<const fs::path> paths, const fs::path& output)
{
    std::vector<ListedScenario> scenarios;
    forEachFile(FileKind::Scenario, paths, output, [&](const ListedScenario& each) { scenarios.push_back(each); });
    return scenarios;
}

} // namespace egoscope

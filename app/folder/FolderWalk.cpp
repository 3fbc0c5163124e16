#include "app/folder/FolderWalk.h"

#include "app/batch/BatchFiles.h"
#include "app/runner/Process.h"

#include <QByteArrayAlgorithms>

#include <unordered_set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

struct Walk {
    const std::function<void(const std::string&)>& visit;
    const fs::path& without;
    std::unordered_set<std::size_t> entered; ///< Links may lead in circles.
    std::vector<Diagnostic> faults;

    void enter(const fs::path& folder, const std::string& prefix)
    {
        std::error_code ignored;
        if (!entered.insert(fs::hash_value(fs::canonical(folder, ignored))).second)
            return;
        std::vector<std::pair<std::string, bool>> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error))
            entries.emplace_back(entry->path().filename(), entry->is_directory(ignored));
        if (error)
            faults.push_back({folder, 0, "cannot be searched (" + error.message() + ")", "check its permissions"});
        std::ranges::sort(entries);
        for (const auto& [name, isFolder] : entries) {
            if (name.starts_with('.'))
                continue;
            if (!isFolder && name.size() > 4 && qstricmp(name.c_str() + name.size() - 4, ".xml") == 0)
                visit(prefix + name);
            else if (isFolder && !name.ends_with(".files") && name.find(scratchMark) == std::string::npos &&
                     !isBatch(folder / name) && !fs::equivalent(folder / name, without, ignored))
                enter(folder / name, prefix + name + '/');
        }
    }
};

} // namespace

std::vector<Diagnostic> walkFolder(const fs::path& folder, const std::function<void(const std::string&)>& visit,
                                   const fs::path& without)
{
    Walk walk{visit, without};
    walk.enter(folder, {});
    return walk.faults;
}

} // namespace egoscope

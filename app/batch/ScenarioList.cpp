#include "app/batch/ScenarioList.h"

#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"
#include "model/io/FileKind.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// A broken `.xml` file counts, so that it shows as an error and does not raise the pass rate by its absence.
bool mayBeScenario(const fs::path& path)
{
    if (toQString(path.extension()).toLower() != ".xml")
        return false;
    const std::optional<FileHead> head = sniffFile(path);
    return !head || head->kind == FileKind::Scenario;
}

std::vector<fs::path> scenariosBelow(const fs::path& folder, const fs::path& output)
{
    std::vector<fs::path> found;
    try {
        std::error_code ignored;
        for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
            const bool isFolder = entry->is_directory(ignored);
            if (entry->path().filename().string().starts_with('.') ||
                (isFolder && fs::equivalent(*entry, output, ignored)))
                entry.disable_recursion_pending();
            else if (!isFolder && mayBeScenario(*entry))
                found.push_back(*entry);
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError({folder, 0, fmt::format("cannot be searched ({})", error.code().message()),
                          "check the permissions of the folders in it"});
    }
    if (found.empty())
        throw InputError({folder, 0, "holds no CommonRoad scenario", "name a folder with scenarios in XML"});
    std::ranges::sort(found);
    return found;
}

QString folded(const std::string& name)
{
    return QString::fromStdString(name).toLower();
}

/// Whether an earlier batch has left another scenario of the same name in a folder, or another version of this one.
bool holdsAnother(const fs::path& folder, const fs::path& scenario)
{
    const fs::path copy = folder / scenario.filename();
    return sniffFile(copy) && sniffFile(scenario) && readFile(copy).bytes != readFile(scenario).bytes;
}

} // namespace

std::vector<ListedScenario> listScenarios(std::span<const fs::path> paths, const fs::path& output)
{
    std::vector<ListedScenario> scenarios;
    std::set<fs::path> seen;
    std::map<QString, int> uses;
    std::set<QString> taken{"results.csv"};
    std::error_code ignored;
    for (const fs::path& path : paths) {
        if (!fs::exists(path, ignored))
            throw InputError({path, 0, "no such file or folder", "check the path"});
        if (fs::equivalent(path, output, ignored))
            throw InputError(
                {path, 0, "is both an input and the batch's folder", "choose another folder for the batch"});
        for (const fs::path& file :
             fs::is_directory(path, ignored) ? scenariosBelow(path, output) : std::vector{path}) {
            if (!seen.insert(fs::absolute(file).lexically_normal()).second)
                continue;
            // A name that is hidden, or that a spreadsheet would take for a formula, gets a plain start.
            const std::string stem =
                (file.stem().string().find_first_of(".=+-@\t\r") == 0 ? "_" : "") + file.stem().string();
            std::string name;
            do {
                const int number = ++uses[folded(stem)];
                name = number == 1 ? stem : fmt::format("{}_{}", stem, number);
            } while (holdsAnother(output / name, file) || !taken.insert(folded(name)).second);
            scenarios.push_back({file, name});
        }
    }
    return scenarios;
}

} // namespace egoscope

#include "app/session/Snapshot.h"

#include "app/folder/Sidecars.h"
#include "model/io/FileKind.h"

#include <QThreadPool>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

using Files = decltype(Snapshot::files);

/// Files of no kind that we read are left out, so that a planner's log causes no reload.
void addStamp(Files& files, const fs::path& path)
{
    std::error_code ignored;
    if (path.filename().string().starts_with('.') || !fs::is_regular_file(path, ignored))
        return;
    FileStamp stamp{fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
    if (const std::optional<FileHead> head = sniffFile(path)) {
        stamp.isSolution = head->kind == FileKind::Solution;
        files[path] = stamp;
    }
}

Files filesIn(const fs::path& folder)
{
    Files files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        addStamp(files, entry->path());
    return files;
}

bool hasChanged(const fs::path& path, const Files& before, const Files& now)
{
    return now.contains(path) && (!before.contains(path) || before.at(path) != now.at(path));
}

fs::path solutionToShow(const Snapshot& earlier, const Files& files)
{
    std::multimap<fs::file_time_type, fs::path, std::greater<>> written;
    for (const auto& [path, stamp] : files)
        if (stamp.isSolution && hasChanged(path, earlier.files, files))
            written.emplace(stamp.modified, path);

    const Run& shown = *earlier.run;
    if (written.empty() || written.begin()->second == shown.solutionPath)
        return shown.solutionPath;
    const Run listing = openRun({.target = shown.scenarioPath, .scenarioOnly = true});
    for (const auto& [modified, path] : written)
        if (std::ranges::count(listing.solutionChoices, path) > 0)
            return path;
    return shown.solutionPath;
}

/// Freeing a large trace would stall the window, so the last owner leaves that to another thread.
Snapshot snapshotOf(Run opened, Files files)
{
    const std::shared_ptr<const Run> run(new Run(std::move(opened)), [](const Run* unused) {
        QThreadPool::globalInstance()->start([unused] { delete unused; });
    });
    return {run, std::make_shared<const Presentation>(run), std::move(files)};
}

} // namespace

std::string errorOf(const std::function<void()>& work)
{
    try {
        work();
        return {};
    } catch (const std::exception& error) {
        return oneLine(error.what());
    }
}

fs::path folderOf(const fs::path& target)
{
    std::error_code ignored;
    const fs::path absolute = fs::absolute(target, ignored).lexically_normal();
    return fs::is_directory(absolute, ignored) && absolute.has_filename() ? absolute : absolute.parent_path();
}

Snapshot takeSnapshot(const OpenRequest& request)
{
    Files files = filesIn(folderOf(request.target));
    return snapshotOf(openRun(request), std::move(files));
}

std::optional<Snapshot> retakeSnapshot(const Snapshot& earlier)
{
    Files files = filesIn(folderOf(earlier.run->scenarioPath));
    if (files == earlier.files)
        return std::nullopt;

    // A deleted solution stays on screen only while it still describes the scenario.
    fs::path solution = solutionToShow(earlier, files);
    if (std::error_code ignored;
        !fs::exists(solution, ignored) && hasChanged(earlier.run->scenarioPath, earlier.files, files))
        solution.clear();
    const bool staysOnTrace = solution.empty() && files.contains(earlier.run->tracePath);
    Run run = openRun({earlier.run->scenarioPath, staysOnTrace ? earlier.run->tracePath : solution});
    try {
        refreshOwnVerdict(run);
        // That write is not a change to reload for.
        if (const fs::path verdict = verdictPathOf(run.solutionPath); files.contains(verdict) && !run.otherVerdict)
            addStamp(files, verdict);
    } catch (const InputError& error) {
        run.notices.emplace_back(error.what());
    }
    return snapshotOf(std::move(run), std::move(files));
}

} // namespace egoscope

#include "app/session/Snapshot.h"

#include "app/Lineage.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"
#include "model/io/SolutionReader.h"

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
    if (const std::optional<FileHead> head = sniffFile(path); head || isReportPath(path)) {
        stamp.isSolution = head && head->kind == FileKind::Solution;
        files[path] = stamp;
    }
}

std::set<fs::path> foldersOf(const OpenRequest& request)
{
    std::set folders{folderOf(request.target)};
    for (const fs::path& file : {request.solution, request.verdict, request.trace})
        if (!file.empty())
            folders.insert(folderOf(file));
    return folders;
}

Files filesFor(const OpenRequest& request)
{
    Files files;
    for (const fs::path& folder : foldersOf(request)) {
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error))
            addStamp(files, entry->path());
    }
    return files;
}

bool hasChanged(const fs::path& path, const Files& before, const Files& now)
{
    return now.contains(path) && (!before.contains(path) || before.at(path) != now.at(path));
}

bool isReadable(const fs::path& solution)
{
    return errorOf([&] { std::ignore = readSolution(readFile(solution)); }).empty();
}

/// A broken one does not take the place of another.
fs::path solutionToShow(const Snapshot& earlier, const Files& files)
{
    std::multimap<fs::file_time_type, fs::path, std::greater<>> written;
    for (const auto& [path, stamp] : files)
        if (stamp.isSolution && hasChanged(path, earlier.files, files))
            written.emplace(stamp.modified, path);

    const Run& shown = *earlier.run;
    std::error_code ignored;
    const bool stays = earlier.request.staysOnSolution &&
                       (fs::exists(shown.solutionPath, ignored) || !earlier.request.solution.empty());
    if (stays || written.empty() || written.begin()->second == shown.solutionPath)
        return shown.solutionPath;
    const Run listing = openRun({.target = shown.scenarioPath, .scenarioOnly = true});
    for (const auto& [modified, path] : written)
        if (std::ranges::count(listing.solutionChoices, path) > 0 &&
            (!shown.solution || path == shown.solutionPath || isReadable(path)))
            return path;
    return shown.solutionPath;
}

std::shared_ptr<const Run> recordingOf(const std::shared_ptr<const Run>& run)
{
    const std::vector<Lineage> lineage = lineageOf(*run->scenario);
    std::shared_ptr<const Run> recorded = run;
    if (lineage.empty() || run->scenarioPath != playedPathOf(run->solutionPath))
        return recorded;
    for (const fs::path& path : run->scenarioChoices)
        if (recorded == run && sniffFile(path).value_or(FileHead{}).scenarioId == lineage.back().parent)
            errorOf([&] { recorded = std::make_shared<const Run>(openRun({.target = path, .scenarioOnly = true})); });
    return recorded;
}

/// Freeing a large trace would stall the window, so the last owner leaves that to another thread.
Snapshot snapshotOf(Run opened, Files files, OpenRequest request)
{
    const std::shared_ptr<const Run> run(new Run(std::move(opened)), [](const Run* unused) {
        QThreadPool::globalInstance()->start([unused] { delete unused; });
    });
    request.target = run->scenarioPath;
    return {run, std::make_shared<const Presentation>(run), std::move(files), std::move(request), recordingOf(run)};
}

} // namespace

std::set<fs::path> Snapshot::folders() const
{
    return run ? foldersOf(request) : std::set<fs::path>();
}

fs::path folderOf(const fs::path& target)
{
    std::error_code ignored;
    const fs::path absolute = fs::absolute(target, ignored).lexically_normal();
    return fs::is_directory(absolute, ignored) && absolute.has_filename() ? absolute : absolute.parent_path();
}

Snapshot takeSnapshot(const OpenRequest& request)
{
    Files files = filesFor(request);
    return snapshotOf(openRun(request), std::move(files), request);
}

std::optional<Snapshot> retakeSnapshot(const Snapshot& earlier)
{
    Files files = filesFor(earlier.request);
    if (files == earlier.files)
        return std::nullopt;

    // A deleted solution stays on screen only while it still describes the scenario.
    fs::path solution = solutionToShow(earlier, files);
    if (const fs::path report = reportPathOf(solution); !solution.empty() && !isPresent(solution)) {
        if (files.contains(report) && hasChanged(report, earlier.files, files))
            solution = report; // A rerun has left no solution.
        else if (hasChanged(earlier.run->scenarioPath, earlier.files, files))
            solution.clear();
    }
    for (const fs::path& alone : {earlier.run->tracePath, earlier.run->reportPath})
        if (solution.empty() && files.contains(alone) && (!earlier.run->solution || alone != earlier.run->reportPath))
            solution = alone;
    OpenRequest request = earlier.request;
    if (hasChanged(request.target, earlier.files, files) &&
        !hasFingerprint(request.target, earlier.run->scenario->fingerprint))
        for (const auto& [path, stamp] : earlier.files)
            request.outdatedUpTo = std::max(request.outdatedUpTo, stamp.modified);
    Run run = openRun({request.target, solution, request.verdict, request.trace, false, false, request.outdatedUpTo});
    try {
        const bool isOurs = keepOwnVerdict(run, WhenMissing::Leave).has_value();
        // That write is not a change to reload for.
        if (isOurs && files.contains(run.verdictPath))
            addStamp(files, run.verdictPath);
    } catch (const InputError& error) {
        run.notices.emplace_back(error.what());
    }
    return snapshotOf(std::move(run), std::move(files), std::move(request));
}

} // namespace egoscope

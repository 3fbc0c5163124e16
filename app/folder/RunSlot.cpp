#include "app/folder/RunSlot.h"

#include "app/Lineage.h"
#include "app/folder/FolderListing.h"
#include "app/folder/Sidecars.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioReader.h"
#include "model/io/TraceReader.h"
#include "model/io/VerdictReader.h"

#include <fmt/core.h>

#include <ranges>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// Users keep a run by making it read-only, or by linking to it from elsewhere.
bool isProtected(const fs::path& path)
{
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(path, ignored);
    const bool isOfItsType = path == otherFilesPathOf(path) ? fs::is_directory(status) : fs::is_regular_file(status);
    return fs::exists(status) && (!isOfItsType || (status.permissions() & fs::perms::owner_write) == fs::perms::none);
}

bool isForeignVerdict(const fs::path& path)
{
    return isPresent(path) && !readVerdict(readFile(path)).tool.isEgoscope();
}

/// The scenario may have been edited since a record was written, unless the folder still holds that version too.
template <typename Record>
bool isForScenario(const Record& record, const Scenario& scenario, const fs::path& folder)
{
    if (record.scenarioFingerprint == scenario.fingerprint)
        return true;
    return record.scenarioId == canonicalScenarioId(scenario.id) &&
           std::ranges::none_of(FolderListing(folder).ofKind(FileKind::Scenario), [&](const ListedFile& file) {
               return hasFingerprint(file.path, record.scenarioFingerprint);
           });
}

/// Those that a run would replace or delete.
std::vector<fs::path> filesOf(const fs::path& solution, bool hasLog)
{
    std::vector files{solution, tracePathOf(solution), verdictPathOf(solution), reportPathOf(solution),
                      playedPathOf(solution)};
    if (hasLog || isPresent(reportPathOf(solution)))
        files.insert(files.end(), {logPathOf(solution), otherFilesPathOf(solution)});
    std::erase_if(files, std::not_fn(isPresent));
    return files;
}

/// A report vouches for the files that it has the fingerprints of, and a trace of ours for its solution.
bool holdsOnlyOurs(const fs::path& solution, const Scenario& scenario, bool hasLog)
{
    const auto isAbsentOr = [](const fs::path& path, std::string_view fingerprint) {
        return !isPresent(path) || hasFingerprint(path, fingerprint);
    };
    if (isForeignVerdict(verdictPathOf(solution)) && !isPresent(solution))
        return false;
    if (isPresent(playedPathOf(solution))) {
        const Scenario played = readScenario(readFile(playedPathOf(solution)));
        const Trace trace = readTrace(readFile(tracePathOf(solution)));
        const auto needsIt = [&](const ListedFile& other) {
            return other.path.filename() != solution.filename() && other.head.scenarioId == played.id;
        };
        return std::ranges::none_of(FolderListing(solution.parent_path()).ofKind(FileKind::Solution), needsIt) &&
               trace.producer.isEgoscope() && trace.scenarioFingerprint == played.fingerprint &&
               isVariantOf(played, scenario) && isAbsentOr(solution, trace.solutionFingerprint) && !hasLog;
    }
    if (isPresent(reportPathOf(solution))) {
        const Report report = readReport(readFile(reportPathOf(solution)));
        if (!isForScenario(report, scenario, solution.parent_path()))
            return false;
        if (isAbsentOr(solution, report.solutionFingerprint) &&
            isAbsentOr(tracePathOf(solution), report.traceFingerprint))
            return true;
    } else if (hasLog && (isPresent(logPathOf(solution)) || isPresent(otherFilesPathOf(solution)))) {
        return false;
    }
    if (!isPresent(tracePathOf(solution)))
        return !isPresent(solution);
    const Trace trace = readTrace(readFile(tracePathOf(solution)));
    return trace.producer.isEgoscope() && isForScenario(trace, scenario, solution.parent_path()) &&
           isAbsentOr(solution, trace.solutionFingerprint);
}

bool isFree(const fs::path& solution, const Scenario& scenario, bool hasLog)
{
    try {
        return std::ranges::none_of(filesOf(solution, hasLog), isProtected) &&
               holdsOnlyOurs(solution, scenario, hasLog);
    } catch (const InputError&) {
        return false; // What cannot be read cannot be shown to be ours.
    }
}

} // namespace

RunSlot findSlot(const Scenario& scenario, const fs::path& scenarioPath, const std::string& stem, bool hasLog)
{
    const fs::path wanted = scenarioPath.parent_path() / (stem + ".xml");
    RunSlot slot{wanted};
    for (int number = 2; slot.solution == scenarioPath || !isFree(slot.solution, scenario, hasLog); ++number)
        slot.solution.replace_filename(fmt::format("{}_{}.xml", stem, number));
    if (slot.solution != wanted) {
        const std::vector<fs::path> files = filesOf(wanted, hasLog);
        slot.notice = oneLine(fmt::format(
            "{} is protected, or not a run of egoscope on this scenario; it is kept, and this run is {}",
            (files.empty() ? wanted : files.front()).filename().string(), slot.solution.filename().string()));
    }
    if (isPresent(reportPathOf(slot.solution)))
        slot.earlier = readReport(readFile(reportPathOf(slot.solution)));
    return slot;
}

void removeOtherFiles(const RunSlot& slot)
{
    const fs::path folder = otherFilesPathOf(slot.solution);
    std::error_code ignored;
    std::vector<fs::path> paths(fs::recursive_directory_iterator(folder, ignored), {});
    for (const fs::path& path : paths | std::views::reverse)
        if (slot.earlier->otherFiles.contains(path.lexically_relative(folder)))
            fs::remove(path, ignored);
    fs::remove(folder, ignored);
    fs::remove(logPathOf(slot.solution));
}

void removeSolution(const fs::path& solution)
{
    if (const fs::path verdict = verdictPathOf(solution); isForeignVerdict(verdict))
        fs::rename(verdict, keptVerdictPathOf(verdict));
    fs::remove(verdictPathOf(solution));
    fs::remove(solution);
}

bool isPresent(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool hasFingerprint(const fs::path& path, std::string_view fingerprint)
{
    return sniffFile(path) && fingerprintOf(readFile(path).bytes) == fingerprint;
}

} // namespace egoscope

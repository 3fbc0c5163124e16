#include "app/PlanScenario.h"

#include "app/folder/FolderListing.h"
#include "app/folder/Sidecars.h"
#include "checker/Checker.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"
#include "model/io/TraceReader.h"
#include "model/io/TraceWriter.h"
#include "model/io/VerdictReader.h"

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// A link to nothing counts, since writing would follow it.
bool isPresent(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

/// Users keep a run by making it read-only, or by linking to it from elsewhere.
bool isProtected(const fs::path& path)
{
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(path, ignored);
    return fs::exists(status) &&
           (!fs::is_regular_file(status) || (status.permissions() & fs::perms::owner_write) == fs::perms::none);
}

bool hasFingerprint(const fs::path& path, std::string_view fingerprint)
{
    return sniffFile(path) && fingerprintOf(readFile(path).bytes) == fingerprint;
}

/// The scenario may have been edited since the trace was written, unless the folder still holds that version too.
bool isForScenario(const Trace& trace, const Scenario& scenario, const fs::path& folder)
{
    if (trace.scenarioFingerprint == scenario.fingerprint)
        return true;
    return trace.scenarioId == canonicalScenarioId(scenario.id) &&
           std::ranges::none_of(FolderListing(folder).ofKind(FileKind::Scenario), [&](const ListedFile& file) {
               return hasFingerprint(file.path, trace.scenarioFingerprint);
           });
}

/// Whether writing a run under this name would replace only what egoscope wrote for this scenario.
bool mayWriteRun(const fs::path& solutionPath, const Scenario& scenario)
{
    if (std::ranges::any_of(std::array{solutionPath, tracePathOf(solutionPath), verdictPathOf(solutionPath)},
                            isProtected))
        return false;
    try {
        const bool hasSolution = isPresent(solutionPath);
        if (const fs::path path = verdictPathOf(solutionPath);
            isPresent(path) && !readVerdict(readFile(path)).tool.isEgoscope() && !hasSolution)
            return false;
        if (!isPresent(tracePathOf(solutionPath)))
            return !hasSolution;
        const Trace trace = readTrace(readFile(tracePathOf(solutionPath)));
        return trace.producer.isEgoscope() && isForScenario(trace, scenario, solutionPath.parent_path()) &&
               (!hasSolution || hasFingerprint(solutionPath, trace.solutionFingerprint));
    } catch (const InputError&) {
        return false; // What cannot be read cannot be shown to be ours.
    }
}

std::string stemOf(const PlanRequest& request)
{
    std::string stem = request.stem;
    if (stem.ends_with(".xml"))
        stem.resize(stem.size() - 4);
    if (stem.empty() || stem.starts_with('.') || fs::path(stem).filename() != stem)
        throw InputError({.problem = fmt::format("{} cannot name a solution", inQuotes(request.stem)),
                          .remedy = "use a plain file name that does not start with a dot"});
    return stem;
}

void nameRun(PlanResult& result, const fs::path& folder, const std::string& stem, const Scenario& scenario)
{
    const fs::path wanted = folder / (stem + ".xml");
    result.solutionPath = wanted;
    for (int number = 2; result.solutionPath == result.scenarioPath || !mayWriteRun(result.solutionPath, scenario);
         ++number)
        result.solutionPath = folder / fmt::format("{}_{}.xml", stem, number);
    result.tracePath = tracePathOf(result.solutionPath);
    result.verdictPath = verdictPathOf(result.solutionPath);
    if (result.solutionPath != wanted)
        result.notices.push_back(oneLine(
            fmt::format("{} is protected, or not a run of egoscope on this scenario; it is kept, and this run is {}",
                        (isPresent(wanted)                ? wanted
                         : isPresent(tracePathOf(wanted)) ? tracePathOf(wanted)
                                                          : verdictPathOf(wanted))
                            .filename()
                            .string(),
                        result.solutionPath.filename().string())));
}

std::string failureOf(const PlannedRun& run)
{
    std::string text;
    for (std::size_t i = 0; i < run.trace.tracks.size(); ++i) {
        const std::string& failure = run.trace.tracks[i].failure;
        if (!failure.empty() && run.trace.tracks.size() > 1)
            text += fmt::format("{}planning problem {}: ", text.empty() ? "" : "; ",
                                run.solution.trajectories[i].problemId);
        text += failure;
    }
    return text;
}

} // namespace

PlanResult planScenario(const PlanRequest& request, const Progress& progress)
{
    const BundledPlanner& planner = findPlanner(request.planner);
    const std::string stem = stemOf(request);
    FileContent scenarioFile = readFile(request.scenario);
    const Scenario scenario = readScenario(scenarioFile);
    if (scenario.problems.empty())
        throw InputError({request.scenario, 0, "the scenario has no planning problem",
                          "add a <planningProblem> with a start and a goal"});

    PlanResult result{.scenarioPath = request.folder / request.scenario.filename()};
    const bool needsCopy = !isPresent(result.scenarioPath);
    if (!needsCopy && !hasFingerprint(result.scenarioPath, scenario.fingerprint))
        throw InputError({result.scenarioPath, 0, "is not the scenario being planned, and would be replaced by it",
                          "choose another folder"});

    PlannedRun run = runPlanner(scenario, planner, request.settings, progress);
    result.failure = failureOf(run);
    if (!result.failure.empty())
        result.notices.push_back(oneLine(fmt::format("{}: {}", planner.name, result.failure)));
    if (run.candidatesOffered > maxRecordedCandidates)
        result.notices.push_back(fmt::format(
            "the trace has reached the limit of {} candidates, so the last cycles have none", maxRecordedCandidates));
    result.effort = std::move(run.effort);
    nameRun(result, request.folder, stem, scenario);
    FileContent solutionFile{result.solutionPath, writeSolution(run.solution)};
    const Solution written = readSolution(solutionFile);
    run.trace.solutionFingerprint = written.fingerprint;
    result.verdict = judge(scenario, written);

    // The solution appears last, so that whoever watches for it finds its sidecars in place.
    std::vector<FileContent> files = verdictFiles(result.verdict, result.verdictPath, result.solutionPath);
    if (const std::optional<std::string> notice = keptVerdictNotice(files))
        result.notices.push_back(*notice);
    if (needsCopy)
        files.push_back({result.scenarioPath, std::move(scenarioFile.bytes)});
    files.push_back({result.tracePath, writeTrace(run.trace, written, scenario.dt)});
    files.push_back(std::move(solutionFile));
    progress.report(1);
    writeFiles(files);
    return result;
}

} // namespace egoscope

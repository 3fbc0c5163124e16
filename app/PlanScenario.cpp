#include "app/PlanScenario.h"

#include "app/Lineage.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"
#include "app/runner/Yield.h"
#include "checker/Checker.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"
#include "model/io/TraceWriter.h"

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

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

/// A request whose scenario has been read, and may be planned into its folder.
class Planning {
public:
    explicit Planning(const PlanRequest& request)
        : m_request(request), m_stem(stemOf(request)),
          m_file(request.scenarioBytes.empty() ? readFile(request.scenario)
                                               : FileContent{request.scenario, request.scenarioBytes}),
          m_result{.scenarioPath = request.folder / request.scenario.filename(),
                   .scenario = std::make_shared<const Scenario>(readScenario(m_file))}
    {
        if (m_scenario.problems.empty())
            throw InputError({request.scenario, 0, "the scenario has no planning problem",
                              "add a <planningProblem> with a start and a goal"});
        if (isPresent(m_result.scenarioPath) && !hasFingerprint(m_result.scenarioPath, m_scenario.fingerprint))
            throw InputError({m_result.scenarioPath, 0,
                              "is not the scenario being planned, and would be replaced by it",
                              "choose another folder"});
    }

    PlanResult runBundled(const Progress& progress) &&
    {
        PlannedRun run =
            runPlanner(m_scenario, findPlanner(m_request.planner.name), m_request.planner.settings, progress);
        takeFailure(failureOf(run));
        if (run.candidatesOffered > maxRecordedCandidates)
            m_result.notices.push_back(
                fmt::format("the trace has reached the limit of {} candidates, so the last cycles have none",
                            maxRecordedCandidates));
        m_result.effort = std::move(run.effort);
        if (m_request.planner.settings.traffic == TrafficMode::Reactive)
            takePlayed(run);

        Yield yield{FileContent{m_stem + ".xml", writeSolution(run.solution)}};
        const Solution& written = yield.parsed.emplace(readSolution(*yield.solution));
        run.trace.solutionFingerprint = written.fingerprint;
        yield.trace = FileContent{{}, writeTrace(run.trace, written, m_scenario.dt)};
        yield.verdict = judge(*m_result.scenario, written);
        progress.report(1);
        fs::remove(reportPathOf(write(std::move(yield))));
        return std::move(m_result);
    }

    PlanResult runOutside(const Progress& progress) &&
    {
        Attempt made = attempt(*m_request.planner.outside, m_file, m_request.folder / (m_stem + ".xml"), progress);
        return std::move(*this).store(made);
    }

    PlanResult store(Attempt& attempt) &&
    {
        Yield yield = takeYield(attempt, m_scenario);
        m_result.report = attempt.report;
        m_result.notices = attempt.notices;
        takeFailure(attempt.report.failure);
        const fs::path solution = write(std::move(yield));

        if (m_result.tracePath.empty())
            fs::remove(tracePathOf(solution));
        if (!m_result.verdict)
            removeSolution(solution);
        fs::rename(attempt.log(), logPathOf(solution));
        for (const std::string& name : attempt.report.otherFiles) {
            const fs::path target = otherFilesPathOf(solution) / name;
            fs::create_directories(target.parent_path());
            if (!fs::is_directory(fs::symlink_status(attempt.files() / name)))
                fs::rename(attempt.files() / name, target);
        }
        return std::move(m_result);
    }

private:
    /// The run becomes one of the scenario as it was played, so that anyone gets the same verdict from the files.
    void takePlayed(PlannedRun& run)
    {
        Scenario played = m_scenario;
        played.obstacles = std::move(run.playedObstacles);
        m_played = writeVariant(m_file, m_scenario, played, "reactive traffic around " + m_request.planner.name,
                                writeSolution(run.solution));
        m_result.scenario = std::make_shared<const Scenario>(readScenario({m_file.path, m_played}));
        run.solution.scenarioId = run.trace.scenarioId = played.id;
        run.trace.scenarioFingerprint = m_result.scenario->fingerprint;
    }

    void takeFailure(const std::string& failure)
    {
        m_result.failure = failure;
        if (!failure.empty())
            m_result.notices.push_back(oneLine(fmt::format("{}: {}", m_request.planner.name, failure)));
    }

    /// Returns the path that the run's files are named after. The solution appears last, so that whoever watches for it
    /// finds its sidecars in place.
    fs::path write(Yield yield)
    {
        const RunSlot slot = findSlot(m_scenario, m_result.scenarioPath, m_stem, m_result.report.has_value());
        std::vector<FileContent> files;
        if (yield.verdict)
            files = verdictFiles(*yield.verdict, m_result.verdictPath = verdictPathOf(slot.solution), slot.solution);
        for (const std::optional<std::string>& notice : {slot.notice, keptVerdictNotice(files)})
            if (notice)
                m_result.notices.push_back(*notice);
        if (!m_played.empty())
            files.push_back({m_result.scenarioPath = playedPathOf(slot.solution), std::move(m_played)});
        else if (!isPresent(m_result.scenarioPath))
            files.push_back({m_result.scenarioPath, std::move(m_file.bytes)});
        if (m_result.report)
            files.push_back({m_result.reportPath = reportPathOf(slot.solution), writeReport(*m_result.report)});
        if (yield.trace)
            files.push_back({m_result.tracePath = tracePathOf(slot.solution), std::move(yield.trace->bytes)});
        if (yield.solution)
            files.push_back({m_result.solutionPath = slot.solution, std::move(yield.solution->bytes)});
        writeFiles(files);
        if (m_result.scenarioPath != playedPathOf(slot.solution))
            fs::remove(playedPathOf(slot.solution));
        if (slot.earlier)
            removeOtherFiles(slot);
        m_result.solution = std::move(yield.parsed);
        m_result.verdict = std::move(yield.verdict);
        return slot.solution;
    }

    const PlanRequest& m_request;
    std::string m_stem;
    FileContent m_file;
    PlanResult m_result;
    std::shared_ptr<const Scenario> m_recorded = m_result.scenario;
    const Scenario& m_scenario = *m_recorded;
    std::string m_played; ///< The bytes of that scenario, in reactive traffic.
};

} // namespace

PlanResult planScenario(const PlanRequest& request, const Progress& progress)
{
    return request.planner.outside ? Planning(request).runOutside(progress) : Planning(request).runBundled(progress);
}

PlanResult storeAttempt(const PlanRequest& request, Attempt& attempt)
{
    return Planning(request).store(attempt);
}

} // namespace egoscope

#include "app/batch/Task.h"

#include "app/ErrorOf.h"
#include "app/JudgeSolution.h"
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/BatchRecord.h"
#include "app/drawing/FailurePicture.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"
#include "checker/Checker.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "planner/Stopwatch.h"

#include <QDir>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view judgedVerdictName = "verdict.json";

struct TimedOut {};

void describeEffort(PlanningEffort effort, BatchRow& row)
{
    std::vector<CycleRecord>& cycles = effort.cycles;
    row.cycles = cycles.size();
    row.setupMilliseconds = figureOf(effort.setupMilliseconds);
    row.lateralOptimisations = std::ranges::count_if(cycles, &CycleRecord::hasOptimisedLaterally);
    row.fallbacks = std::ranges::count_if(cycles, &CycleRecord::isFallback);
    row.meanCycleMilliseconds = row.p99CycleMilliseconds = row.maxCycleMilliseconds = row.medianCandidates = 0;
    if (cycles.empty())
        return;
    double sum = 0;
    for (const CycleRecord& cycle : cycles)
        sum += cycle.milliseconds;
    row.meanCycleMilliseconds = figureOf(sum / double(cycles.size()));
    std::ranges::sort(cycles, {}, &CycleRecord::milliseconds);
    row.p99CycleMilliseconds = figureOf(cycles[(cycles.size() * 99 - 1) / 100].milliseconds);
    row.maxCycleMilliseconds = figureOf(cycles.back().milliseconds);
    std::ranges::sort(cycles, {}, &CycleRecord::candidatesCosted);
    row.medianCandidates = cycles[cycles.size() / 2].candidatesCosted;
}

/// A planner that fails for want of space must be run again, and not blamed.
void refuseFullDisk(const fs::path& folder)
{
    if (std::error_code ignored; fs::space(folder, ignored).available < (1 << 20))
        throw WriteError(folder, "the disk is full");
}

} // namespace

Task::Task(const BatchRequest& request, Job job, const PlannerChoice* planner, const std::string& settings)
    : m_request(request), m_job(std::move(job)), m_planner(planner),
      m_row{.folder = m_job.name, .planner = planner ? planner->name : std::string(judgedOnly), .reason = m_job.error}
{
    if (request.planners.size() > 1)
        m_row.folder = plainName(planner->name) + '/' + m_job.name;
    if (planner && !planner->outside)
        m_row.prediction = predictionNames[std::size_t(predictionOf(findPlanner(planner->name), planner->settings))];
    nameInputs(m_job, m_row);
    if (m_row.reason.empty())
        m_row.reason = errorOf([this] {
            m_scenario = readFile(m_job.scenario);
            m_row.scenarioFingerprint = fingerprintOf(m_scenario.bytes);
            m_row.scenarioId = sniff(m_scenario.bytes).value_or(FileHead()).scenarioId;
            if (!m_planner)
                m_row.solutionFingerprint = fingerprintOf((m_solution = readFile(m_job.solution)).bytes);
        });
    const std::string all = fmt::format("{}\n{}\n{}\n{}\n{}", settings, m_row.planner, m_row.folder,
                                        m_row.scenarioFingerprint, m_row.solutionFingerprint);
    m_row.key = textOf(fingerprintOf(all)).right(32).toStdString();
}

bool Task::isDoneBy(const BatchRow& row) const
{
    const fs::path folder = m_request.folder / row.folder;
    if (row.key != key() ||
        (!row.hasPassed && !row.solutionFingerprint.empty() && !isPresent(folder / failurePictureName)))
        return false;
    if (!m_planner)
        return isPresent(folder / judgedVerdictName);
    return row.solution.empty() ? isPresent(folder) : hasFingerprint(folder / row.solution, row.solutionFingerprint);
}

fs::path Task::claimFolder()
{
    const auto isTaken = [this](const fs::path& folder) {
        bool isOurs = false;
        errorOf([&] { isOurs = readFile(folder / taskKeyName).bytes == key(); });
        return !isOurs && isPresent(folder) && !(fs::is_directory(folder) && QDir(toQString(folder)).isEmpty());
    };
    while (isTaken(m_request.folder / m_row.folder))
        m_row.folder += '-' + key().substr(0, 8);
    const fs::path folder = m_request.folder / m_row.folder;
    QDir leftByKill(toQString(folder), ".egoscope-*.tmp", QDir::NoSort, QDir::Files | QDir::Hidden);
    for (const QString& name : leftByKill.entryList())
        leftByKill.remove(name);
    writeFile({folder / taskKeyName, key()});
    return folder;
}

BatchRow Task::perform(const std::stop_token& stop, Attempt* made) &&
{
    const Stopwatch stopwatch;
    try {
        if (m_row.reason.empty()) {
            Run run = m_planner ? plan(stop, made) : judgeOnly();
            describeRun(run, m_row);
            if (run.verdict && !m_row.hasPassed)
                writeFile({m_request.folder / m_row.folder / failurePictureName,
                           failurePicture(Replay(std::make_shared<const Run>(std::move(run))))});
        }
    } catch (const TimedOut&) {
        m_row.cause = m_row.outcome = "timed out";
        m_row.reason = fmt::format("it was stopped at its time limit of {} s", m_request.timeLimit);
    } catch (const Cancelled&) {
        throw;
    } catch (const WriteError&) {
        throw;
    } catch (const std::exception& error) {
        m_row.outcome = "error";
        m_row.reason = oneLine(error.what());
    }
    if (m_row.isError())
        m_row.cause = "bad input";
    if (m_row.outcome != "judged")
        refuseFullDisk(m_request.folder);
    m_row.totalMilliseconds = figureOf(stopwatch.milliseconds() + m_row.totalMilliseconds.value_or(0));
    return std::move(m_row);
}

Run Task::plan(const std::stop_token& stop, Attempt* made)
{
    const Stopwatch stopwatch;
    const Progress progress{[&](double) {
                                if (m_request.timeLimit > 0 && stopwatch.milliseconds() > 1000 * m_request.timeLimit)
                                    throw TimedOut();
                            },
                            stop};
    const PlanRequest request{.scenario = m_job.scenario,
                              .folder = claimFolder(),
                              .planner = *m_planner,
                              .scenarioBytes = std::move(m_scenario.bytes)};
    PlanResult result = made ? storeAttempt(request, *made) : planScenario(request, progress);
    m_row.solution = result.solutionPath.filename();
    m_row.reason = oneLine(result.failure);
    if (!result.report)
        describeEffort(std::move(result.effort), m_row);
    else if (made)
        m_row.totalMilliseconds = 1000 * result.report->seconds;

    Run run{.scenario = result.scenario,
            .solution = std::move(result.solution),
            .report = std::move(result.report),
            .verdict = std::move(result.verdict)};
    if (run.solution) {
        run.egos = egosOf(*run.scenario, *run.solution);
        run.analysis.egos = analyseEgos(*run.scenario, *run.solution, run.egos);
    }
    return run;
}

Run Task::judgeOnly()
{
    Run run{.scenario = std::make_shared<const Scenario>(readScenario(m_scenario)),
            .solution = readSolution(m_solution)};
    run.egos = egosOf(*run.scenario, *run.solution);
    run.verdict = judge(*run.scenario, *run.solution, run.egos);
    run.analysis.egos = analyseEgos(*run.scenario, *run.solution, run.egos);
    if (const std::optional<Diagnostic> warning = otherScenarioWarning(*run.scenario, *run.solution, {}))
        m_row.reason = warning->text();
    writeFile({claimFolder() / judgedVerdictName, stampedText(*run.verdict)});
    return run;
}

void nameInputs(const Job& job, BatchRow& row)
{
    row.scenario = job.scenario;
    if (job.solution.empty())
        return;
    row.solution = job.solution;
    row.base = fs::current_path();
}

} // namespace egoscope

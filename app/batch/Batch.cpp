#include "app/batch/Batch.h"

#include "app/batch/ResultsTable.h"
#include "app/batch/ScenarioList.h"
#include "app/runner/Attempt.h"
#include "app/runner/Process.h"
#include "planner/Stopwatch.h"

#include <QThread>

#include <atomic>
#include <future>
#include <mutex>
#include <set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

PlanningFigures figuresOf(PlanningEffort effort)
{
    std::vector<CycleRecord>& cycles = effort.cycles;
    PlanningFigures figures{.cycles = cycles.size(), .setupMilliseconds = effort.setupMilliseconds};
    if (cycles.empty())
        return figures;
    for (const CycleRecord& cycle : cycles) {
        figures.meanCycleMilliseconds += cycle.milliseconds / double(cycles.size());
        figures.lateralOptimisations += cycle.hasOptimisedLaterally ? 1 : 0;
        figures.fallbacks += cycle.isFallback ? 1 : 0;
    }
    std::ranges::sort(cycles, {}, &CycleRecord::milliseconds);
    figures.p99CycleMilliseconds = cycles[(cycles.size() * 99 - 1) / 100].milliseconds;
    figures.maxCycleMilliseconds = cycles.back().milliseconds;
    std::ranges::sort(cycles, {}, &CycleRecord::candidatesCosted);
    figures.medianCandidates = cycles[cycles.size() / 2].candidatesCosted;
    return figures;
}

PlanRequest requestFor(const BatchRequest& request, const ListedScenario& scenario)
{
    return {scenario.path, request.folder / scenario.folderName, request.planner};
}

/// In the order of the scenarios: those that a planner under PlannerForge's contract can do in one process.
std::vector<std::optional<Attempt>>
attemptsTogether(const BatchRequest& request, std::span<const ListedScenario> scenarios, const Progress& progress)
{
    std::vector<std::optional<Attempt>> attempts(scenarios.size());
    std::vector<std::size_t> indices;
    std::vector<Errand> errands;
    std::set<fs::path> names;
    for (std::size_t i = 0; request.planner.outside && i < scenarios.size(); ++i)
        if (findsByName(*request.planner.outside, scenarios[i].path) && names.insert(scenarios[i].path.stem()).second) {
            const PlanRequest one = requestFor(request, scenarios[i]);
            indices.push_back(i);
            errands.push_back({one.scenario, one.folder / (one.stem + ".xml")});
        }
    if (errands.size() > 1)
        for (std::size_t i = 0; std::optional<Attempt> & made : attemptTogether(
                                    *request.planner.outside, errands, request.folder, {.stop = progress.stop}))
            attempts[indices[i++]] = std::move(made);
    return attempts;
}

BatchRow planRow(const BatchRequest& request, const ListedScenario& scenario, std::optional<Attempt> made,
                 const std::stop_token& stop)
{
    const Stopwatch stopwatch;
    BatchRow row{scenario.path, scenario.folderName};
    try {
        PlanResult result = made ? storeAttempt(requestFor(request, scenario), *made)
                                 : planScenario(requestFor(request, scenario), {.stop = stop});
        row.solution = result.solutionPath.filename();
        row.hasPassed = result.hasPassed();
        row.failedChecks = result.failedChecks();
        row.outcome = result.report ? result.report->outcome() : "judged";
        row.reason = result.failure;
        if (result.report)
            row.claim = result.report->claim;
        else
            row.figures = figuresOf(std::move(result.effort));
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        row.reason = error.what();
    }
    row.totalMilliseconds = stopwatch.milliseconds() + (made ? 1000 * made->report.seconds : 0);
    return row;
}

} // namespace

BatchResult runBatch(const BatchRequest& request, const Progress& progress)
{
    const std::optional<OutsidePlanner>& outside = request.planner.outside;
    if (outside)
        std::ignore = programOf(*outside);
    else
        std::ignore = findPlanner(request.planner.name);
    const std::vector<ListedScenario> scenarios = listScenarios(request.paths, request.folder);
    BatchResult result{std::vector<BatchRow>(scenarios.size()), request.folder / "results.csv"};
    if (std::error_code ignored;
        fs::exists(result.tablePath, ignored) && !isResultsTable(readFile(result.tablePath).bytes))
        throw InputError({result.tablePath, 0, "is not the table of an egoscope batch, and would be replaced",
                          "choose another folder"});
    // An earlier table would not describe the runs that replace its own, should this batch be cut short.
    writeFile({result.tablePath, resultsTable(request, {})});

    std::vector<std::optional<Attempt>> attempts = attemptsTogether(request, scenarios, progress);
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::mutex reporting;
    const auto work = [&] {
        for (std::size_t i = next++; i < scenarios.size(); i = next++) {
            result.rows[i] = planRow(request, scenarios[i], std::move(attempts[i]), progress.stop);
            const std::scoped_lock lock(reporting);
            progress.report(double(++done) / double(scenarios.size()));
        }
    };
    const unsigned jobs = outside && outside->contract == Contract::PlannerForge ? 1 : request.jobs;
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(scenarios.size(), jobs > 0 ? jobs : unsigned(QThread::idealThreadCount())));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
    std::ranges::for_each(workers, &std::future<void>::get);

    writeFile({result.tablePath, resultsTable(request, result.rows)});
    return result;
}

} // namespace egoscope

#include "app/batch/Batch.h"

#include "app/batch/ResultsTable.h"
#include "app/batch/ScenarioList.h"
#include "model/io/Files.h"
#include "planner/Stopwatch.h"

#include <QThread>

#include <atomic>
#include <future>
#include <mutex>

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

BatchRow planRow(const BatchRequest& request, const ListedScenario& scenario, const std::stop_token& stop)
{
    const Stopwatch stopwatch;
    BatchRow row{scenario.path, scenario.folderName};
    try {
        PlanResult result = planScenario({.scenario = scenario.path,
                                          .folder = request.folder / scenario.folderName,
                                          .planner = request.planner,
                                          .settings = request.settings},
                                         {.stop = stop});
        row.solution = result.solutionPath.filename();
        row.hasPassed = result.verdict.hasPassed();
        row.failedChecks = result.verdict.namesOf(Status::Fail);
        row.reason = result.failure;
        row.figures = figuresOf(std::move(result.effort));
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        row.reason = error.what();
    }
    row.totalMilliseconds = stopwatch.milliseconds();
    return row;
}

} // namespace

BatchResult runBatch(const BatchRequest& request, const Progress& progress)
{
    std::ignore = findPlanner(request.planner);
    const std::vector<ListedScenario> scenarios = listScenarios(request.paths, request.folder);
    BatchResult result{std::vector<BatchRow>(scenarios.size()), request.folder / "results.csv"};
    if (std::error_code ignored;
        fs::exists(result.tablePath, ignored) && !isResultsTable(readFile(result.tablePath).bytes))
        throw InputError({result.tablePath, 0, "is not the table of an egoscope batch, and would be replaced",
                          "choose another folder"});
    // An earlier table would not describe the runs that replace its own, should this batch be cut short.
    writeFile({result.tablePath, resultsTable(request, {})});

    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::mutex reporting;
    const auto work = [&] {
        for (std::size_t i = next++; i < scenarios.size(); i = next++) {
            result.rows[i] = planRow(request, scenarios[i], progress.stop);
            const std::scoped_lock lock(reporting);
            progress.report(double(++done) / double(scenarios.size()));
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(
        scenarios.size(), request.jobs > 0 ? request.jobs : unsigned(QThread::idealThreadCount())));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
    std::ranges::for_each(workers, &std::future<void>::get);

    writeFile({result.tablePath, resultsTable(request, result.rows)});
    return result;
}

} // namespace egoscope

#include "app/tune/Tune.h"

#include "app/ErrorOf.h"
#include "app/Parallel.h"
#include "app/QtPaths.h"
#include "app/batch/ScenarioList.h"
#include "app/folder/RunSlot.h"
#include "app/tune/Grading.h"
#include "app/tune/Minimiser.h"
#include "app/tune/TunablePlanner.h"
#include "app/tune/WeightSpace.h"
#include "model/io/ScenarioReader.h"

#include <QFileInfo>

#include <fmt/core.h>

#include <mutex>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// Before the search, which may take hours.
void checkPresetPath(const fs::path& path)
{
    if (isPresent(path) || !path.has_filename())
        throw InputError({path, 0, "is a folder or exists already, and tune replaces nothing", "name a new file"});
    fs::path folder = fs::absolute(path).parent_path();
    while (!isPresent(folder))
        folder = folder.parent_path();
    if (const QFileInfo info(toQString(folder)); !info.isDir() || !info.isWritable())
        throw InputError({path, 0, "cannot be written", "check the folder and its permissions"});
}

fs::path freeNameFor(const fs::path& wanted)
{
    fs::path path = wanted;
    for (int number = 2; isPresent(path); ++number)
        path.replace_filename(fmt::format("{}_{}{}", wanted.stem().string(), number, wanted.extension().string()));
    return path;
}

std::vector<TuningScenario> usableScenarios(const TuneRequest& request, const std::stop_token& stop,
                                            std::vector<std::string>& leftOut)
{
    const auto listed = listScenarios(request.paths, {});
    std::vector<TuningScenario> scenarios(listed.size());
    leftOut.resize(listed.size());
    inParallel(listed.size(), request.jobs, [&](std::size_t i) {
        Progress{.stop = stop}.report(0);
        leftOut[i] = errorOf([&] {
            if (!listed[i].error.empty())
                throw std::runtime_error(listed[i].error);
            const fs::path path = listed[i].path;
            const Scenario scenario = readScenario(readFile(path));
            if (scenario.problems.empty())
                throw InputError({path, 0, "the scenario has no planning problem", "add one"});
            scenarios[i] = {path, canonicalScenarioId(scenario.id), scenario.fingerprint};
        });
    });
    std::erase(leftOut, std::string());
    std::erase_if(scenarios, [](const TuningScenario& scenario) { return scenario.path.empty(); });
    if (scenarios.empty() || (scenarios.size() == 1 && request.heldOutShare > 0 && !leftOut.empty()))
        throw InputError(
            {.problem = "too few scenarios can be planned", .remedy = leftOut.empty() ? "name some" : leftOut.front()});
    return scenarios;
}

std::vector<fs::path> pathsOf(std::span<const TuningScenario> scenarios)
{
    std::vector<fs::path> paths(scenarios.size());
    std::ranges::transform(scenarios, paths.begin(), &TuningScenario::path);
    std::ranges::sort(paths);
    return paths;
}

class Tuning {
public:
    Tuning(const TuneRequest& request, const Progress& progress)
        : m_request(request), m_progress(progress), m_planner(request.planner),
          m_space(m_planner.start(), request.only, request.kept),
          m_result{.before = m_planner.start(), .after = m_planner.start()}
    {
        checkPresetPath(request.preset);
        // A weight that cannot be written shows now, and not at the first trial that moves it.
        std::ignore = m_planner.presetOf(m_space.at(std::vector<double>(m_space.start().size(), 1)));
        m_split = splitScenarios(usableScenarios(request, progress.stop, m_result.leftOut), request.heldOutShare,
                                 request.seed);
        m_result.tuning.scenarios = pathsOf(m_split.tuning);
        m_result.heldOut.scenarios = pathsOf(m_split.heldOut);
        if (m_split.sharesMaps)
            m_result.notices.emplace_back("there are too few maps to hold out whole ones, so the held-out scenarios "
                                          "may be variants of those tuned on, and flatter the result");
    }

    TuneResult run() &&
    {
        search();
        testOnHeldOut();
        m_progress.report(1);
        writePreset();
        if (m_lostRuns > 0)
            m_result.notices.push_back(
                fmt::format("{} of {} runs left no result, such as {}", m_lostRuns, m_runs, m_firstLoss));
        return std::move(m_result);
    }

private:
    std::vector<GradedRun> runsOf(const NamedValues& weights, std::span<const TuningScenario> scenarios)
    {
        const PlannerChoice planner = m_planner.with(weights);
        const bool runsAlone = planner.outside && planner.outside->contract == Contract::PlannerForge;
        std::vector<GradedRun> runs(scenarios.size());
        std::mutex reporting;
        inParallel(scenarios.size(), runsAlone ? 1 : m_request.jobs, [&](std::size_t i) {
            runs[i] = gradeRun(scenarios[i], planner, m_progress.stop);
            const std::scoped_lock lock(reporting);
            countRun();
            if (!runs[i].judged && !runs[i].claimed && m_lostRuns++ == 0)
                m_firstLoss = oneLine(scenarios[i].path.string() + ": " + runs[i].failure);
        });
        return runs;
    }

    /// The trials to come are taken to need as many runs as those so far.
    void countRun()
    {
        const auto perTrial = m_result.trials.empty() ? double(m_split.tuning.size())
                                                      : double(m_trialRuns) / double(m_result.trials.size());
        const double expected = perTrial * double(m_request.budget) + 2 * double(m_split.heldOut.size());
        m_fraction = std::clamp(double(++m_runs) / expected, m_fraction, 0.99);
        m_progress.report(m_fraction);
    }

    /// Claims and verdicts are never mixed, or weights could pass by leaving no solution.
    std::vector<Grade> gradesOf(std::span<const GradedRun> runs) const
    {
        std::vector<Grade> grades(runs.size());
        std::ranges::transform(runs, grades.begin(), [this](const GradedRun& run) {
            return (m_result.isSelfReported && !run.judged ? run.claimed : run.judged).value_or(Grade{.isLost = true});
        });
        return grades;
    }

    std::vector<Grade> gradeStart()
    {
        const std::vector<GradedRun> runs = runsOf(m_result.before, m_split.tuning);
        m_result.isSelfReported = std::ranges::none_of(runs, [](const auto& run) { return run.judged.has_value(); });
        if (std::ranges::none_of(runs, [](const GradedRun& run) { return run.judged || run.claimed; }))
            throw InputError({.problem = fmt::format("the planner {} left no result on any scenario ({})",
                                                     m_request.planner.name, runs.front().failure),
                              .remedy = "make it work with egoscope plan first"});
        if (m_result.isSelfReported && m_request.objective == Objective::Comfort)
            throw InputError({.problem = fmt::format("the planner {} leaves no trajectory to measure comfort on",
                                                     m_request.planner.name),
                              .remedy = "have it write a solution, or tune for pass-rate or safety"});
        return gradesOf(runs);
    }

    void record(const NamedValues& weights, const Contest::Result& result)
    {
        m_result.trials.push_back({weights, result});
        m_trialRuns += result.runs;
        if (result.isBest)
            m_result.after = weights;
    }

    Contest::Result challenge(Contest& contest, const NamedValues& weights)
    {
        return contest.challenge([&](std::span<const std::size_t> indices) {
            std::vector<TuningScenario> stage(indices.size());
            std::ranges::transform(indices, stage.begin(), [this](std::size_t i) { return m_split.tuning[i]; });
            return gradesOf(runsOf(weights, stage));
        });
    }

    void search()
    {
        constexpr int mostRepeats = 1000; // In a row: a small space has then been used up.
        Contest contest(m_request.objective, gradeStart());
        record(m_result.before, {.runs = m_split.tuning.size(), .isBest = true});
        int repeats = 0;
        minimise(m_space.start(), m_request.seed, [&](std::span<const double> point) -> std::optional<double> {
            const bool isPerfect = m_request.objective == Objective::PassRate &&
                                   contest.standing().after.passed == std::ssize(m_split.tuning);
            if (isPerfect || m_result.trials.size() >= m_request.budget || ++repeats > mostRepeats)
                return std::nullopt;
            const NamedValues weights = m_space.at(point);
            if (const auto known = std::ranges::find(m_result.trials, weights, &TuningTrial::weights);
                known != m_result.trials.end())
                return known->result.loss;
            repeats = 0;
            record(weights, challenge(contest, weights));
            return m_result.trials.back().result.loss;
        });
        m_result.tuning.comparison = contest.standing();
    }

    void testOnHeldOut()
    {
        const std::vector<Grade> before = gradesOf(runsOf(m_result.before, m_split.heldOut));
        m_result.heldOut.comparison = compareGrades(
            before, m_result.after == m_result.before ? before : gradesOf(runsOf(m_result.after, m_split.heldOut)));
    }

    void writePreset()
    {
        const FileContent preset{freeNameFor(m_request.preset), m_planner.presetOf(m_result.after)};
        writeFile(preset);
        m_result.presetPath = preset.path;
        if (preset.path != m_request.preset)
            m_result.notices.push_back(fmt::format("{} has appeared meanwhile, so the preset is {}",
                                                   m_request.preset.string(), preset.path.string()));
    }

    const TuneRequest& m_request;
    const Progress& m_progress;
    TunablePlanner m_planner;
    WeightSpace m_space;
    TuneResult m_result;
    Split m_split;
    std::size_t m_runs = 0;
    std::size_t m_lostRuns = 0;
    std::string m_firstLoss;
    std::size_t m_trialRuns = 0; ///< Those of the trials that have ended.
    double m_fraction = 0;
};

} // namespace

TuneResult tuneWeights(const TuneRequest& request, const Progress& progress)
{
    return Tuning(request, progress).run();
}

} // namespace egoscope

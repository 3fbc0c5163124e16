#include "app/stress/Stress.h"

#include "app/JudgeSolution.h"
#include "app/Lineage.h"
#include "app/Parallel.h"
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/batch/ScenarioList.h"
#include "app/edit/OperationText.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"
#include "app/stress/Search.h"
#include "checker/Checker.h"
#include "checker/measures/Measures.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"
#include "planner/Stopwatch.h"

#include <QTemporaryDir>

#include <fmt/format.h>

#include <atomic>

namespace egoscope {
namespace {

namespace fs = std::filesystem;
using namespace stress;

constexpr std::string_view scenarioName = "scenario.xml";
constexpr std::string_view witnessName = "witness.xml";

std::optional<double> minRiskOf(const Scenario& scenario, const Ego& ego)
{
    const std::vector<Measure> measures = measuresOf(scenario, ego);
    const std::optional<Reading> worst = std::ranges::find(measures, "min_risk", &Measure::name)->worst;
    return worst ? std::optional(worst->value) : std::nullopt;
}

std::string whyUnjudged(const PlanResult& run)
{
    return run.failure.empty() ? "no solution to judge" : run.failure;
}

/// A hidden folder among the finds, so that one that turns out to be a find is only renamed.
class Scratch {
public:
    explicit Scratch(const fs::path& parent) : m_folder(toQString(parent / ".trying-XXXXXX"))
    {
        if (!m_folder.isValid())
            throw WriteError(parent, m_folder.errorString().toStdString());
    }

    [[nodiscard]] fs::path path() const { return toPath(m_folder.path()) / "run"; }

private:
    QTemporaryDir m_folder;
};

class Stressing {
public:
    Stressing(const StressRequest& request, const fs::path& path, const std::stop_token& stop)
        : m_request(request), m_progress{.stop = stop}, m_file(readFile(path)), m_scenario(readScenario(m_file))
    {
        if (m_scenario.problems.size() != 1)
            throw InputError(
                {path, 0, fmt::format("has {} planning problems", m_scenario.problems.size()), "stress needs one"});
    }

    void search(StressedScenario& result)
    {
        const PlanResult baseline = run(m_scenario, [this] { return m_file.bytes; });
        result.hasPassed = baseline.hasPassed();
        if (!result.hasPassed) {
            result.problem = baseline.verdict && baseline.verdict->hasFailure()
                                 ? fmt::to_string(fmt::join(baseline.failedChecks(), ", "))
                                 : whyUnjudged(baseline);
            return;
        }
        const Ego ego = egosOf(m_scenario, *baseline.solution).front();
        result.minRisk = minRiskOf(m_scenario, ego);
        m_salt = m_request.planner.name + writeSolution(*baseline.solution);
        const Editor editor(m_scenario);
        Search search(editor, ego, m_request.seed, m_request.budget, [&](Edited& variant) {
            const PlanResult tried = run(variant.scenario, [&] { return bytesOf(variant); });
            if (!tried.verdict && result.crashes++ == 0)
                result.firstCrash = fmt::format("{}: {}", describe(variant.operations), whyUnjudged(tried));
            return tried.verdict && tried.verdict->hasFailure() ? tried.solution : std::nullopt;
        });
        while (std::ssize(result.finds) < m_request.finds) {
            std::optional<Break> found = search.next();
            if (!found)
                break;
            if (std::ranges::count(result.finds, describe(found->variant.operations), &StressFind::operations) > 0)
                continue;
            if (std::optional<StressFind> find = confirm(*found))
                result.finds.push_back(std::move(*find));
        }
        result.trials = search.trials();
        result.unwitnessed = search.unwitnessed();
    }

private:
    std::string bytesOf(Edited& variant) const
    {
        return writeVariant(m_file, m_scenario, variant.scenario, describe(variant.operations), m_salt);
    }

    PlanResult planIn(const Scratch& scratch, std::string bytes) const
    {
        return planScenario({.scenario = scratch.path() / scenarioName,
                             .folder = scratch.path(),
                             .planner = m_request.planner,
                             .scenarioBytes = std::move(bytes)},
                            m_progress);
    }

    /// Only an outside planner needs the scenario's bytes, and files.
    PlanResult run(const Scenario& scenario, const std::function<std::string()>& bytes) const
    {
        if (m_request.planner.outside)
            return planIn(Scratch(m_request.folder), bytes());
        PlanResult result{.solution = runPlanner(scenario, findPlanner(m_request.planner.name),
                                                 m_request.planner.settings, m_progress)
                                          .solution};
        result.verdict = judge(scenario, *result.solution);
        return result;
    }

    /// Does it all again on the files as they are written, and keeps them if the failure and a witness are still there.
    std::optional<StressFind> confirm(Break& found) const
    {
        const Scratch scratch(m_request.folder);
        const PlanResult failing = planIn(scratch, bytesOf(found.variant));
        if (!failing.verdict || !failing.verdict->hasFailure())
            return std::nullopt;
        const Scenario& variant = *failing.scenario;
        const Ego ego = egosOf(variant, *failing.solution).front();
        const std::optional<Witness> witness = findWitness(variant, ego, found.showsAt);
        if (!witness)
            return std::nullopt;
        const FileContent file{scratch.path() / witnessName, writeSolution(witness->solution)};
        const Verdict verdict = judge(variant, readSolution(file));
        if (!verdict.hasPassed())
            return std::nullopt;
        std::vector<FileContent> files = verdictFiles(verdict, verdictPathOf(file.path), file.path);
        files.push_back(file);
        writeFiles(files);

        const Check& first = *std::ranges::min_element(failing.verdict->checks, {}, &Check::precedence);
        return StressFind{keep(scratch, variant, *failing.solution),
                          describe(found.variant.operations),
                          failing.failedChecks(),
                          first.spans.empty() && !failing.failure.empty() ? failing.failure : first.message,
                          found.showsAt,
                          witness->sharedUntil,
                          minRiskOf(variant, ego)};
    }

    /// Under the variant's id. An earlier search may have left the very same find there, which then stays as it is.
    fs::path keep(const Scratch& scratch, const Scenario& variant, const Solution& failing) const
    {
        for (int number = 1;; ++number) {
            fs::path folder = m_request.folder / (number == 1 ? variant.id : fmt::format("{}_{}", variant.id, number));
            std::error_code error;
            fs::rename(scratch.path(), folder, error);
            if (error && !isPresent(folder))
                throw WriteError(folder, error.message());
            if (!error ||
                (hasFingerprint(folder / scenarioName, variant.fingerprint) && isPresent(folder / witnessName) &&
                 hasFingerprint(folder / (PlanRequest().stem + ".xml"), failing.fingerprint)))
                return folder;
        }
    }

    const StressRequest& m_request;
    Progress m_progress;
    FileContent m_file;
    Scenario m_scenario;
    std::string m_salt; ///< Gives another planner's variants other ids, and so other folders.
};

} // namespace

std::vector<StressedScenario> stressPlanner(const StressRequest& request, const Progress& progress)
{
    const std::vector<ListedScenario> listed = listScenarios(request.paths, request.folder);
    std::error_code error;
    if (fs::create_directories(request.folder, error); error)
        throw WriteError(request.folder, error.message());
    std::vector<StressedScenario> results(listed.size());
    std::atomic<std::size_t> done = 0;
    inParallel(listed.size(), request.jobs, [&](std::size_t i) {
        const Stopwatch stopwatch;
        StressedScenario& result =
            results[i] = {.path = listed[i].path, .problem = listed[i].error, .isError = !listed[i].error.empty()};
        try {
            if (!result.isError)
                Stressing(request, listed[i].path, progress.stop).search(result);
        } catch (const WriteError&) {
            throw;
        } catch (const InputError& fault) {
            result.problem = fault.what();
            result.isError = true;
        }
        result.milliseconds = stopwatch.milliseconds();
        progress.report(double(++done) / double(listed.size()));
    });
    return results;
}

} // namespace egoscope

#include "app/tune/Grading.h"

#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "checker/Checker.h"
#include "checker/measures/Measures.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"

#include <QDir>
#include <QTemporaryDir>

namespace egoscope {
namespace {

constexpr double safeTimeToCollision = 3;
constexpr double safeClearance = 1;
constexpr double secondsOfJerk = 1; ///< Turns a jerk into an acceleration.

/// The share of `safe` by which the least reading falls short of it.
double shortfallOf(const Measure& measure, double safe)
{
    return measure.worst ? std::max(0.0, 1 - measure.worst->value / safe) : 0;
}

double rootMeanSquareOf(const Measure& measure)
{
    double mean = 0;
    for (const Reading& reading : measure.readings)
        mean += reading.value * reading.value / double(measure.readings.size());
    return std::sqrt(mean);
}

/// Of several egos, the worst counts.
Grade gradeOf(const Scenario& scenario, const Solution& solution, const Verdict& verdict, bool hasPassed)
{
    const auto fails = [&verdict](std::string_view check) { return verdict.find(check)->status == Status::Fail; };
    Grade grade{hasPassed, fails("obstacle_collision") || fails("ego_collision")};
    if (!hasPassed)
        return grade;
    for (const Ego& ego : egosOf(scenario, solution)) {
        const std::vector<Measure> measures = measuresOf(scenario, ego);
        const auto named = [&measures](std::string_view name) -> const Measure& {
            return *std::ranges::find(measures, name, &Measure::name);
        };
        grade.risk = std::max({grade.risk, shortfallOf(named("time_to_collision"), safeTimeToCollision),
                               shortfallOf(named("clearance"), safeClearance)});
        grade.discomfort = std::max(grade.discomfort, std::hypot(rootMeanSquareOf(named("acceleration")),
                                                                 rootMeanSquareOf(named("lateral_acceleration")),
                                                                 secondsOfJerk * rootMeanSquareOf(named("jerk"))));
    }
    return grade;
}

GradedRun gradeBundled(const Scenario& scenario, const PlannerChoice& planner, const Progress& progress)
{
    try {
        const PlannedRun run = runPlanner(scenario, findPlanner(planner.name), planner.settings, progress);
        // Through its text, so that a borderline verdict is the one that the written file would get.
        const Solution written = readSolution({"solution", writeSolution(run.solution)});
        const Verdict verdict = judge(scenario, written);
        return {gradeOf(scenario, written, verdict, verdict.hasPassed())};
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        return {.failure = error.what()};
    }
}

GradedRun gradeOutside(const Scenario& scenario, const std::filesystem::path& path, const PlannerChoice& planner,
                       const Progress& progress)
{
    const QTemporaryDir folder(QDir::temp().filePath("egoscope-tune-XXXXXX"));
    if (!folder.isValid())
        throw InputError({toPath(QDir::tempPath()), 0, "cannot be written", "set TMPDIR to a folder with free space"});
    const PlanResult result = planScenario({path, toPath(folder.path()), planner}, progress);
    GradedRun run{.failure = result.failure};
    if (result.verdict)
        run.judged = gradeOf(scenario, *result.solution, *result.verdict, result.hasPassed());
    else if (const std::optional<Claim>& claim = result.report->claim)
        run.claimed = {claim->isSuccess && result.report->ending == Ending::Finished,
                       !claim->isSuccess && textOf(claim->message).contains("collision", Qt::CaseInsensitive)};
    return run;
}

} // namespace

GradedRun gradeRun(const TuningScenario& scenario, const PlannerChoice& planner, const std::stop_token& stop)
{
    const Progress progress{.stop = stop};
    progress.report(0);
    const Scenario read = readScenario(readFile(scenario.path));
    if (read.fingerprint != scenario.fingerprint)
        throw InputError({scenario.path, 0, "has changed since the tuning began", "tune again"});
    return planner.outside ? gradeOutside(read, scenario.path, planner, progress)
                           : gradeBundled(read, planner, progress);
}

} // namespace egoscope

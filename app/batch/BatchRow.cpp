#include "app/batch/BatchRow.h"

#include "app/ScenarioName.h"
#include "app/folder/Run.h"
#include "model/io/Rounding.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

std::string causeOf(const Check& check)
{
    static const std::map<std::string_view, std::string_view> causes{
        {"solved_all_problems", "problem unsolved"}, {"goal_reached", "goal missed"},
        {"starts_at_correct_state", "wrong start"},  {"obstacle_collision", "collision"},
        {"boundary_collision", "off the road"},      {"ego_collision", "egos collide"},
        {"solution_feasible", "infeasible"}};
    return std::string(check.status == Status::Skip ? "check skipped" : causes.at(check.name));
}

void describeVerdict(const Run& run, BatchRow& row)
{
    row.outcome = "judged";
    row.solutionFingerprint = run.solution->fingerprint;
    row.hasPassed = run.verdict->hasPassed();
    row.failedChecks = fmt::to_string(fmt::join(run.verdict->namesOf(Status::Fail), " "));
    row.endStep = stepsOf(run.egos).last;
    if (row.hasPassed)
        return;
    const Check& first = *std::ranges::min_element(run.verdict->checks, {}, &Check::precedence);
    row.cause = causeOf(first);
    row.detail = oneLine(first.evidence.empty() ? first.message : first.evidence.front().text);
    if (first.steps())
        row.failureStep = first.steps()->first;
}

void describeEgos(std::span<const EgoAnalysis> egos, BatchRow& row)
{
    row.cost = egos.empty() ? BatchRow::Figure() : 0;
    for (const EgoAnalysis& ego : egos) {
        row.costFunction += (row.costFunction.empty() ? "" : "+") + ego.cost.id;
        row.cost = row.cost && ego.cost.total ? figureOf(*row.cost + *ego.cost.total) : std::nullopt;
        for (std::size_t i = 0; i < measureKinds.size(); ++i) {
            const std::optional<Reading>& reading = ego.measures[i].worst;
            const MeasureKind& kind = measureKinds[i];
            if (reading && (!row.worst[i] || kind.severity(reading->value) > kind.severity(*row.worst[i])))
                row.worst[i] = figureOf(kind.worstIs == Worst::Least ? reading->value : std::abs(reading->value));
        }
    }
}

void describeReport(const Report& report, BatchRow& row)
{
    row.outcome = report.outcome();
    row.reason = report.failure;
    if (row.outcome != "judged") {
        row.hasPassed = false;
        row.cause = row.outcome;
    }
    if (!report.claim)
        return;
    row.claimed = report.claim->text();
    row.claimedCost = report.claim->cost;
    if (row.outcome == "self-reported") {
        row.cause += report.claim->isSuccess ? " success" : " failure";
        row.endStep = report.claim->step;
    }
}

} // namespace

std::string BatchRow::family() const
{
    return scenarioId.empty() ? "unknown" : std::string(ScenarioName(scenarioId).family());
}

void describeRun(const Run& run, BatchRow& row)
{
    const Scenario& scenario = *run.scenario;
    row.scenarioId = canonicalScenarioId(scenario.id);
    row.scenarioFingerprint = scenario.fingerprint;
    for (const PlanningProblem& problem : scenario.problems)
        row.duration =
            std::max(row.duration, figureOf(double(problem.deadline() - problem.initial.step) * scenario.dt));
    if (run.verdict)
        describeVerdict(run, row);
    describeEgos(run.analysis.egos, row);
    if (run.report)
        describeReport(*run.report, row);
}

BatchRow::Figure figureOf(double value)
{
    return std::isfinite(rounded(value)) ? BatchRow::Figure(rounded(value)) : std::nullopt;
}

} // namespace egoscope

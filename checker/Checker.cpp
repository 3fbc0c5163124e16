#include "checker/Checker.h"

#include "checker/OfficialNotes.h"
#include "checker/checks/Checks.h"

namespace egoscope {

Verdict judge(const Scenario& scenario, const Solution& solution)
{
    return judge(scenario, solution, egosOf(scenario, solution));
}

Verdict judge(const Scenario& scenario, const Solution& solution, std::span<const Ego> egos)
{
    Verdict verdict{.scenarioFingerprint = scenario.fingerprint,
                    .solutionFingerprint = solution.fingerprint,
                    .benchmarkId = solution.benchmarkId,
                    .scenarioId = canonicalScenarioId(scenario.id),
                    .dt = scenario.dt,
                    .tool = thisProgram()};
    verdict.checks.push_back(checkSolvedAllProblems(scenario, egos));
    verdict.checks.push_back(checkGoalReached(egos));
    verdict.checks.push_back(checkStartsAtCorrectState(egos));
    verdict.checks.push_back(checkObstacleCollision(scenario.obstacles, egos, scenario.dt));
    verdict.checks.push_back(checkBoundaryCollision(scenario, egos));
    verdict.checks.push_back(checkEgoCollision(egos));
    verdict.checks.push_back(checkSolutionFeasible(egos, scenario.dt));
    addOfficialNotes(verdict, scenario, solution, egos);
    return verdict;
}

} // namespace egoscope

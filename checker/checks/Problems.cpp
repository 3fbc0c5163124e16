#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"

#include <fmt/core.h>

namespace egoscope {

Check checkSolvedAllProblems(const Scenario& scenario, std::span<const Ego> egos)
{
    std::vector<Evidence> evidence;
    for (const Ego& ego : egos)
        if (!ego.problem)
            evidence.push_back(unknownProblem(ego));
    const bool hasUnknown = !evidence.empty();

    for (const PlanningProblem& problem : scenario.problems)
        if (std::ranges::find(egos, problem.id, &Ego::problemId) == egos.end())
            evidence.push_back({.text = fmt::format("planning problem {} has no trajectory", problem.id),
                                .problemId = problem.id,
                                .place = problem.initial.pose.position});

    Check check = outcomeOf("solved_all_problems", std::move(evidence));
    if (hasUnknown && check.evidence.size() == 2) // One wrong id, most likely: both halves tell the story.
        check.message = check.evidence.front().text + "; " + check.evidence.back().text;
    return check;
}

} // namespace egoscope

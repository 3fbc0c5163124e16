#include "model/scene/Scenario.h"

#include <regex>

namespace egoscope {

const PlanningProblem* Scenario::findProblem(Id problem) const
{
    const auto found = std::ranges::find(problems, problem, &PlanningProblem::id);
    return found == problems.end() ? nullptr : &*found;
}

StepRange Scenario::steps() const
{
    StepRange all{lastPossibleStep, -lastPossibleStep};
    for (const PlanningProblem& problem : problems)
        all = all.joined({problem.initial.step, problem.deadline()});
    for (const Obstacle& obstacle : obstacles)
        if (!obstacle.isFixed())
            all = all.joined(obstacle.lifetime());
    return all.first <= all.last ? all : StepRange{};
}

Bounds Scenario::bounds() const
{
    Bounds all;
    for (const Lanelet& lanelet : lanelets) {
        all.add(Bounds::of(lanelet.left.points));
        all.add(Bounds::of(lanelet.right.points));
    }
    for (const Obstacle& obstacle : obstacles)
        if (!obstacle.states.empty())
            all.add(boundsOf(obstacle.footprint(obstacle.states.front())));
    for (const PlanningProblem& problem : problems)
        all.add(Bounds::around(problem.initial.pose.position));
    return all;
}

std::string canonicalScenarioId(std::string_view id)
{
    constexpr std::size_t longestId = 1000; // The matcher recurses once a character.
    static const std::regex wellFormed(
        R"((C-)?[A-Z]{3}_[a-zA-Z0-9]+-[1-9][0-9]*(_[1-9][0-9]*(_[STPI](-[1-9][0-9]*)+)?)?)");
    if (id.size() <= longestId && std::regex_match(id.begin(), id.end(), wellFormed))
        return std::string(id);

    std::string name(id.substr(0, longestId / 2));
    std::erase_if(name, [](char character) { return !std::isalnum(character, std::locale::classic()); });
    return "ZAM_" + (name.empty() ? "Unnamed" : name) + "-1";
}

bool isSameScenario(std::string_view first, std::string_view second)
{
    return first == second || canonicalScenarioId(first) == canonicalScenarioId(second);
}

} // namespace egoscope

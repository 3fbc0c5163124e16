#include "app/edit/Draft.h"

#include "model/io/Rounding.h"
#include "model/road/Route.h"
#include "planner/Planner.h"

#include <fmt/format.h>

namespace egoscope::edit {

Objection::Objection(const std::string& problem, std::string_view remedy)
    : std::runtime_error(Diagnostic{.problem = problem, .remedy = std::string(remedy)}.text())
{
}

TimeStep Setting::stepAt(double seconds) const
{
    return TimeStep(Interval{-lastPossibleStep, lastPossibleStep}.clamp(std::round(seconds / scenario.dt)));
}

double Setting::secondsAt(TimeStep step) const
{
    return rounded(step * scenario.dt);
}

std::size_t Setting::indexOf(const Operation& operation) const
{
    const auto isMeant = [&operation](const Obstacle& obstacle) {
        return std::to_string(obstacle.id) == operation.subject;
    };
    const std::vector<Obstacle>& obstacles = scenario.obstacles;
    if (std::ranges::count_if(obstacles, isMeant) > 1)
        throw Objection("several obstacles have that id", "give each its own");
    if (const auto found = std::ranges::find_if(obstacles, isMeant); found != obstacles.end())
        return std::size_t(found - obstacles.begin());
    constexpr std::size_t mostListed = 20;
    std::vector<Id> ids;
    for (const Obstacle& obstacle : std::span(obstacles).first(std::min(obstacles.size(), mostListed)))
        ids.push_back(obstacle.id);
    throw Objection("there is no such obstacle", ids.empty() ? "add one first"
                                                             : fmt::format("choose one of {}{}", fmt::join(ids, ", "),
                                                                           obstacles.size() > mostListed ? ", …" : ""));
}

const PlanningProblem& Setting::problemOf(const Operation& operation) const
{
    if (scenario.problems.empty())
        throw Objection("the scenario has no planning problem, and so no ego", "name ids and places instead");
    const PlanningProblem* problem =
        operation.problem ? scenario.findProblem(Id(*operation.problem)) : &scenario.problems.front();
    if (!problem)
        throw Objection("there is no such planning problem", "egoscope info lists them");
    return *problem;
}

traffic::Line Setting::egoLine(const PlanningProblem& problem, double beyond) const
{
    Route route = routeAlong(findWays(lanes(), problem, beyond, Links::Inferred).front(), problem.initial, beyond);
    return {std::move(route.path), route.startStation};
}

TimeStep Setting::lastStepOfAdded() const
{
    constexpr double shortest = 10; // Seconds, where nothing else says how long the scenario is.
    const StepRange steps = scenario.steps();
    return steps.first +
           std::clamp(steps.last > steps.first ? steps.last - steps.first : stepAt(shortest), 1, maxRunSteps);
}

bool Setting::hasAdded() const
{
    return !scenario.obstacles.empty() &&
           std::ranges::count(editor.scenario().obstacles, scenario.obstacles.back().id, &Obstacle::id) == 0;
}

Draft::Draft(const Setting& setting) : Setting(setting), traffic(scenario, lanes(), scenario.obstacles)
{
    // One that has driven off the map has ended no recording, and may be held up.
    if (hasAdded())
        traffic.lastAtLeastUntil(lastStepOfAdded());
}

} // namespace egoscope::edit

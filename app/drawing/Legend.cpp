#include "app/drawing/Legend.h"

#include "app/drawing/Fan.h"
#include "app/drawing/Look.h"

#include <fmt/core.h>

#include <map>
#include <ranges>

namespace egoscope {
namespace {

void addCandidates(std::vector<LegendEntry>& legend, const Stage& stage, TimeStep step)
{
    constexpr std::size_t mostReasons = 8;
    std::map<std::pair<bool, std::string>, Colour> outcomes;
    for (const FanLine& line : fanAt(stage.replay(), step, stage.layers))
        outcomes[{!line.candidate->feasible, outcomeOf(*line.candidate)}] = line.stroke.colour;
    if (!stage.layers.coloursByRank)
        for (const auto& [outcome, colour] : outcomes | std::views::take(mostReasons))
            legend.push_back({outcome.first ? outcome.second : "feasible candidate", {colour}, true});
    else if (!outcomes.empty())
        legend.push_back({"candidates, cheap to costly",
                          {look::ranked(0).colour, look::ranked(0.5).colour, look::ranked(1).colour},
                          true});
}

} // namespace

std::vector<LegendEntry> legendOf(const Stage& stage, TimeStep step)
{
    const Scenario& scenario = stage.replay().scenario();
    std::vector<LegendEntry> legend;
    if (!stage.replay().actors().empty())
        legend.push_back({"ego", {look::ego.fill}});
    if (stage.other)
        legend.push_back({oneLine(stage.otherName), {look::otherPath.colour}});
    if (stage.original)
        legend.push_back({"before the edits", {look::unedited.stroke.colour}, true});
    for (const auto& [text, style] :
         {std::pair("vehicle", look::vehicle), std::pair("pedestrian, cyclist", look::vulnerable),
          std::pair("static", look::fixedObstacle)})
        if (std::ranges::count(scenario.obstacles, style, look::bodyOf) > 0)
            legend.push_back({text, {style.fill}});
    if (stage.layers.has(Layer::Occupancies) &&
        std::ranges::any_of(scenario.obstacles, [](const Obstacle& obstacle) { return !obstacle.occupancies.empty(); }))
        legend.push_back({"occupancy", {look::occupancy.stroke.colour}});
    if (std::ranges::any_of(scenario.problems, [](const PlanningProblem& problem) {
            return std::ranges::any_of(problem.goals, [](const GoalState& goal) { return !goal.region.empty(); });
        }))
        legend.push_back({"goal", {look::goal.stroke.colour}});

    if (!stage.replay().failures().empty())
        legend.push_back({"failure", {look::alarm}, true});
    if (stage.replay().hasPlans() && stage.layers.has(Layer::Plan)) {
        LegendEntry& plan = legend.emplace_back(fmt::format("plan, −{0} to +{0} m/s²", look::accelerationScale));
        plan.isLine = true;
        for (const double fraction : {-1.0, -0.5, 0.0, 0.5, 1.0})
            plan.colours.push_back(look::plan(fraction * look::accelerationScale).colour);
    }
    if (stage.layers.has(Layer::Candidates))
        addCandidates(legend, stage, step);
    return legend;
}

} // namespace egoscope

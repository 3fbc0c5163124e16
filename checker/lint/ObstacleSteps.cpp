#include "checker/checks/Outcome.h"
#include "checker/lint/Rules.h"

namespace egoscope {
namespace {

std::vector<StepRange> skippedSteps(const Obstacle& obstacle)
{
    std::vector<StepRange> present;
    present.reserve(obstacle.states.size() + obstacle.occupancies.size());
    for (const ObstacleState& state : obstacle.states)
        present.push_back({state.step, state.step});
    for (const Occupancy& occupancy : obstacle.occupancies)
        present.push_back(occupancy.steps);
    present = merged(std::move(present));

    std::vector<StepRange> skipped;
    for (std::size_t i = 1; i < present.size(); ++i)
        skipped.push_back({present[i - 1].last + 1, present[i].first - 1});
    return skipped;
}

std::vector<StepRange> repeatedSteps(const Obstacle& obstacle)
{
    std::vector<StepRange> repeated;
    for (std::size_t i = 1; i < obstacle.states.size(); ++i)
        if (const TimeStep step = obstacle.states[i].step; step == obstacle.states[i - 1].step)
            repeated.push_back({step, step});
    return merged(std::move(repeated));
}

void warn(std::string_view rule, const Obstacle& obstacle, std::string_view fault, std::span<const StepRange> ranges,
          LintIssues& issues)
{
    if (ranges.empty())
        return;
    std::string text = fmt::format("{}: it has {} at {}", describe(obstacle), fault, describe(ranges.front()));
    if (ranges.size() > 1)
        text += fmt::format(" (and {} more, up to step {})", ranges.size() - 1, ranges.back().last);
    issues.push_back({Severity::Warning, rule, obstacle.id, std::move(text)});
}

} // namespace

void lintObstacleSteps(const Scenario& scenario, LintIssues& issues)
{
    for (const Obstacle& obstacle : scenario.obstacles) {
        warn("skipped_steps", obstacle, "no state", skippedSteps(obstacle), issues);
        warn("repeated_steps", obstacle, "several states", repeatedSteps(obstacle), issues);
        if (obstacle.wasListedOutOfOrder)
            issues.push_back(
                {Severity::Warning, "unordered_steps", obstacle.id,
                 fmt::format("{}: its states are not listed in the order of their steps", describe(obstacle))});
    }
}

} // namespace egoscope

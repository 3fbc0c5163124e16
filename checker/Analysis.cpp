#include "checker/Analysis.h"

#include <fmt/core.h>

namespace egoscope {

std::vector<SummaryLine> EgoAnalysis::summary() const
{
    std::vector<SummaryLine> lines;
    for (const Measure& measure : measures) {
        if (!measure.worst)
            continue;
        const auto [step, value, obstacleId] = *measure.worst;
        // Adding zero turns a rounded -0 into 0.
        const std::string amount = measure.unit.empty()
                                       ? fmt::format("{:g}", value)
                                       : fmt::format("{:.2f} {}", std::round(value * 100) / 100 + 0.0, measure.unit);
        lines.push_back(
            {std::string(measure.label),
             fmt::format("{} at step {}{}", amount, step, obstacleId ? fmt::format(", obstacle {}", *obstacleId) : ""),
             step});
    }
    lines.push_back({"cost " + cost.id, cost.total ? fmt::format("{:.6g}", *cost.total) : "none: " + cost.problem});
    return lines;
}

Analysis analyse(const Scenario& scenario, const Solution& solution, std::span<const Ego> egos,
                 std::string_view costFunction)
{
    Analysis analysis{lint(scenario), findingsOf(scenario, egos), analyseEgos(scenario, solution, egos, costFunction)};
    std::erase_if(analysis.scenarioErrors, [](const LintIssue& issue) { return issue.severity != Severity::Error; });
    return analysis;
}

std::vector<EgoAnalysis> analyseEgos(const Scenario& scenario, const Solution& solution, std::span<const Ego> egos,
                                     std::string_view costFunction)
{
    std::vector<EgoAnalysis> analyses;
    analyses.reserve(egos.size());
    for (std::size_t i = 0; i < egos.size(); ++i)
        analyses.push_back(
            {egos[i].problemId, measuresOf(scenario, egos[i]),
             benchmarkCost(scenario, egos[i],
                           costFunction.empty() ? solution.trajectories[i].costFunction : costFunction)});
    return analyses;
}

} // namespace egoscope

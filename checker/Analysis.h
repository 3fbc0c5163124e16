#pragma once

#include "checker/cost/BenchmarkCost.h"
#include "checker/findings/Findings.h"
#include "checker/lint/Lint.h"
#include "checker/measures/Measures.h"

namespace egoscope {

struct SummaryLine {
    std::string label;
    std::string text;
    std::optional<TimeStep> step;
};

struct EgoAnalysis {
    Id problemId = 0;
    std::vector<Measure> measures;
    BenchmarkCost cost;

    /// A line for the worst value of each measure that has one, and one for the cost.
    [[nodiscard]] std::vector<SummaryLine> summary() const;
};

/// What there is to know about a run beyond its verdict.
struct Analysis {
    std::vector<LintIssue> scenarioErrors; ///< Reasons why no planner could have passed.
    std::vector<Finding> findings;
    std::vector<EgoAnalysis> egos;
};

/// `egos` are `egosOf(scenario, solution)`. An empty `costFunction` means the one that the solution names.
[[nodiscard]] Analysis analyse(const Scenario& scenario, const Solution& solution, std::span<const Ego> egos,
                               std::string_view costFunction = {});

/// Only `Analysis::egos`.
[[nodiscard]] std::vector<EgoAnalysis> analyseEgos(const Scenario& scenario, const Solution& solution,
                                                   std::span<const Ego> egos, std::string_view costFunction = {});

} // namespace egoscope

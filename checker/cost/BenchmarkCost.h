#pragma once

#include "checker/Ego.h"

namespace egoscope {

struct CostTerm {
    std::string_view name; ///< As in the benchmark's documentation: `T`, `SR`, `D`, ...
    double weight = 0;
    double value = 0; ///< Before weighting.
};

struct BenchmarkCost {
    std::string id;              ///< `SM1`, `JB1`, ...
    std::optional<double> total; ///< None when it cannot be computed.
    std::vector<CostTerm> terms;
    std::string problem; ///< Why there is no total.
};

/// The eight cost functions that a benchmark id can name.
[[nodiscard]] std::span<const std::string_view> costFunctionIds();

/// One ego's cost as the CommonRoad leaderboard computes it, oddities included.
[[nodiscard]] BenchmarkCost benchmarkCost(const Scenario& scenario, const Ego& ego, std::string_view id);

} // namespace egoscope

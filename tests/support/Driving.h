#pragma once

#include "model/run/Solution.h"
#include "model/scene/Scenario.h"

/// Judgements of a planned run that take nothing from the planner.
namespace egoscope::test {

/// The summaries of the checks that do not pass; empty when all seven do.
[[nodiscard]] std::string failuresOf(const Scenario& scenario, const Solution& solution);

/// Whether the run has a finding of a kind, such as `red_light`.
[[nodiscard]] bool hasFinding(const Scenario& scenario, const Solution& solution, std::string_view kind);

/// Whether every one of a fan of inputs touches an obstacle within a second of the trajectory's end. An obstacle whose
/// recording ends with the run or later keeps its last velocity.
[[nodiscard]] bool endsDoomed(const Scenario& scenario, const Trajectory& trajectory);

/// Absolute values, one for each step that has one.
struct Harshness {
    std::vector<double> accelerations;
    std::vector<double> jerks;
    std::vector<double> steeringRates;
    std::vector<double> lateralAccelerations;

    void add(const Trajectory& trajectory, double dt);
};

/// The least value that a share of the values do not exceed.
[[nodiscard]] double percentile(std::vector<double> values, double share);

} // namespace egoscope::test

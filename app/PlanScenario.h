#pragma once

#include "model/run/Verdict.h"
#include "planner/ClosedLoop.h"

#include <filesystem>

namespace egoscope {

struct PlanRequest {
    std::filesystem::path scenario;
    std::filesystem::path folder; ///< Created if need be. The scenario is copied into it.
    std::string planner;          ///< One of `bundledPlanners()`.
    std::string stem = "planner_solution";
    PlannerSettings settings;
};

struct PlanResult {
    std::filesystem::path scenarioPath; ///< In the folder.
    std::filesystem::path solutionPath;
    std::filesystem::path tracePath;
    std::filesystem::path verdictPath;
    Verdict verdict;                  ///< On the solution as it was written.
    std::vector<std::string> notices; ///< One line each, such as why the solution took another name.
    std::string failure;              ///< Why the planner found no way to a goal; empty when it did, or does not know.
    PlanningEffort effort;
};

/// Plans every problem of the scenario, judges the result, and writes the solution, its trace and its verdict. It
/// replaces only a solution that egoscope wrote for this scenario, and otherwise takes a free name. Throws `InputError`
/// or `Cancelled`, and has then replaced nothing.
[[nodiscard]] PlanResult planScenario(const PlanRequest& request, const Progress& progress = {});

} // namespace egoscope

#pragma once

#include "app/PlannerChoice.h"
#include "planner/Progress.h"

#include <filesystem>

namespace egoscope {

struct StressRequest {
    std::vector<std::filesystem::path> paths; ///< As for a batch.
    std::filesystem::path folder;
    PlannerChoice planner;
    unsigned seed = 1;
    int budget = 30; ///< Runs of the planner on one scenario's variants, after which nothing new is tried.
    int finds = 1;   ///< For each scenario, at most.
    unsigned jobs = 0;
};

/// A variant that the planner fails, with a witness that it can be passed without foresight.
struct StressFind {
    std::filesystem::path folder;
    std::string operations;
    std::vector<std::string> failedChecks;
    std::string why;
    TimeStep showsAt = 0;     ///< When the edit can first be seen.
    TimeStep sharedUntil = 0; ///< The witness is the failing run up to this step.
    std::optional<double> minRisk;
};

struct StressedScenario {
    std::string path;
    bool hasPassed = false; ///< Unedited. Only then is it searched.
    std::string problem;    ///< Why it was not searched.
    bool isError = false;   ///< That lies with the input, and not with the planner.
    std::optional<double> minRisk;
    int trials = 0;
    int unwitnessed = 0;    ///< Trials that the planner failed, and that may have been beyond any driver.
    int crashes = 0;        ///< Trials that gave no solution to judge.
    std::string firstCrash; ///< Its operations, and what happened.
    double milliseconds = 0;
    std::vector<StressFind> finds;

    [[nodiscard]] bool hasWithstood() const { return trials > 0 && crashes == 0 && finds.empty(); }
};

/// Searches the edits of each scenario that the planner passes for variants that it fails, and writes each find into a
/// folder of its own. The same request gives the same finds. Throws `InputError` or `Cancelled`.
[[nodiscard]] std::vector<StressedScenario> stressPlanner(const StressRequest& request, const Progress& progress = {});

} // namespace egoscope

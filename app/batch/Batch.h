#pragma once

#include "app/PlanScenario.h"

#include <optional>

namespace egoscope {

struct BatchRequest {
    std::vector<std::filesystem::path> paths; ///< Scenarios, and folders that are searched for them at any depth.
    std::filesystem::path folder;
    PlannerChoice planner;
    unsigned jobs = 0; ///< Zero for one a core.
};

/// How the planning of one scenario went.
struct PlanningFigures {
    std::size_t cycles = 0;
    double meanCycleMilliseconds = 0;
    double p99CycleMilliseconds = 0;
    double maxCycleMilliseconds = 0;
    double setupMilliseconds = 0;
    int medianCandidates = 0;
    std::size_t lateralOptimisations = 0;
    std::size_t fallbacks = 0;
};

struct BatchRow {
    std::filesystem::path scenario;
    std::filesystem::path folder; ///< Relative to the batch's.
    std::string solution;         ///< The file's name in it.
    bool hasPassed = false;
    std::vector<std::string> failedChecks;
    std::string outcome = "error"; ///< Or else as `Report::outcome`.
    std::string reason;            ///< The planner's for giving up, or why the scenario could not be planned.
    std::optional<Claim> claim;
    std::optional<PlanningFigures> figures; ///< Of a bundled planner.
    double totalMilliseconds = 0;           ///< From reading the scenario to the written files.
};

struct BatchResult {
    std::vector<BatchRow> rows; ///< In the order of the paths, and by name within a folder.
    std::filesystem::path tablePath;
};

/// Plans each scenario into a folder of its own, as `planScenario` does, and writes `results.csv`. A scenario that
/// cannot be planned is a row with its reason. Throws `Cancelled`, or `InputError` for a bad request.
[[nodiscard]] BatchResult runBatch(const BatchRequest& request, const Progress& progress = {});

} // namespace egoscope

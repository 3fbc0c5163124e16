#pragma once

#include "app/PlannerChoice.h"
#include "app/folder/Report.h"
#include "model/run/Verdict.h"
#include "planner/ClosedLoop.h"

namespace egoscope {

struct Attempt;

struct PlanRequest {
    std::filesystem::path scenario;
    std::filesystem::path folder; ///< Created if need be. The scenario is copied into it.
    PlannerChoice planner;
    std::string stem = "planner_solution";
    std::string scenarioBytes; ///< If the caller has read them already.
};

/// The path of a file that was not written is empty.
struct PlanResult {
    std::filesystem::path scenarioPath; ///< In the folder. With reactive traffic, the scenario as it was played.
    std::filesystem::path solutionPath;
    std::filesystem::path tracePath;
    std::filesystem::path verdictPath;
    std::filesystem::path reportPath;
    std::shared_ptr<const Scenario> scenario;
    std::optional<Solution> solution;
    std::optional<Verdict> verdict;   ///< On the solution as it was written. An outside planner may leave none.
    std::optional<Report> report;     ///< Of an outside planner.
    std::vector<std::string> notices; ///< One line each, such as why the solution took another name.
    std::string failure;              ///< Why the planner found no way to a goal, or did not finish; may be empty.
    PlanningEffort effort;            ///< Of a bundled planner.

    /// Seven passes, from a planner that finished.
    [[nodiscard]] bool hasPassed() const
    {
        return verdict && verdict->hasPassed() && (!report || report->ending == Ending::Finished);
    }

    [[nodiscard]] std::vector<std::string> failedChecks() const
    {
        return verdict ? verdict->namesOf(Status::Fail) : std::vector<std::string>();
    }

    /// The file that opens this run.
    [[nodiscard]] const std::filesystem::path& path() const { return verdict ? solutionPath : reportPath; }
};

/// Plans every problem of the scenario, judges the result, and writes the solution, its trace and its verdict, and an
/// outside planner's report and log. It replaces only a run that egoscope made for this scenario, and otherwise takes a
/// free name. Throws `InputError` or `Cancelled`, and has then replaced nothing.
[[nodiscard]] PlanResult planScenario(const PlanRequest& request, const Progress& progress = {});

/// The same, for an outside planner that has run already.
[[nodiscard]] PlanResult storeAttempt(const PlanRequest& request, Attempt& attempt);

} // namespace egoscope

#pragma once

#include "checker/measures/Measures.h"

#include <filesystem>

namespace egoscope {

struct Report;
struct Run;

/// The result of one planner on one scenario. A text is empty, and a figure absent, where it does not apply.
struct BatchRow {
    using Figure = std::optional<double>;

    std::string scenario; ///< The input's path, as it was given.
    std::string folder;   ///< Relative to the batch's.
    std::string planner;
    std::string prediction;
    bool hasPassed = false;
    std::string failedChecks;      ///< Names, with spaces between them.
    std::string outcome = "error"; ///< Or else as `Report::outcome`.
    std::string cause;             ///< A few words, the same for failures of one kind.
    std::string detail;            ///< The first failure, as `explain` words it.
    std::string reason;            ///< Why the planner gave up or crashed, or why a file could not be used.
    Figure failureStep;
    Figure endStep;
    Figure duration; ///< Of the scenario, in seconds.
    std::string costFunction;
    Figure cost;
    std::array<Figure, measureKinds.size()> worst; ///< Over all egos, and without a sign.

    Figure cycles;
    Figure meanCycleMilliseconds;
    Figure p99CycleMilliseconds;
    Figure maxCycleMilliseconds;
    Figure setupMilliseconds;
    Figure medianCandidates;
    Figure lateralOptimisations;
    Figure fallbacks;
    Figure totalMilliseconds;

    std::string claimed;
    Figure claimedCost;
    std::string solution; ///< Its name in `folder`, or for one that was only judged its path as it was given.
    std::string scenarioId;
    std::string scenarioFingerprint;
    std::string solutionFingerprint;

    // These two are stored, but are no columns.
    std::string key;  ///< Stands for the settings, the inputs' content and their place in the list.
    std::string base; ///< The working folder, if the solution was only judged.

    [[nodiscard]] bool isError() const { return outcome == "error"; }

    /// The path that users know it by.
    [[nodiscard]] const std::string& input() const { return base.empty() ? scenario : solution; }

    /// One line on why it did not pass.
    [[nodiscard]] const std::string& why() const
    {
        return !detail.empty() ? detail : !reason.empty() ? reason : claimed;
    }

    /// The map that the scenario is on, such as `DEU_Muc`.
    [[nodiscard]] std::string family() const;
};

/// Calls `visit(name, member)` for each column of `results.csv`, in order.
template <typename Row, typename Visit>
void forEachColumn(Row& row, Visit visit)
{
    visit("scenario", row.scenario);
    visit("folder", row.folder);
    visit("planner", row.planner);
    visit("prediction", row.prediction);
    visit("passed", row.hasPassed);
    visit("failed_checks", row.failedChecks);
    visit("outcome", row.outcome);
    visit("cause", row.cause);
    visit("detail", row.detail);
    visit("reason", row.reason);
    visit("failure_step", row.failureStep);
    visit("end_step", row.endStep);
    visit("duration_s", row.duration);
    visit("cost_function", row.costFunction);
    visit("cost", row.cost);
    for (std::size_t i = 0; i < measureKinds.size(); ++i)
        visit(measureKinds[i].name, row.worst[i]);
    visit("cycles", row.cycles);
    visit("mean_cycle_ms", row.meanCycleMilliseconds);
    visit("p99_cycle_ms", row.p99CycleMilliseconds);
    visit("max_cycle_ms", row.maxCycleMilliseconds);
    visit("setup_ms", row.setupMilliseconds);
    visit("median_candidates", row.medianCandidates);
    visit("lateral_optimisations", row.lateralOptimisations);
    visit("fallbacks", row.fallbacks);
    visit("total_ms", row.totalMilliseconds);
    visit("claimed", row.claimed);
    visit("claimed_cost", row.claimedCost);
    visit("solution", row.solution);
    visit("scenario_id", row.scenarioId);
    visit("scenario_fingerprint", row.scenarioFingerprint);
    visit("solution_fingerprint", row.solutionFingerprint);
}

/// Fills in all that the run itself says.
void describeRun(const Run& run, BatchRow& row);

/// To four decimals; absent unless it is finite.
[[nodiscard]] BatchRow::Figure figureOf(double value);

} // namespace egoscope

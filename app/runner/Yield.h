#pragma once

#include "app/runner/Attempt.h"
#include "model/run/Solution.h"
#include "model/run/Verdict.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// The part of an attempt's files that makes a run.
struct Yield {
    std::optional<FileContent> solution;
    std::optional<Solution> parsed;
    std::optional<FileContent> trace;
    std::optional<Verdict> verdict; ///< Ours, whenever there is a solution. One that the planner wrote is never used.
};

/// Takes the solution and its trace out of the attempt's files, judges them, and completes the report. What cannot be
/// read stays among the files, and the report or a notice says why.
[[nodiscard]] Yield takeYield(Attempt& attempt, const Scenario& scenario);

} // namespace egoscope

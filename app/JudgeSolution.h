#pragma once

#include "model/run/Solution.h"
#include "model/run/Verdict.h"
#include "model/scene/Scenario.h"

#include <filesystem>

namespace egoscope {

struct JudgeRequest {
    std::filesystem::path scenario;
    std::filesystem::path solution;
    std::filesystem::path output; ///< By default beside the solution, under its stem.
};

struct JudgeResult {
    Verdict verdict;
    std::filesystem::path verdictPath;
    std::string verdictText;          ///< The JSON that was written.
    std::vector<std::string> notices; ///< One line each.
};

/// Judges a solution and writes the verdict, keeping any fresh one from another tool beside it. Throws `InputError`,
/// and has then replaced nothing.
[[nodiscard]] JudgeResult judgeSolution(const JudgeRequest& request);

/// None when the solution names this scenario.
[[nodiscard]] std::optional<Diagnostic> otherScenarioWarning(const Scenario& scenario, const Solution& solution,
                                                             const std::filesystem::path& solutionPath);

} // namespace egoscope

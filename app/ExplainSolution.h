#pragma once

#include "checker/Analysis.h"

#include <filesystem>

namespace egoscope {

struct ExplainRequest {
    std::filesystem::path scenario;
    std::filesystem::path solution;
    std::string costFunction; ///< By default the one that the solution names.
};

struct Explanation {
    Verdict verdict;
    Analysis analysis;
    std::vector<std::string> notices; ///< One line each.
};

/// Judges and analyses a solution, and writes nothing. Throws `InputError`.
[[nodiscard]] Explanation explainSolution(const ExplainRequest& request);

} // namespace egoscope

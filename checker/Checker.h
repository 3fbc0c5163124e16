#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

namespace egoscope {

/// The seven checks, each run whatever the others found. `generatedAt` is left for whoever writes the file.
[[nodiscard]] Verdict judge(const Scenario& scenario, const Solution& solution);

/// The same, for a caller that has `egosOf(scenario, solution)` already.
[[nodiscard]] Verdict judge(const Scenario& scenario, const Solution& solution, std::span<const Ego> egos);

} // namespace egoscope

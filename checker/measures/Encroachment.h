#pragma once

#include "checker/ObstacleTable.h"
#include "checker/measures/Measures.h"

namespace egoscope {

/// The steps that `encroachmentTimes` needs in its table.
[[nodiscard]] StepRange encroachmentSteps(const Ego& ego, double dt);

/// For each state, the seconds since crossing traffic left the ground that the ego covers, or until it arrives there.
/// The ego must have no repeated steps.
[[nodiscard]] std::vector<Reading> encroachmentTimes(const Ego& ego, const ObstacleTable& table, double dt);

} // namespace egoscope

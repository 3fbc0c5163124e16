#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

namespace egoscope {

/// Tries to undo each of the mistakes that usually make recorded states infeasible: positions at the rear axle,
/// headings along the centre's path, another `dt`, another vehicle type. Names one only if undoing it makes every
/// transition feasible, and of several the one that fits best. `suspect` is the index of a state that an infeasible
/// transition leads to.
[[nodiscard]] std::optional<Evidence> findUsualCause(const Ego& ego, std::size_t suspect, double dt);

} // namespace egoscope

#pragma once

#include "model/run/Solution.h"
#include "model/run/Trace.h"

namespace egoscope {

/// The states of a vehicle as a trace holds them, in the centre frame.
[[nodiscard]] TraceStates traceStatesOf(const std::vector<VehicleState>& states, double dt);

/// The trace as JSON, with positions rounded to a micrometre. Its tracks follow the order of the solution's
/// trajectories. Throws `std::invalid_argument` unless each track's `driven` is that trajectory, and the part of each
/// plan before the next plan is what was driven, both within a micrometre.
[[nodiscard]] std::string writeTrace(const Trace& trace, const Solution& solution, double dt);

} // namespace egoscope

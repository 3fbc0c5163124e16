#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

namespace egoscope {

/// Users submit to the official checker, so each PASS that one of its known faults would turn into a FAIL or a crash
/// gets a note that says so.
void addOfficialNotes(Verdict& verdict, const Scenario& scenario, const Solution& solution, std::span<const Ego> egos);

} // namespace egoscope

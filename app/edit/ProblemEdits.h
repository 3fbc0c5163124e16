#pragma once

#include "app/edit/Draft.h"

namespace egoscope::edit {

/// The problem as a `goal` or an `ego` operation leaves it.
[[nodiscard]] PlanningProblem changedProblem(const Setting& setting, const Operation& operation);

} // namespace egoscope::edit

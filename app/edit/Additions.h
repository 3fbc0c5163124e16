#pragma once

#include "app/edit/Draft.h"

namespace egoscope::edit {

/// Carries out an `add`.
void addRoadUser(Draft& draft, const Operation& operation);

} // namespace egoscope::edit

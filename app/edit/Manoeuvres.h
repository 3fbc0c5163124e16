#pragma once

#include "app/edit/Draft.h"

namespace egoscope::edit {

/// Carries out any operation that changes an obstacle's trajectory.
void changeMotion(Draft& draft, const Operation& operation);

} // namespace egoscope::edit

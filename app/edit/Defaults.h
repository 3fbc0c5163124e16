#pragma once

#include "app/edit/Draft.h"

namespace egoscope::edit {

/// The id of the nearest vehicle in the ego's lane at its start, for `lead` and `follower`; of the last obstacle for
/// `new`. Any other subject is returned as it is.
[[nodiscard]] std::string subjectOf(const Setting& setting, const Operation& operation);

/// One or more ways to fill in what an operation leaves open, the most expected first.
[[nodiscard]] std::vector<Operation> completionsOf(const Setting& setting, const Operation& operation);

} // namespace egoscope::edit

#pragma once

#include "app/runner/OutsidePlanner.h"

#include <functional>

class QWidget;

namespace egoscope {

class Preferences;

/// Asks for a new planner of the user's registry, or for changes to `known`. Calls `whenStored` with its name, or with
/// an empty one once it has been removed.
void askForPlanner(QWidget& parent, const std::optional<OutsidePlanner>& known,
                   const std::function<void(const std::string&)>& whenStored);

/// Calls `run` at once for a planner of the user's registry. One from anywhere else is shown to the user first, and
/// again whenever its entry has changed.
void whenApproved(QWidget& parent, Preferences& preferences, const OutsidePlanner& planner,
                  const std::function<void()>& run);

} // namespace egoscope

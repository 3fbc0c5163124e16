#pragma once

#include "planner/Progress.h"

namespace egoscope::cli {

/// Runs long work with a progress line. Ctrl+C cancels it and does not kill it, so that it removes its temporary
/// folders. Throws whatever the work throws, `Cancelled` included.
void runUntilInterrupted(const std::function<void(const Progress&)>& work);

} // namespace egoscope::cli

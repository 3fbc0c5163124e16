#pragma once

#include "model/io/Files.h"
#include "model/run/Solution.h"

namespace egoscope {

/// Reads a CommonRoad solution of any vehicle model. Throws `InputError`, also for NaN and infinity.
[[nodiscard]] Solution readSolution(const FileContent& file);

} // namespace egoscope

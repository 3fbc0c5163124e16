#pragma once

#include "model/run/Solution.h"

namespace egoscope {

/// The solution as CommonRoad XML. Numbers read back exactly, and the same solution gives the same bytes.
[[nodiscard]] std::string writeSolution(const Solution& solution);

} // namespace egoscope

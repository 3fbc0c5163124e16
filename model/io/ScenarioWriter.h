#pragma once

#include "model/scene/Scenario.h"

namespace egoscope {

/// A whole scenario as CommonRoad 2020a. Its obstacles are static or dynamic, with exact states. A lanelet's speed
/// limit is written only through its signs.
[[nodiscard]] std::string writeScenario(const Scenario& scenario);

} // namespace egoscope

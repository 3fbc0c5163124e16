#pragma once

#include "app/drawing/Drawing.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// What is the same at every step: the road, the goals and the fixed obstacles. It lies on `look::ground`.
[[nodiscard]] Drawing drawScene(const Scenario& scenario);

} // namespace egoscope

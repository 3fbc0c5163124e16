#pragma once

#include "model/io/ScenarioElements.h"
#include "model/scene/Obstacle.h"

namespace egoscope {

/// The obstacles of every role, in the file's order.
[[nodiscard]] std::vector<Obstacle> readObstacles(ScenarioElements& xml);

} // namespace egoscope

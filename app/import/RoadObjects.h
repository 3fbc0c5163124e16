#pragma once

#include "app/import/Element.h"
#include "app/import/Network.h"

namespace egoscope::openx {

/// From an OpenDRIVE `<object>`. None for one that is beside, above or flush with its road's driving lanes.
[[nodiscard]] std::optional<Obstacle> readRoadObject(const Element& element, const Road& road);

} // namespace egoscope::openx

#pragma once

#include "app/generate/OsmMap.h"

namespace egoscope {

/// By the way that the map's roundabouts turn, or else by a rough outline of the countries that drive on the left.
[[nodiscard]] bool drivesOnLeft(const OsmMap& map);

} // namespace egoscope

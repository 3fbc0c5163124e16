#pragma once

#include "model/geometry/Path.h"
#include "model/geometry/Shape.h"
#include "model/scene/Ranges.h"

#include <optional>

namespace egoscope {

constexpr double sampleSpacing = 0.5;
constexpr int maxSamples = 4000; ///< For one stretch, however long.

/// Evenly spaced stations that include both ends.
[[nodiscard]] std::vector<double> stationsBetween(double from, double to);

/// The first stretch of a path inside a region, among some stations.
[[nodiscard]] std::optional<Interval> stretchInside(const Path& path, Interval stations, const Region& region);

} // namespace egoscope

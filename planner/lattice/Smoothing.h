#pragma once

#include "model/vehicle/Vehicle.h"
#include "planner/lattice/Verges.h"

namespace egoscope::lattice {

/// A line along some stations of a path, with curvature that changes as slowly as it can within `tolerance` metres of
/// it. It lies a little inside each bend, where a rear axle goes when a point `bodyAhead` metres before it keeps to the
/// path.
[[nodiscard]] ReferenceLine smoothedWithin(double tolerance, double bodyAhead, const Path& path, Interval stations);

/// That line for an ego, within a hand's breadth.
[[nodiscard]] ReferenceLine smoothed(const Path& path, Interval stations);

/// The same for a path that is smooth already, and made for the rear axle.
[[nodiscard]] ReferenceLine traced(const Path& path, Interval stations);

/// The line moved sideways, so that a vehicle that follows it over some stations stays `margin` metres inside the road,
/// or as nearly as it can. Bends are evened out over about `smoothingLength` metres: many make a racing line.
[[nodiscard]] ReferenceLine fitted(const ReferenceLine& line, const Verges& verges, const Vehicle& vehicle,
                                   Interval stations, double smoothingLength, double margin);

} // namespace egoscope::lattice

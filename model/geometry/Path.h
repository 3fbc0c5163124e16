#pragma once

#include "model/geometry/Point.h"

#include <limits>

namespace egoscope {

/// A position relative to a path, in metres.
struct FrenetPoint {
    double station = 0; ///< Distance along the path.
    double offset = 0;  ///< Distance from it, positive to the left.
};

/// A polyline measured by arc length. It continues straight beyond both ends.
class Path {
public:
    /// Needs one point or more. Repeated points are dropped, and a single one is taken to run east.
    explicit Path(const Polyline& points);

    [[nodiscard]] const Polyline& points() const { return m_points; }

    /// The station of each of `points()`.
    [[nodiscard]] const std::vector<double>& stations() const { return m_stations; }

    [[nodiscard]] double length() const { return m_stations.back(); }
    [[nodiscard]] Point pointAt(double station) const;
    [[nodiscard]] double headingAt(double station) const;

    /// Signed curvature in 1/m, from the two chords that reach `span` metres either way.
    [[nodiscard]] double curvatureAt(double station, double span) const;

    /// Projects onto the nearest of the segments between two stations. Limit them where a path passes itself.
    [[nodiscard]] FrenetPoint project(Point point, double from = 0,
                                      double to = std::numeric_limits<double>::infinity()) const;

private:
    [[nodiscard]] std::size_t segmentAt(double station) const;

    Polyline m_points;
    std::vector<double> m_stations;
};

} // namespace egoscope

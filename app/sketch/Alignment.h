#pragma once

#include "model/geometry/Path.h"

namespace egoscope {

/// The natural cubic spline through two points or more, by chord length: its curvature has no jumps, and is zero at the
/// ends. No point may repeat the one before it.
class Spline {
public:
    explicit Spline(Polyline points);

    /// A fraction of the way from the point `span` to the next.
    [[nodiscard]] Pose poseAt(std::size_t span, double fraction) const;

private:
    Polyline m_points;
    Polyline m_bends; ///< The second derivative at each.
};

/// The middle of a drawn road: that spline, measured by arc length.
class Alignment {
public:
    explicit Alignment(const Polyline& points);

    /// Through the spline's points at about every metre.
    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] double length() const { return m_path.length(); }

    /// Of one of the points that it was made from.
    [[nodiscard]] double stationOf(std::size_t point) const { return m_knots[point]; }

    /// Its heading turns smoothly, and it continues straight beyond both ends.
    [[nodiscard]] Pose poseAt(FrenetPoint place) const;

    /// Without its sign, in 1/m.
    [[nodiscard]] double curvatureAt(double station) const;

    /// Those that a lanelet needs between two, both included: close together in bends, and none on a straight.
    [[nodiscard]] std::vector<double> stationsIn(double from, double to) const;

private:
    Path m_path{{Point()}};
    std::vector<double> m_headings; ///< At each point of the path.
    std::vector<double> m_knots{0};
};

} // namespace egoscope

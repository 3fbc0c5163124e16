#pragma once

#include "model/geometry/Path.h"
#include "planner/lattice/Polynomial.h"

#include <optional>

namespace egoscope::lattice {

/// The motion of the rear axle: along the line over time, and across it over station.
struct FrenetState {
    CurvePoint along;
    CurvePoint across;
};

/// The same in the world.
struct AxleState {
    LocalFrame frame;
    double speed = 0;
    double curvature = 0;
};

struct LinePoint {
    LocalFrame frame;
    double curvature = 0;
    double curvatureRate = 0; ///< 1/m²
};

/// A line whose curvature is continuous, and linear between knots a metre apart. Its stations start at zero.
class ReferenceLine {
public:
    /// Follows a polyline of nearly even segments, no longer than about a metre, that is smooth already.
    explicit ReferenceLine(const Polyline& points);

    /// Knot `i` is at station `i`.
    [[nodiscard]] const std::vector<LinePoint>& knots() const { return m_knots; }
    [[nodiscard]] double length() const { return double(m_knots.size() - 1); }

    /// The last knot at or before a station; the first or the last one beyond the ends.
    [[nodiscard]] std::size_t knotAt(double station) const { return std::size_t(Interval{0, length()}.clamp(station)); }

    [[nodiscard]] LinePoint at(double station) const;

    /// The foot of the perpendicular that is found by walking from `station`, good to a few centimetres.
    [[nodiscard]] FrenetPoint projectFrom(Point point, double station) const;

    /// The station of a knot that is no more than about 1% further from `point` than the nearest.
    [[nodiscard]] double nearestKnot(Point point) const;

    /// None where the frame folds over: near or beyond the centre of a bend.
    [[nodiscard]] std::optional<AxleState> toWorld(const FrenetState& state) const;

    /// The inverse, near `station`, with no acceleration. None too for an axle that faces across or against the line.
    [[nodiscard]] std::optional<FrenetState> toFrenet(const AxleState& axle, double station) const;

private:
    std::vector<LinePoint> m_knots;
};

} // namespace egoscope::lattice

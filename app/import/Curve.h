#pragma once

#include "model/geometry/Path.h"

#include <functional>

namespace egoscope::openx {

struct Knot {
    double s = 0; ///< Metres along the curve.
    Pose pose;
};

/// By `s`, a metre apart or closer in tight bends.
using Knots = std::vector<Knot>;

/// Its curvature runs evenly from one value to the other, so it may be a line or an arc too.
[[nodiscard]] Knots clothoid(Pose start, double firstCurvature, double lastCurvature, double length);

/// The curve of `pointAt` from 0 to `end`, which is about `length` long, measured by its arc length.
[[nodiscard]] Knots measured(const std::function<Point(double)>& pointAt, double end, double length);

/// A road's reference line: cubic between its knots, and straight beyond its ends.
class Curve {
public:
    /// Needs two knots or more. Two with one `s` make a corner.
    explicit Curve(Knots knots) : m_knots(std::move(knots)) {}

    [[nodiscard]] const Knots& knots() const { return m_knots; }
    [[nodiscard]] Pose at(double s) const;

    /// The nearest place between two values of `s`, or on the straight line beyond an end.
    [[nodiscard]] FrenetPoint project(Point point, double from, double to) const;

private:
    Knots m_knots;
};

} // namespace egoscope::openx

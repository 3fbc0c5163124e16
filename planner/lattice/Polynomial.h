#pragma once

#include "model/scene/Ranges.h"

#include <array>

namespace egoscope::lattice {

/// A value with its derivatives: station, speed, acceleration and jerk over time, or the offset's over station.
struct CurvePoint {
    double value = 0;
    double first = 0;
    double second = 0;
    double third = 0;
};

/// Of degree five or less.
struct Polynomial {
    std::array<double, 6> coefficients{}; ///< By rising power.

    [[nodiscard]] CurvePoint at(double x) const
    {
        const auto& [c0, c1, c2, c3, c4, c5] = coefficients;
        return {c0 + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * c5)))),
                c1 + x * (2 * c2 + x * (3 * c3 + x * (4 * c4 + x * (5 * c5)))),
                2 * c2 + x * (6 * c3 + x * (12 * c4 + x * (20 * c5))), 6 * c3 + x * (24 * c4 + x * (60 * c5))};
    }

    /// The same curve, measured from `origin`.
    [[nodiscard]] Polynomial from(double origin) const;
};

// Each of these starts at x = 0 with the value and the first two derivatives of `from`.

/// With a constant third derivative.
[[nodiscard]] Polynomial cubic(const CurvePoint& from, double third);

/// Has the two derivatives of `to` at `length`, whatever its value is there.
[[nodiscard]] Polynomial quartic(const CurvePoint& from, const CurvePoint& to, double length);

/// Has the value and the two derivatives of `to` at `length`.
[[nodiscard]] Polynomial quintic(const CurvePoint& from, const CurvePoint& to, double length);

/// The values that each derivative takes.
struct Extrema {
    Interval first;
    Interval second;
    Interval third;
};

/// Exact but for rounding: taken at both ends and at the roots of the next derivative.
[[nodiscard]] Extrema extremaOf(const Polynomial& polynomial, Interval range);

} // namespace egoscope::lattice

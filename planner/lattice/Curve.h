#pragma once

#include "planner/lattice/Polynomial.h"

#include <limits>
#include <span>
#include <vector>

namespace egoscope::lattice {

constexpr double infinity = std::numeric_limits<double>::infinity();

inline double squared(double value)
{
    return value * value;
}

/// A polynomial that is measured from `start`, and holds until the next piece starts.
struct Piece {
    double start = 0;
    Polynomial polynomial;
};

/// One or more pieces by rising start: station over the seconds since the run began, or offset over station. The first
/// and the last go on for ever.
using Curve = std::vector<Piece>;
using Pieces = std::span<const Piece>;

[[nodiscard]] inline CurvePoint pointOn(Pieces curve, double x)
{
    std::size_t i = 0;
    while (i + 1 < curve.size() && curve[i + 1].start <= x)
        ++i;
    return curve[i].polynomial.at(x - curve[i].start);
}

/// Calls `visit` with each piece that holds somewhere in `range`, and the part of the range where it does, until one
/// call returns false. True when none did.
template <typename Visitor>
bool allPiecesIn(Pieces curve, Interval range, Visitor visit)
{
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const Interval part{i == 0 ? range.low : std::max(range.low, curve[i].start),
                            i + 1 == curve.size() ? range.high : std::min(range.high, curve[i + 1].start)};
        if (part.low < part.high && !visit(curve[i], part))
            return false;
    }
    return true;
}

/// Two pieces that take the place of some other curve until `end`. Every sampled candidate has this form.
struct Manoeuvre {
    std::array<Piece, 2> pieces;
    double end = infinity;

    /// One that leaves the other curve as it is.
    [[nodiscard]] static Manoeuvre none() { return {.end = -infinity}; }
    [[nodiscard]] bool isNone() const { return end == -infinity; }
};

/// Goes on from the polynomial's end with the first two derivatives that it has there.
[[nodiscard]] Manoeuvre thenHold(double start, const Polynomial& polynomial, double length);

/// Comes to rest by a quartic within `longest` seconds, and sooner where that would roll back. It then stays.
[[nodiscard]] Manoeuvre stopWithin(double start, const CurvePoint& from, double longest);

/// Lets `curve` follow `rest` from `x` on.
void continueWith(Curve& curve, Pieces rest, double x);

/// The manoeuvre, and then `other`.
[[nodiscard]] Curve spliced(const Manoeuvre& manoeuvre, Pieces other);

} // namespace egoscope::lattice

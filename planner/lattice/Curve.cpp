#include "planner/lattice/Curve.h"

namespace egoscope::lattice {

Manoeuvre thenHold(double start, const Polynomial& polynomial, double length)
{
    // What was meant to be zero must be zero, or a vehicle at rest would creep.
    const auto clean = [](double derivative) { return std::abs(derivative) < 1e-10 ? 0 : derivative; };
    const CurvePoint end = polynomial.at(length);
    return {{{{start, polynomial}, {start + length, cubic({end.value, clean(end.first), clean(end.second)}, 0)}}}};
}

Manoeuvre stopWithin(double start, const CurvePoint& from, double longest)
{
    constexpr double shortest = 1e-3;
    const double seconds =
        from.first * from.second < 0 ? std::clamp(-3 * from.first / from.second, shortest, longest) : longest;
    return thenHold(start, quartic(from, {}, seconds), seconds);
}

void continueWith(Curve& curve, Pieces rest, double x)
{
    std::erase_if(curve, [x](const Piece& piece) { return piece.start >= x; });
    allPiecesIn(rest, {x, infinity}, [&](const Piece& piece, Interval part) {
        curve.push_back(
            {part.low, part.low == piece.start ? piece.polynomial : piece.polynomial.from(part.low - piece.start)});
        return true;
    });
}

Curve spliced(const Manoeuvre& manoeuvre, Pieces other)
{
    if (manoeuvre.isNone())
        return {other.begin(), other.end()};
    Curve curve(manoeuvre.pieces.begin(), manoeuvre.pieces.end());
    if (manoeuvre.end < infinity)
        continueWith(curve, other, manoeuvre.end);
    return curve;
}

} // namespace egoscope::lattice

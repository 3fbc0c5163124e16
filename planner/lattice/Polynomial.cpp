#include "planner/lattice/Polynomial.h"

#include <boost/container/static_vector.hpp>
#include <boost/math/tools/roots.hpp>

namespace egoscope::lattice {
namespace {

using Places = boost::container::static_vector<double, 5>;
using Derivative = double CurvePoint::*;

/// The ends of the range, and between them the roots of a derivative that is monotone between each two of `turns`.
Places rootsBetween(const Polynomial& polynomial, Derivative derivative, const Places& turns)
{
    const auto valueAt = [&](double x) { return polynomial.at(x).*derivative; };
    Places roots{turns.front()};
    for (std::size_t i = 1; i < turns.size(); ++i) {
        const double before = valueAt(turns[i - 1]);
        const double after = valueAt(turns[i]);
        // Many curves end with no acceleration, and a root within rounding of an end adds nothing.
        if (constexpr double nothing = 1e-12; std::min(before, after) < -nothing && std::max(before, after) > nothing) {
            // An extremum is flat, so an error in its place counts only squared.
            const auto isClose = [](double low, double high) { return high - low < 1e-7; };
            std::uintmax_t iterations = 50;
            roots.push_back(
                boost::math::tools::toms748_solve(valueAt, turns[i - 1], turns[i], before, after, isClose, iterations)
                    .first);
        }
    }
    roots.push_back(turns.back());
    return roots;
}

Interval rangeAt(const Polynomial& polynomial, Derivative derivative, const Places& places, Interval range)
{
    for (const double place : places) {
        const double value = polynomial.at(place).*derivative;
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

} // namespace

Polynomial Polynomial::from(double origin) const
{
    const CurvePoint point = at(origin);
    return {{point.value, point.first, point.second / 2, point.third / 6,
             coefficients[4] + 5 * coefficients[5] * origin, coefficients[5]}};
}

Polynomial cubic(const CurvePoint& from, double third)
{
    return {{from.value, from.first, from.second / 2, third / 6}};
}

Polynomial quartic(const CurvePoint& from, const CurvePoint& to, double length)
{
    const double inverse = 1 / length;
    const double first = (to.first - from.first) * inverse - from.second;
    const double second = to.second - from.second;
    return {{from.value, from.first, from.second / 2, (first - second / 3) * inverse,
             (second / 4 - first / 2) * inverse * inverse}};
}

Polynomial quintic(const CurvePoint& from, const CurvePoint& to, double length)
{
    const double inverse = 1 / length;
    const double value = ((to.value - from.value) * inverse - from.first) * inverse - from.second / 2;
    const double first = (to.first - from.first) * inverse - from.second;
    const double second = to.second - from.second;
    return {{from.value, from.first, from.second / 2, (10 * value - 4 * first + second / 2) * inverse,
             (7 * first - 15 * value - second) * inverse * inverse,
             (6 * value - 3 * first + second / 2) * inverse * inverse * inverse}};
}

Extrema extremaOf(const Polynomial& polynomial, Interval range)
{
    const auto between = [](double a, double b) { return Interval{std::min(a, b), std::max(a, b)}; };
    if (const auto& [c0, c1, c2, c3, c4, c5] = polynomial.coefficients;
        c4 == 0 && c5 == 0) { // Most are, and need no search.
        const CurvePoint first = polynomial.at(range.low);
        const CurvePoint last = polynomial.at(range.high);
        const double turn = first.second * last.second < 0 ? -c2 / (3 * c3) : range.low;
        return {rangeAt(polynomial, &CurvePoint::first, {turn}, between(first.first, last.first)),
                between(first.second, last.second),
                {6 * c3, 6 * c3}};
    }

    Places thirdTurns{range.low};
    if (const double top = polynomial.coefficients[5]; top != 0)
        if (const double vertex = -polynomial.coefficients[4] / (5 * top); vertex > range.low && vertex < range.high)
            thirdTurns.push_back(vertex);
    thirdTurns.push_back(range.high);
    const Places secondTurns = rootsBetween(polynomial, &CurvePoint::third, thirdTurns);
    const Places firstTurns = rootsBetween(polynomial, &CurvePoint::second, secondTurns);

    constexpr Interval none{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    return {rangeAt(polynomial, &CurvePoint::first, firstTurns, none),
            rangeAt(polynomial, &CurvePoint::second, secondTurns, none),
            rangeAt(polynomial, &CurvePoint::third, thirdTurns, none)};
}

} // namespace egoscope::lattice

#include "planner/lattice/Limits.h"

#include <boost/container/static_vector.hpp>

#include <numeric>

namespace egoscope::lattice {
namespace {

constexpr double roundingError = 1e-7;

/// The coefficients of a polynomial on [0, 1] in the Bernstein basis. The polynomial lies between the least and the
/// greatest of them, and equals the first and the last at the ends.
constexpr std::size_t composedDegree = 25;
using Bernstein = boost::container::static_vector<double, composedDegree + 1>;

constexpr auto binomials = [] {
    std::array<std::array<double, composedDegree + 1>, composedDegree + 1> table{};
    for (std::size_t n = 0; n <= composedDegree; ++n) {
        table[n][0] = 1;
        for (std::size_t k = 1; k <= n; ++k)
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
    }
    return table;
}();

/// The second derivative in time of `outer(inner(t))`, for t from 0 to `duration`. The work is done in the basis
/// uᵏ(1−u)ⁿ⁻ᵏ, where a product is a convolution.
Bernstein composedAcceleration(const Polynomial& outer, const Polynomial& inner, double duration)
{
    constexpr std::size_t degree = 5;
    std::array<double, degree + 1> station{};
    double scale = 1;
    for (std::size_t power = 0; power <= degree; ++power, scale *= duration)
        for (std::size_t k = power; k <= degree; ++k)
            station[k] += inner.coefficients[power] * scale * binomials[degree - power][k - power];

    Bernstein offset{outer.coefficients[degree]};
    for (std::size_t power = degree; power-- > 0;) {
        Bernstein product(offset.size() + degree);
        for (std::size_t k = 0; k < product.size(); ++k)
            product[k] = outer.coefficients[power] * binomials[product.size() - 1][k];
        for (std::size_t i = 0; i < offset.size(); ++i)
            for (std::size_t k = 0; k <= degree; ++k)
                product[i + k] += offset[i] * station[k];
        offset = product;
    }
    for (std::size_t k = 0; k <= composedDegree; ++k)
        offset[k] /= binomials[composedDegree][k];

    Bernstein acceleration(composedDegree - 1);
    for (std::size_t k = 0; k < acceleration.size(); ++k)
        acceleration[k] = composedDegree * (composedDegree - 1) * (offset[k + 2] - 2 * offset[k + 1] + offset[k]) /
                          (duration * duration);
    return acceleration;
}

/// Halves the polynomial by de Casteljau's method until its coefficients decide.
bool staysWithin(Bernstein coefficients, double limit, int halvings)
{
    const auto isWithin = [limit](double value) { return std::abs(value) <= limit; };
    if (std::ranges::all_of(coefficients, isWithin))
        return true;
    if (halvings == 0 || !isWithin(coefficients.front()) || !isWithin(coefficients.back()))
        return false;
    Bernstein firstHalf;
    for (std::size_t count = coefficients.size(); count > 0; --count) {
        firstHalf.push_back(coefficients.front());
        for (std::size_t k = 0; k + 1 < count; ++k)
            coefficients[k] = (coefficients[k] + coefficients[k + 1]) / 2;
    }
    return staysWithin(firstHalf, limit, halvings - 1) && staysWithin(coefficients, limit, halvings - 1);
}

bool isFinite(const Piece& piece)
{
    return std::isfinite(
        std::accumulate(piece.polynomial.coefficients.begin(), piece.polynomial.coefficients.end(), piece.start));
}

double magnitude(Interval values)
{
    return std::max(-values.low, values.high);
}

/// A slightly generous bracket of the times, among `seconds`, at which a rising polynomial is within `stations`.
Interval timesWithin(const Polynomial& along, Interval seconds, Interval stations)
{
    const auto bracket = [&](double station) {
        Interval times = seconds;
        for (int i = 0; i < 12; ++i)
            (along.at(times.middle()).value < station ? times.low : times.high) = times.middle();
        return times;
    };
    return {bracket(stations.low - roundingError).low, bracket(stations.high + roundingError).high};
}

/// For one longitudinal polynomial, and `seconds` measured from its start.
bool keepsLateralLimit(const Polynomial& along, Pieces across, Interval seconds, double limit)
{
    const Extrema motion = extremaOf(along, seconds);
    const double rollBack = std::max(0.0, -motion.first.low) * seconds.width() + roundingError;
    const Interval stations{along.at(seconds.low).value - rollBack, along.at(seconds.high).value + rollBack};
    return allPiecesIn(across, stations, [&](const Piece& piece, Interval part) {
        const Extrema shape = extremaOf(piece.polynomial, {part.low - piece.start, part.high - piece.start});
        if (magnitude(shape.second) * std::pow(magnitude(motion.first), 2) +
                magnitude(shape.first) * magnitude(motion.second) <=
            limit)
            return true;
        const Interval times = rollBack > 2 * roundingError ? seconds : timesWithin(along, seconds, part);
        Polynomial station = along.from(times.low);
        const Polynomial offset = piece.polynomial.from(station.coefficients[0] - piece.start);
        // Constant parts have no acceleration, and would only add rounding.
        station.coefficients[0] = 0;
        Polynomial change = offset;
        change.coefficients[0] = 0;
        constexpr int halvings = 6;
        return staysWithin(composedAcceleration(change, station, times.width()), limit, halvings);
    });
}

} // namespace

std::string_view nameOf(Fault fault)
{
    constexpr std::array names{"speed",     "acceleration",  "jerk", "lateral_acceleration",
                               "curvature", "steering_rate", "grip", "road",
                               "obstacle",  "red_light",     "goal"};
    return names[std::size_t(fault)];
}

Limits limitsAt(Effort effort, const Vehicle& vehicle)
{
    const double topSpeed = 0.99 * vehicle.speeds.high;
    const double grip = 0.95 * vehicle.maxAcceleration;
    if (effort == Effort::Gentle)
        return {.topSpeed = topSpeed};
    if (effort == Effort::Firm)
        return {topSpeed, {-8, 6}, {-10, 10}, 7, 0.05};
    return {topSpeed, {-grip, grip}, {-80, 80}, grip, 0.01};
}

std::optional<Fault> longitudinalFault(Pieces along, Interval seconds, const Limits& limits)
{
    const double speed = pointOn(along, seconds.low).first;
    const Interval speeds{std::min(0.0, speed), std::max(limits.topSpeed, speed)};
    const auto exceeds = [](Interval values, Interval allowed) {
        return values.low < allowed.low - roundingError || values.high > allowed.high + roundingError;
    };
    std::optional<Fault> fault;
    allPiecesIn(along, seconds, [&](const Piece& piece, Interval part) {
        const Extrema extrema = extremaOf(piece.polynomial, {part.low - piece.start, part.high - piece.start});
        if (!isFinite(piece) || exceeds(extrema.first, speeds))
            fault = Fault::Speed;
        else if (exceeds(extrema.second, limits.acceleration))
            fault = Fault::Acceleration;
        else if (exceeds(extrema.third, limits.jerk))
            fault = Fault::Jerk;
        return !fault;
    });
    return fault;
}

bool keepsLateralLimit(Pieces along, Pieces across, Interval seconds, double limit)
{
    return std::ranges::all_of(along, isFinite) && std::ranges::all_of(across, isFinite) &&
           allPiecesIn(along, seconds, [&](const Piece& piece, Interval part) {
               return keepsLateralLimit(piece.polynomial, across, {part.low - piece.start, part.high - piece.start},
                                        limit);
           });
}

} // namespace egoscope::lattice

#include "planner/lattice/ReferenceLine.h"

#include <numeric>

namespace egoscope::lattice {
namespace {

/// The least that a metre of the line may measure at an offset.
constexpr double leastStretch = 0.15;

/// Goes along a clothoid for up to a metre, by its Taylor series.
LinePoint along(const LinePoint& knot, double metres)
{
    const double bend = knot.curvature * metres;
    const double spiral = knot.curvatureRate * metres * metres;
    const double turn = bend + spiral / 2;
    const double squared = turn * turn;
    const Point move{1 - bend * (bend * (1.0 / 6) + spiral / 8),
                     bend * (0.5 - bend * bend * (1.0 / 24)) + spiral * (1.0 / 6)};
    const Point ahead{1 - squared * (0.5 - squared * (1.0 / 24 - squared * (1.0 / 720))),
                      turn * (1 - squared * (1.0 / 6 - squared * (1.0 / 120)))};
    return {{knot.frame.toWorld(metres * move), knot.frame.vectorToWorld(ahead)},
            knot.curvature + knot.curvatureRate * metres,
            knot.curvatureRate};
}

} // namespace

ReferenceLine::ReferenceLine(const Polyline& points)
{
    // A segment has the line's heading at its middle, so the headings are linear between the middles.
    const Path path(points);
    const std::vector<double>& stations = path.stations();
    std::vector<double> middles;
    std::vector<double> headings;
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        const double heading = headingOf(path.points()[i + 1] - path.points()[i]);
        middles.push_back((stations[i] + stations[i + 1]) / 2);
        headings.push_back(i == 0 ? heading : headings.back() + wrapAngle(heading - headings.back()));
    }
    std::size_t next = 0;
    const auto headingAt = [&](double station) {
        while (next < middles.size() && middles[next] < station)
            ++next;
        if (next == 0 || next == middles.size())
            return next == 0 ? headings.front() : headings.back();
        return std::lerp(headings[next - 1], headings[next],
                         (station - middles[next - 1]) / (middles[next] - middles[next - 1]));
    };

    constexpr double sharpest = 0.7; // Beyond any vehicle's lock, and within the series' reach.
    double heading = headingAt(0.5);
    m_knots.push_back({LocalFrame({points.front(), heading})});
    for (int knot = 1; knot <= path.length(); ++knot) {
        const double curvature = Interval{-sharpest, sharpest}.clamp(headingAt(knot + 0.5) - heading);
        m_knots.back().curvatureRate = curvature - m_knots.back().curvature;
        m_knots.push_back({LocalFrame({along(m_knots.back(), 1).frame.origin(), heading + curvature / 2}), curvature});
        heading += curvature;
    }
}

LinePoint ReferenceLine::at(double station) const
{
    const std::size_t knot = knotAt(station);
    return along(m_knots[knot], Interval{0, 1}.clamp(station - double(knot)));
}

FrenetPoint ReferenceLine::projectFrom(Point point, double station) const
{
    // Newton's steps can overshoot inside a bend, so one that leads further away is halved.
    constexpr int maxMoves = 12;
    FrenetPoint place;
    double nearest = std::numeric_limits<double>::infinity();
    std::size_t best = knotAt(station + 0.5);
    std::size_t knot = best;
    for (int move = 0; move < maxMoves && (move == 0 || knot != best); ++move) {
        const Point local = m_knots[knot].frame.toLocal(point);
        if (move > 0 && !(dot(local, local) < nearest)) {
            knot = std::midpoint(best, knot);
            continue;
        }
        best = knot;
        nearest = dot(local, local);
        place = {double(knot) + local.x / std::max(1 - m_knots[knot].curvature * local.y, 0.5), local.y};
        knot = knotAt(place.station + 0.5);
    }
    return place;
}

double ReferenceLine::nearestKnot(Point point) const
{
    std::size_t best = 0;
    double bestGap = std::numeric_limits<double>::infinity();
    for (std::size_t knot = best; knot < m_knots.size();) {
        const double gap = distance(m_knots[knot].frame.origin(), point);
        if (gap < bestGap) {
            best = knot;
            bestGap = gap;
        }
        // The line needs that many metres to come any nearer, and a long way off some metres make little difference.
        knot += 1 + std::size_t(std::min(length(), std::max(gap - bestGap, gap / 4)));
    }
    return double(best);
}

std::optional<AxleState> ReferenceLine::toWorld(const FrenetState& state) const
{
    const LinePoint line = at(state.along.value);
    const auto& [offset, slope, bend, ignored] = state.across;
    const double stretch = 1 - line.curvature * offset;
    if (!(stretch >= leastStretch))
        return std::nullopt;
    const double scale = std::sqrt(stretch * stretch + slope * slope);
    const double inverse = 1 / scale;
    const double turn =
        (bend * stretch + slope * (line.curvatureRate * offset + line.curvature * slope)) * inverse * inverse;
    return AxleState{{line.frame.toWorld({0, offset}), line.frame.vectorToWorld(inverse * Point{stretch, slope})},
                     state.along.first * scale,
                     (line.curvature + turn) * inverse};
}

std::optional<FrenetState> ReferenceLine::toFrenet(const AxleState& axle, double station) const
{
    const Point point = axle.frame.origin();
    station = projectFrom(point, station).station;
    for (int refinement = 0; refinement < 2; ++refinement) {
        const LinePoint line = at(station);
        const Point local = line.frame.toLocal(point);
        station += local.x / std::max(1 - line.curvature * local.y, leastStretch);
    }

    constexpr double leastCosine = 0.2;
    const LinePoint line = at(station);
    const double offset = line.frame.toLocal(point).y;
    const Point ahead = line.frame.vectorToLocal(axle.frame.ahead());
    const double stretch = 1 - line.curvature * offset;
    if (stretch < leastStretch || ahead.x < leastCosine || !Interval{0, length()}.contains(station))
        return std::nullopt;
    const double scale = stretch / ahead.x;
    const double slope = scale * ahead.y;
    const double turn = axle.curvature * scale - line.curvature;
    return FrenetState{
        {station, axle.speed / scale},
        {offset, slope,
         (turn * scale * scale - slope * (line.curvatureRate * offset + line.curvature * slope)) / stretch}};
}

} // namespace egoscope::lattice

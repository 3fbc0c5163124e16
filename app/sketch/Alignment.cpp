#include "app/sketch/Alignment.h"

#include <algorithm>

namespace egoscope {

/// The tridiagonal system of the second derivatives, by the Thomas algorithm.
Spline::Spline(Polyline points) : m_points(std::move(points)), m_bends(m_points.size())
{
    std::vector<double> upper(m_points.size());
    for (std::size_t i = 1; i + 1 < m_points.size(); ++i) {
        const Point in = m_points[i] - m_points[i - 1];
        const Point out = m_points[i + 1] - m_points[i];
        const double pivot = 2 * (norm(in) + norm(out)) - norm(in) * upper[i - 1];
        upper[i] = norm(out) / pivot;
        m_bends[i] = (1 / pivot) * (6 / norm(out) * out - 6 / norm(in) * in - norm(in) * m_bends[i - 1]);
    }
    for (std::size_t i = m_points.size() - 2; i > 0; --i)
        m_bends[i] = m_bends[i] - upper[i] * m_bends[i + 1];
}

Pose Spline::poseAt(std::size_t span, double fraction) const
{
    const Point chord = m_points[span + 1] - m_points[span];
    const Point first = dot(chord, chord) / 6 * m_bends[span];
    const Point second = dot(chord, chord) / 6 * m_bends[span + 1];
    const double rest = 1 - fraction;
    return {m_points[span] + fraction * chord + (rest * rest - 1) * rest * first +
                (fraction * fraction - 1) * fraction * second,
            headingOf(chord + (1 - 3 * rest * rest) * first + (3 * fraction * fraction - 1) * second)};
}

Alignment::Alignment(const Polyline& points)
{
    const Spline spline(points);
    Polyline samples{points.front()};
    m_headings.push_back(spline.poseAt(0, 0).heading);
    double station = 0;
    for (std::size_t span = 0; span + 1 < points.size(); ++span) {
        const int count = int(std::ceil(distance(points[span], points[span + 1])));
        for (int i = 1; i <= count; ++i) {
            const Pose pose = spline.poseAt(span, double(i) / count);
            const double stride = distance(samples.back(), pose.position);
            if (stride < 1e-3) // Where it turns back on itself, the path would drop the point.
                continue;
            station += stride;
            samples.push_back(pose.position);
            m_headings.push_back(pose.heading);
        }
        m_knots.push_back(station);
    }
    m_path = Path(samples);
}

Pose Alignment::poseAt(FrenetPoint place) const
{
    const std::vector<double>& stations = m_path.stations();
    const auto next =
        std::size_t(std::upper_bound(stations.begin() + 1, stations.end() - 1, place.station) - stations.begin());
    const double fraction = (place.station - stations[next - 1]) / (stations[next] - stations[next - 1]);
    const double heading =
        m_headings[next - 1] + std::clamp(fraction, 0.0, 1.0) * wrapAngle(m_headings[next] - m_headings[next - 1]);
    return {m_path.pointAt(place.station) + place.offset * leftOf(direction(heading)), heading};
}

double Alignment::curvatureAt(double station) const
{
    return std::abs(wrapAngle(poseAt({station + 1}).heading - poseAt({station - 1}).heading)) / 2;
}

std::vector<double> Alignment::stationsIn(double from, double to) const
{
    constexpr double widestTurn = 0.015;
    constexpr double widestGap = 0.02; // Between a chord and its arc.
    std::vector stations{from};
    const int count = int(std::ceil(to - from));
    for (int i = 1; i < count; ++i) {
        const double station = from + (to - from) * i / count;
        const double turn = std::abs(wrapAngle(poseAt({station + 1}).heading - poseAt({stations.back()}).heading));
        if (turn > widestTurn || turn * (station - stations.back()) / 8 > widestGap)
            stations.push_back(station);
    }
    stations.push_back(to);
    return stations;
}

} // namespace egoscope

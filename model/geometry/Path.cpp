#include "model/geometry/Path.h"

#include "model/geometry/Segment.h"

namespace egoscope {

Path::Path(const Polyline& points) : m_points{points.at(0)}, m_stations{0}
{
    constexpr double shortestSegment = 1e-4;
    for (const Point point : points) {
        if (const double step = distance(m_points.back(), point); step >= shortestSegment) {
            m_points.push_back(point);
            m_stations.push_back(m_stations.back() + step);
        }
    }
    if (m_points.size() == 1) {
        m_points.push_back(m_points.front() + Point{shortestSegment, 0});
        m_stations.push_back(shortestSegment);
    }
}

std::size_t Path::segmentAt(double station) const
{
    return std::upper_bound(m_stations.begin() + 1, m_stations.end() - 1, station) - m_stations.begin() - 1;
}

Point Path::pointAt(double station) const
{
    const std::size_t i = segmentAt(station);
    return between(m_points[i], m_points[i + 1], (station - m_stations[i]) / (m_stations[i + 1] - m_stations[i]));
}

double Path::headingAt(double station) const
{
    const std::size_t i = segmentAt(station);
    return headingOf(m_points[i + 1] - m_points[i]);
}

double Path::curvatureAt(double station, double span) const
{
    const Point here = pointAt(station);
    const Point before = here - pointAt(station - span);
    const Point after = pointAt(station + span) - here;
    return std::atan2(cross(before, after), dot(before, after)) / span;
}

FrenetPoint Path::project(Point point, double from, double to) const
{
    std::size_t best = segmentAt(from);
    double bestSquared = std::numeric_limits<double>::infinity();
    for (std::size_t i = best, last = segmentAt(to); i <= last; ++i) {
        const Point gap = point - Segment{m_points[i], m_points[i + 1]}.nearest(point);
        if (dot(gap, gap) < bestSquared) {
            best = i;
            bestSquared = dot(gap, gap);
        }
    }

    const double segmentLength = m_stations[best + 1] - m_stations[best];
    const Point ahead = 1 / segmentLength * (m_points[best + 1] - m_points[best]);
    const Point relative = point - m_points[best];
    double along = dot(ahead, relative);
    if (best > 0)
        along = std::max(along, 0.0);
    if (best + 2 < m_points.size())
        along = std::min(along, segmentLength);
    return {m_stations[best] + along, std::copysign(distance(relative, along * ahead), cross(ahead, relative))};
}

} // namespace egoscope

#include "checker/cost/LaneFrame.h"

namespace egoscope::cost {
namespace {

constexpr double furthestOffset = 20;

} // namespace

LaneFrame::LaneFrame(Path line) : m_path(std::move(line)), m_offsets{-furthestOffset, furthestOffset}
{
    const Polyline& points = m_path.points();
    for (std::size_t i = 0; i < points.size(); ++i)
        m_tangents.push_back(
            direction(headingOf(points[std::min(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1])));

    std::vector<Bounds> bounds;
    for (std::size_t i = 1; i < points.size(); ++i) {
        bounds.push_back(Bounds::of(std::span(points).subspan(i - 1, 2)));
        const double turn = cross(m_tangents[i - 1], m_tangents[i]);
        if (turn == 0)
            continue;
        // Coordinates stop being unique where two neighbouring normals meet.
        constexpr double margin = 0.1;
        const double meeting = dot(points[i] - points[i - 1], m_tangents[i]) / turn;
        if (m_offsets.contains(meeting))
            (meeting > 0 ? m_offsets.high : m_offsets.low) =
                std::abs(meeting) > margin ? meeting - std::copysign(margin, meeting) : meeting;
    }
    m_segments = BoundsIndex(bounds);
}

std::optional<LanePlace> LaneFrame::locate(Point point) const
{
    std::optional<LanePlace> nearest;
    for (const std::size_t segment : m_segments.meeting(Bounds::around(point).grown(furthestOffset)))
        if (const std::optional<LanePlace> place = locateBeside(segment, point);
            place && (!nearest || std::abs(place->offset) < std::abs(nearest->offset)))
            nearest = place;
    return nearest && m_offsets.contains(nearest->offset) ? nearest : std::nullopt;
}

std::optional<LanePlace> LaneFrame::locateBeside(std::size_t segment, Point point) const
{
    const Point from = m_path.points()[segment];
    const Point chord = m_path.points()[segment + 1] - from;

    // How far the point is past the normal at either end, measured parallel to the chord.
    const double pastStart = dot(point - from, m_tangents[segment]) / dot(chord, m_tangents[segment]);
    const double pastEnd = dot(point - from - chord, m_tangents[segment + 1]) / dot(chord, m_tangents[segment + 1]);
    const double fraction = pastStart / (pastStart - pastEnd);
    if (constexpr double roundingError = 1e-7; !Interval{-roundingError, 1 + roundingError}.contains(fraction))
        return std::nullopt;

    const Point aside = point - (from + fraction * chord);
    return LanePlace{m_path.stations()[segment] + fraction * norm(chord),
                     std::copysign(norm(aside), cross(chord, aside)),
                     headingOf(between(m_tangents[segment], m_tangents[segment + 1], fraction))};
}

} // namespace egoscope::cost

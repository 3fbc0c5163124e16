#include "checker/cost/LaneTrack.h"

#include "checker/cost/ReferenceLine.h"

namespace egoscope::cost {
namespace {

std::vector<LaneFrame> framesAlong(std::span<const Lane* const> lanes)
{
    std::vector<LaneFrame> frames;
    for (std::size_t first = 0, end = 1; first < lanes.size(); first = end++) {
        while (end < lanes.size() && leadsTo(lanes[end - 1], lanes[end]))
            ++end;
        frames.emplace_back(measuringLine(lanes.subspan(first, end - first)));
    }
    return frames;
}

bool fitsBetter(const TrackPoint& next, const TrackPoint& current)
{
    constexpr double headingSlack = 0.1;
    return std::abs(next.place.offset) < std::abs(current.place.offset) &&
           std::abs(next.headingError) < std::abs(current.headingError) + headingSlack;
}

bool facesBackward(const TrackPoint& point)
{
    return std::abs(wrapAngle(point.headingError)) > std::numbers::pi / 2;
}

} // namespace

LaneTrack::LaneTrack(const Scenario& scenario, const Ego& ego)
    : m_frames(framesAlong(matchLanes(LaneletGraph(scenario), ego, scenario.dt)))
{
    std::size_t frame = 0;
    for (const VehicleState& state : ego.states) {
        const std::optional<TrackPoint> current = measure(state.pose(), frame);
        const std::optional<TrackPoint> next = measure(state.pose(), frame + 1);
        if (!current && !next)
            return;
        const bool movesOn = next && (!current || fitsBetter(*next, *current));
        TrackPoint point = movesOn ? *next : *current;
        if (current && !m_points.empty()) {
            const double along = current->place.station - m_points.back().place.station;
            if (!facesBackward(m_points.back()))
                point.progress = along;
            else if (facesBackward(point) && !movesOn)
                point.progress = -along;
        }
        m_points.push_back(point);
        frame += movesOn ? 1 : 0;
    }
}

std::optional<TrackPoint> LaneTrack::measure(Pose pose, std::size_t frame) const
{
    const std::optional<LanePlace> place =
        frame < m_frames.size() ? m_frames[frame].locate(pose.position) : std::nullopt;
    if (!place)
        return std::nullopt;
    return TrackPoint{&m_frames[frame], *place, place->headingErrorOf(pose)};
}

} // namespace egoscope::cost

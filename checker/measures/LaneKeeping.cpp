#include "checker/measures/LaneKeeping.h"

#include "model/road/Route.h"

#include <utility>

namespace egoscope {

LaneKeeping::LaneKeeping(const LaneletGraph& graph, Departure start, const Lane* destination, double lookAhead)
    : m_lastPosition(start.pose.position)
{
    PlanningProblem problem{.initial = {.pose = {start.pose.position, start.travelHeading}}};
    if (destination)
        problem.goals = {{.lanelets = {destination->lanelet->id}}};
    Route route = findRoute(graph, problem, lookAhead);
    m_centre = std::move(route.path);
    m_lastStation = route.startStation;
}

Course LaneKeeping::courseFrom(Departure start, double length, std::vector<Pose> earlier)
{
    constexpr double widestAngle = std::numbers::pi / 6;
    constexpr double widestOffset = 6;
    constexpr double fadingLength = 10;
    constexpr double searchMargin = 5;
    constexpr double finestSpacing = 2;
    constexpr double mostSamples = 80;

    const double reach = 2 * distance(m_lastPosition, start.pose.position) + searchMargin;
    const FrenetPoint place = m_centre.project(start.pose.position, m_lastStation - reach, m_lastStation + reach);
    m_lastPosition = start.pose.position;
    m_lastStation = place.station;

    // Chords between the samples on either side smooth out the corners of the centre line.
    const double spacing = std::max(finestSpacing, length / mostSamples);
    Point here = m_centre.pointAt(place.station);
    Point next = m_centre.pointAt(place.station + spacing);
    const double drift = wrapAngle(start.travelHeading - headingOf(next - m_centre.pointAt(place.station - spacing)));

    std::vector<Pose> poses = std::move(earlier);
    poses.push_back(start.pose);
    if (std::abs(drift) > widestAngle || std::abs(place.offset) > widestOffset)
        return {poses, start.travelHeading};

    const double facing = start.pose.heading - start.travelHeading;
    const double driftPerMetre = std::tan(drift);
    const int count = int(std::ceil(length / spacing));
    poses.reserve(poses.size() + count);
    for (int i = 1; i <= count; ++i) {
        const Point before = std::exchange(here, next);
        next = m_centre.pointAt(place.station + (i + 1) * spacing);
        const Point chord = next - before;
        if (chord == Point{})
            break;
        const double left = std::max(0.0, 1 - i * spacing / fadingLength);
        const double offset = place.offset + driftPerMetre * fadingLength / 2 * (1 - left * left);
        poses.push_back({here + offset / norm(chord) * leftOf(chord), headingOf(chord) + left * drift + facing});
    }
    return {poses, poses.back().heading - facing};
}

EgoCourses::EgoCourses(const LaneletGraph& graph, const Ego& ego)
    : m_graph(graph), m_ego(ego), m_visits(visitsOf(LaneLocator(graph, ego), ego))
{
}

/// The last lane within `length` metres that the run reaches from the present one without changing lanes.
const Lane* EgoCourses::destination(double length) const
{
    std::size_t last = m_visit;
    while (length > 0 && last + 1 < m_visits.size() && leadsTo(m_visits[last].lane, m_visits[last + 1].lane))
        length -= m_visits[++last].lane->centre.length();
    return m_visits[last].lane;
}

Course EgoCourses::from(std::size_t index, double length)
{
    while (m_visits[m_visit].end <= index) {
        ++m_visit;
        m_lane.reset();
    }
    const Departure start{m_ego.states[index].pose(), travelHeading(m_ego.states[index])};
    // An ego on no lane may come beside another at any step.
    if (!m_lane || !m_visits[m_visit].lane || length > m_lookAhead) {
        m_lookAhead = 2 * length;
        m_lane.emplace(m_graph, start, destination(length), m_lookAhead);
    }
    return m_lane->courseFrom(start, length);
}

} // namespace egoscope

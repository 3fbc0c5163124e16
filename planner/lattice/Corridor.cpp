#include "planner/lattice/Corridor.h"

#include "planner/lattice/Smoothing.h"

namespace egoscope::lattice {
namespace {

constexpr double lineBeyond = 40; // Metres of line past the end of the lanes, for the second after a goal there.
constexpr double overhang = 6;    // The end of the line that a vehicle's front may need.

double meanWidth(const Lane& lane)
{
    return Interval{2, 6}.clamp(std::abs(signedArea(lane.polygon.vertices())) / lane.centre.length());
}

/// From the middle of a lane to the far side of its last neighbour, on one side, that runs the same way.
double ownWidth(const LaneletGraph& graph, const Lane& lane, LaneletBound Lanelet::* side)
{
    constexpr int maxLanes = 8;
    double width = meanWidth(lane) / 2;
    const Lane* last = &lane;
    for (int count = 0; count < maxLanes; ++count) {
        const std::optional<Neighbour>& link = (last->lanelet->*side).neighbour;
        last = link && link->sameDirection ? graph.find(link->lanelet) : nullptr;
        if (!last || !last->lanelet->isForVehicles())
            break;
        width += meanWidth(*last);
    }
    return width;
}

} // namespace

Corridor::Corridor(const PlanningTask& task, const RoadSections& road, const Route& route, double length,
                   LineStyle style)
    : m_style(style), m_line((style == LineStyle::Free ? traced : smoothed)(
                          route.path, {route.startStation - startStation,
                                       std::min(route.startStation + length, route.path.length() + lineBeyond)})),

      m_reach(std::clamp(distance(route.path.pointAt(route.startStation), task.problem.initial.pose.position) + 5, 8.0,
                         40.0)),
      m_signals(task.scenario)
{
    fitLine(task, road, route);
    m_endStation = m_line.length() - overhang;
    m_sections.resize(m_line.knots().size(), {.ownLanes = {-m_reach, m_reach}});
    describeLanes(task.lanes, route);
    const Vehicle& vehicle = task.dynamics.vehicle();
    const std::size_t lastOnRoad = m_line.knotAt(m_endStation - overhang);
    for (std::size_t knot = 0; knot < m_sections.size(); ++knot) {
        Interval& room = m_sections[knot].room = m_sections[std::min(knot, lastOnRoad)].room;
        if (knot > lastOnRoad)
            continue;
        const Verges::Flanks flanks = m_verges.flanksOf(vehicle, m_line.knots()[knot].frame, double(knot));
        room = {std::ranges::max(flanks.right, {}, &Point::y).y + vehicle.width / 2,
                std::ranges::min(flanks.left, {}, &Point::y).y - vehicle.width / 2};
        if (room.width() < 0)
            room = {room.middle(), room.middle()};
    }
}

bool Corridor::fits(const Vehicle& vehicle, Interval stations, double margin) const
{
    for (int half = int(2 * std::max(stations.low, 0.0)); half < 2 * std::min(stations.high, m_line.length()); ++half)
        if (m_verges.touch(bodyAt(vehicle, m_line.at(half / 2.0).frame, margin), half / 2.0))
            return false;
    return true;
}

void Corridor::fitLine(const PlanningTask& task, const RoadSections& road, const Route& route)
{
    const Vehicle& vehicle = task.dynamics.vehicle();
    const RoadArea area =
        roadAlong(road, m_line, startStation - overhang, m_reach, m_style == LineStyle::Racing ? 8 : 1);
    const Box start(vehicle.footprint(task.problem.initial.pose));
    m_verges = Verges(area, m_line, m_reach, start);

    const double last = m_style == LineStyle::Free ? route.goalStations->low : route.path.length() - 2 * overhang;
    const Interval driven{startStation,
                          std::min(m_line.length() - 2 * overhang, startStation + last - route.startStation)};
    if (constexpr double graze = -0.7; m_style == LineStyle::Free && !fits(vehicle, driven, graze))
        return;
    const auto fit = [&](double smoothingLength, double margin) {
        m_line = fitted(m_line, m_verges, vehicle, driven, smoothingLength, margin);
        m_verges = Verges(area, m_line, m_reach, start);
    };

    // Each fit is linearised about the line before it. The tighter the road, the less margin it can keep.
    for (int round = 0; m_style == LineStyle::Racing && round < 2; ++round)
        fit(12, 0.3);
    for (const double margin : {0.2, 0.13, 0.09, 0.06, 0.05}) {
        if (fits(vehicle, driven, 0.6 * margin))
            break;
        fit(m_style == LineStyle::Free ? 10 : 3.5, margin);
    }
}

void Corridor::describeLanes(const LaneletGraph& graph, const Route& route)
{
    double from = 0;
    double reached = startStation - route.startStation;
    for (std::size_t i = 0; i < route.lanes.size() && reached < m_line.length(); ++i) {
        const Lane& lane = *route.lanes[i];
        const Lane* next = i + 1 < route.lanes.size() ? route.lanes[i + 1] : nullptr;
        if (changesTo(&lane, next))
            continue;
        reached = m_line.projectFrom(lane.centre.points().back(), reached + lane.centre.length()).station;
        if (!next)
            m_endStation = std::min(m_endStation, reached);

        const Interval ownLanes{-ownWidth(graph, lane, &Lanelet::right), ownWidth(graph, lane, &Lanelet::left)};
        const double limit = lane.lanelet->speedLimit.value_or(0);
        const double width = meanWidth(lane);
        for (std::size_t knot = m_line.knotAt(from); knot < m_sections.size() && (!next || double(knot) <= reached);
             ++knot)
            m_sections[knot] = {{}, ownLanes, width, limit > 0 ? limit : infinity};
        from = reached;

        if (!m_signals.lightsOf(*lane.lanelet).empty()) {
            // The nearer end counts where the stop line is askew.
            const Segment line = stopLineOf(*lane.lanelet);
            m_stops.push_back(
                {std::min(m_line.projectFrom(line.from, reached).station, m_line.projectFrom(line.to, reached).station),
                 lane.lanelet, next ? m_signals.turnOf(*next) : Turn::Straight});
        }
    }

    // A limit binds the vehicle's centre, which is ahead of the axle, and it takes room to slow down for one.
    constexpr std::size_t ahead = 3;
    constexpr double braking = 2;
    for (std::size_t knot = 0; knot + ahead < m_sections.size(); ++knot)
        m_sections[knot].speedLimit = std::min(m_sections[knot].speedLimit, m_sections[knot + ahead].speedLimit);
    for (std::size_t knot = m_sections.size() - 1; knot-- > 0;)
        m_sections[knot].speedLimit = std::min(m_sections[knot].speedLimit,
                                               std::sqrt(std::pow(m_sections[knot + 1].speedLimit, 2) + 2 * braking));
}

} // namespace egoscope::lattice

#pragma once

#include "model/road/Route.h"
#include "model/road/Signals.h"
#include "planner/Planner.h"
#include "planner/lattice/Curve.h"
#include "planner/lattice/Verges.h"

namespace egoscope::lattice {

/// The road at one station. Intervals are offsets from the line.
struct CrossSection {
    Interval room;     ///< For the rear axle of a vehicle that is parallel to the line, and on the road.
    Interval ownLanes; ///< The lanes that run the line's way.
    double laneWidth = 3.5;
    double speedLimit = infinity;
};

/// Where the line passes traffic lights.
struct Stop {
    double station = 0;
    const Lanelet* lanelet = nullptr;
    Turn turn = Turn::Straight;
};

enum class LineStyle {
    Lane,   ///< Keeps to the route wherever the vehicle fits there.
    Racing, ///< Uses the whole road to cut its bends.
    Free    ///< Keeps to a route that follows no lanes, unless it only grazes the edge of the road.
};

/// All that does not move along one route: its reference line, the road on both sides, limits and lights.
class Corridor {
public:
    /// The line ends `length` metres after the start at the latest.
    Corridor(const PlanningTask& task, const RoadSections& road, const Route& route, double length, LineStyle style);

    [[nodiscard]] const ReferenceLine& line() const { return m_line; }

    /// Roughly that of the ego at the start. The line before it is for followers.
    static constexpr double startStation = 20;

    /// Where the lanes end, or else the line.
    [[nodiscard]] double endStation() const { return m_endStation; }

    [[nodiscard]] LineStyle style() const { return m_style; }

    /// Whether a vehicle on the line, grown by `margin`, stays on the road over some stations.
    [[nodiscard]] bool fits(const Vehicle& vehicle, Interval stations, double margin) const;

    /// The furthest that the rear axle may be from the line.
    [[nodiscard]] double reach() const { return m_reach; }

    [[nodiscard]] const Verges& verges() const { return m_verges; }
    [[nodiscard]] const CrossSection& at(double station) const { return m_sections[m_line.knotAt(station)]; }
    [[nodiscard]] const std::vector<Stop>& stops() const { return m_stops; }
    [[nodiscard]] bool isClosed(const Stop& stop, TimeStep step) const
    {
        return m_signals.forbidding(*stop.lanelet, stop.turn, step) != nullptr;
    }

private:
    void fitLine(const PlanningTask& task, const RoadSections& road, const Route& route);
    void describeLanes(const LaneletGraph& graph, const Route& route);

    LineStyle m_style;
    ReferenceLine m_line;
    double m_reach;
    Verges m_verges;
    double m_endStation = 0;
    Signals m_signals;
    std::vector<CrossSection> m_sections; ///< One a knot.
    std::vector<Stop> m_stops;
};

} // namespace egoscope::lattice

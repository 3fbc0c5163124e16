#include "planner/lattice/Targets.h"

namespace egoscope::lattice {
namespace {

/// Without a margin at each end, or without a share of its width if that is less.
Interval inner(Interval interval, double margin, double share)
{
    const double inset = std::min(margin, share * interval.width());
    return {interval.low + inset, std::max(interval.low + inset, interval.high - inset)};
}

/// Where a segment crosses the y axis of a frame, if it does.
std::optional<double> crossingOf(const Segment& segment, const LocalFrame& frame)
{
    const Point from = frame.toLocal(segment.from);
    const Point to = frame.toLocal(segment.to);
    if ((from.x > 0) == (to.x > 0))
        return std::nullopt;
    return from.y + (to.y - from.y) * from.x / (from.x - to.x);
}

/// Where the vehicle's centre is in a goal, across the line at one station.
struct Opening {
    double station = 0;
    Interval offsets;
    double turn = 0;       ///< From the line's heading to the nearest of the goal's.
    double difficulty = 0; ///< In metres: how far that is from simply following the line.
};

class GoalScanner {
public:
    GoalScanner(const GoalState& goal, const Corridor& corridor, const Vehicle& vehicle)
        : m_goal(goal), m_corridor(corridor), m_vehicle(vehicle), m_bounds(boundsOf(goal.region))
    {
        for (const Shape& shape : goal.region)
            m_outlines.emplace_back(outlineOf(shape));
    }

    /// Fine enough for the goal's size.
    double spacing() const { return m_outlines.empty() ? 1 : Interval{0.1, 1}.clamp(norm(m_bounds.size()) / 20); }

    std::optional<Opening> at(double station) const
    {
        const ReferenceLine& line = m_corridor.line();
        if (!m_outlines.empty() &&
            m_bounds.distanceTo(line.knots()[line.knotAt(station)].frame.origin()) > m_corridor.reach() + 1)
            return std::nullopt;
        const LocalFrame frame = line.at(station).frame;
        Opening best{station, {-infinity, infinity}, 0, m_outlines.empty() ? 0 : infinity};
        const Interval road = inner(m_corridor.at(station - m_vehicle.centreToRearAxle).room, 0.1, 0.5);
        for (const Polygon& outline : m_outlines) {
            for (const Interval inside : offsetsInside(outline, frame)) {
                const Interval drivable{inside.clamp(road.low), inside.clamp(road.high)};
                const double nearest = inner(drivable, 0.5, 0.5).clamp(0);
                const double difficulty =
                    std::abs(nearest) + 5 * std::abs(road.excess(nearest)) + std::max(0.0, 1 - inside.width());
                if (difficulty < best.difficulty)
                    best = {station, drivable, 0, difficulty};
            }
        }
        if (m_goal.heading)
            best.turn = -inner(*m_goal.heading, 0.05, 0.3).angleExcess(headingOf(frame.ahead()));
        constexpr double sharpestTurn = 0.9;
        best.difficulty += 5 * std::abs(best.turn);
        return best.difficulty < infinity && std::abs(best.turn) < sharpestTurn ? std::optional(best) : std::nullopt;
    }

private:
    std::vector<Interval> offsetsInside(const Polygon& outline, const LocalFrame& frame) const
    {
        const double reach = m_corridor.reach();
        const Bounds window = Bounds::of(std::array{frame.toWorld({0, -reach}), frame.toWorld({0, reach})});
        if (!window.meets(outline.bounds()))
            return {};
        std::vector<double> crossings{-reach, reach};
        outline.visitEdgesNear(window, [&](const Segment& edge) {
            if (const std::optional<double> offset = crossingOf(edge, frame); offset && std::abs(*offset) < reach)
                crossings.push_back(*offset);
        });
        std::ranges::sort(crossings);
        std::vector<Interval> inside;
        for (std::size_t i = 1; i < crossings.size(); ++i)
            if (const Interval part{crossings[i - 1], crossings[i]};
                outline.encloses(frame.toWorld({0, part.middle()})))
                inside.push_back(part);
        return inside;
    }

    const GoalState& m_goal;
    const Corridor& m_corridor;
    const Vehicle& m_vehicle;
    Bounds m_bounds;
    std::vector<Polygon> m_outlines;
};

/// Aims at the part of a stretch that is nearly as easy as its easiest opening.
Target targetOf(const GoalState& goal, std::span<const Opening> stretch, const Corridor& corridor,
                const Vehicle& vehicle)
{
    constexpr double slightlyHarder = 0.4;
    const double hardest = std::ranges::min(stretch, {}, &Opening::difficulty).difficulty + slightlyHarder;
    std::vector<Opening> easy;
    std::ranges::copy_if(stretch, std::back_inserter(easy),
                         [&](const Opening& opening) { return opening.difficulty <= hardest; });
    const Opening& middle = easy[easy.size() / 2];

    const double back = vehicle.centreToRearAxle;
    const double lastOnRoad = corridor.endStation() - vehicle.rearAxleToFront() - 1;
    Target target{&goal,
                  goal.steps,
                  {stretch.front().station - back - 2, stretch.back().station - back + 2},
                  inner({easy.front().station - back, easy.back().station - back}, 3, 0.3)};
    target.aimedStations.high = target.aimedStations.clamp(lastOnRoad);
    target.slope = std::tan(middle.turn);
    if (!goal.region.empty()) {
        const double shift = back * (back / 2 * corridor.line().at(middle.station).curvature - std::sin(middle.turn));
        target.aimedOffsets = inner({middle.offsets.low + shift, middle.offsets.high + shift}, 0.6, 0.4);
    }
    if (goal.speed) {
        target.aimedSpeeds = inner(*goal.speed, 0.7, 0.3);
        target.aimedSpeeds = {goal.speed->low > 0 ? target.aimedSpeeds.low : 0, std::max(target.aimedSpeeds.high, 0.0)};
    }
    return target;
}

} // namespace

std::vector<Target> findTargets(const PlanningTask& task, const Corridor& corridor, double station)
{

    const Vehicle& vehicle = task.dynamics.vehicle();
    std::vector<Target> targets;
    for (const GoalState& goal : task.problem.goals) {
        if (goal.steps.last <= task.problem.initial.step)
            continue;
        const GoalScanner scanner(goal, corridor, vehicle);
        const double spacing = scanner.spacing();
        const double first = station + vehicle.centreToRearAxle;
        const int count = int((corridor.line().length() - first) / spacing);
        std::vector<Opening> stretch;
        for (int i = 0; i <= count; ++i) {
            if (const std::optional<Opening> opening = i < count ? scanner.at(first + i * spacing) : std::nullopt) {
                stretch.push_back(*opening);
            } else if (!stretch.empty()) {
                targets.push_back(targetOf(goal, stretch, corridor, vehicle));
                stretch.clear();
            }
        }
    }
    return targets;
}

} // namespace egoscope::lattice

#include "planner/lattice/EndConditions.h"

#include "planner/lattice/Swerves.h"

namespace egoscope::lattice {
namespace {

/// Collects curves over time or station that start at one point.
class Collector {
public:
    /// `range` ends at the horizon, where `guide` must be rejoined, unless it is null. That needs `room`.
    Collector(Interval range, const CurvePoint& from, const Curve* guide, double room)
        : m_range(range), m_from(from), m_rejoin(guide ? std::optional(pointOn(*guide, range.high)) : std::nullopt),
          m_room(room)
    {
        constexpr std::size_t usual = 96;
        m_bundle.manoeuvres.reserve(usual);
        m_bundle.kinds.reserve(usual);
    }

    void add(std::string_view kind, const Polynomial& polynomial, double length)
    {
        const double left = m_range.width() - length;
        if (m_rejoin && left < m_room)
            return;
        Manoeuvre manoeuvre = thenHold(m_range.low, polynomial, length);
        if (m_rejoin) {
            Polynomial& second = manoeuvre.pieces.back().polynomial;
            second = quintic(second.at(0), *m_rejoin, left);
            manoeuvre.end = m_range.high;
        }
        m_bundle.manoeuvres.push_back(manoeuvre);
        m_bundle.kinds.push_back(kind);
    }

    void addQuintic(std::string_view kind, const CurvePoint& to, double length)
    {
        add(kind, quintic(m_from, to, length), length);
    }

    /// A short cut to where the guide is after `length`.
    void addJoin(const Curve& guide, double length)
    {
        Manoeuvre manoeuvre =
            thenHold(m_range.low, quintic(m_from, pointOn(guide, m_range.low + length), length), length);
        manoeuvre.end = m_range.low + length;
        m_bundle.manoeuvres.push_back(manoeuvre);
        m_bundle.kinds.emplace_back("join");
    }

    Bundle take() { return std::move(m_bundle); }

private:
    Interval m_range;
    CurvePoint m_from;
    std::optional<CurvePoint> m_rejoin;
    double m_room;
    Bundle m_bundle;
};

class LongitudinalSampler {
public:
    LongitudinalSampler(Approach& approach, const Situation& situation)
        : m_approach(approach), m_situation(situation), m_from(situation.state.along), m_limits(situation.guide.limits),
          m_seconds{approach.clock.timeOf(situation.steps.first), approach.clock.timeOf(situation.steps.last)},
          m_curves(m_seconds, m_from, situation.rejoins() ? &situation.guide.along : nullptr, 1.5)
    {
    }

    Bundle sample()
    {
        constexpr int durations = 8;
        const StepRange steps = m_situation.steps;
        const TimeStep stride = std::max(m_approach.clock.stepsIn(0.5), (steps.last - steps.first) / durations);
        for (TimeStep step = steps.last; step > steps.first && (step == steps.last || step >= steps.first + stride / 2);
             step -= stride) {
            const double seconds = (step - steps.first) * m_approach.clock.dt;
            const FrenetState guided =
                stateOn(m_situation.guide.along, m_situation.guide.across, m_seconds.low + seconds);
            m_curves.addJoin(m_situation.guide.along, seconds);
            addCruises(guided.along, seconds);
            addNeighbours(guided, step, seconds);
            addStops(step, seconds);
        }
        addArrivals();
        return m_curves.take();
    }

private:
    void addCruises(const CurvePoint& guided, double seconds)
    {
        // A quartic's acceleration peaks at one and a half times its mean.
        const double speed = std::max(m_from.first, 0.0);
        const Interval reachable{std::max(0.0, speed + m_limits.acceleration.low * seconds / 3),
                                 speed + m_limits.acceleration.high * seconds / 3};
        const double desired = reachable.clamp(m_approach.aim.desiredSpeed(guided.value));
        const double spread = 0.2 + 0.1 * seconds;
        for (const double end : {reachable.low, guided.first - spread, guided.first + spread, desired, reachable.high})
            if (reachable.contains(end))
                m_curves.add("cruise", quartic(m_from, {0, end}, seconds), seconds);
    }

    /// Behind the nearest obstacle ahead of the guide, and ahead of the nearest behind it.
    void addNeighbours(const FrenetState& guided, TimeStep step, double seconds)
    {
        const Vehicle& vehicle = m_approach.vehicle();
        const double centre = guided.along.value + vehicle.centreToRearAxle;
        std::array<const Blocker*, 2> nearest{};
        for (const Blocker& blocker : m_approach.graph.at(step).blockers) {
            const Blocker*& known = nearest[blocker.station > centre ? 0 : 1];
            if (!blocker.isLight &&
                std::abs(blocker.offset - guided.across.value) < blocker.halfWidth + vehicle.width / 2 &&
                (!known || std::abs(blocker.station - centre) < std::abs(known->station - centre)))
                known = &blocker;
        }
        const auto add = [&](std::string_view kind, const Blocker* blocker, double side) {
            if (!blocker)
                return;
            const double speed = std::max<double>(blocker->speed, 0);
            const double gap = 2.5 + (side < 0 ? 1.0 : 0.5) * speed;
            addIfReachable(
                kind,
                {blocker->station + side * (blocker->halfLength + vehicle.length / 2 + gap) - vehicle.centreToRearAxle,
                 speed},
                seconds);
        };
        add("follow", nearest[0], -1);
        add("overtake", nearest[1], 1);
    }

    /// Short of the next red light, or of the road's end.
    void addStops(TimeStep step, double seconds)
    {
        constexpr double shortOf = 1;
        const double front = m_approach.vehicle().rearAxleToFront();
        double station = m_approach.corridor.endStation();
        for (const Stop& stop : m_approach.corridor.stops())
            if (stop.station > m_from.value + front && stop.station < station &&
                m_approach.corridor.isClosed(stop, step))
                station = stop.station;
        if (station - front - m_from.value < seconds * std::max(m_from.first, 1.0))
            addIfReachable("stop", {station - front - shortOf}, seconds);
    }

    void addArrivals()
    {
        const std::optional<TimeStep> goalStep = m_situation.guide.goalStep;
        if (m_situation.rejoins() || !goalStep || *goalStep <= m_situation.steps.first)
            return;
        const double seconds = (*goalStep - m_situation.steps.first) * m_approach.clock.dt;
        const CurvePoint guided = pointOn(m_situation.guide.along, m_seconds.low + seconds);
        for (const Target& target : m_approach.aim.targets()) {
            if (!target.stations.contains(guided.value))
                continue;
            for (const double shift : {-1.0, 0.0, 1.0}) {
                const double station =
                    shift == 0 ? guided.value : target.aimedStations.clamp(guided.value + shift * seconds / 2);
                // The end speed of the smoothest way to that station.
                const double smoothest = 1.5 * (station - m_from.value) / seconds - m_from.first / 2;
                for (const double speed : {smoothest, guided.first})
                    addIfReachable("goal", {station, target.aimedSpeeds.clamp(speed)}, seconds);
            }
        }
    }

    void addIfReachable(std::string_view kind, const CurvePoint& to, double seconds)
    {
        const double needed = 2 * (to.value - m_from.value - m_from.first * seconds) / (seconds * seconds);
        if (to.value >= m_from.value && m_limits.acceleration.contains(needed))
            m_curves.addQuintic(kind, to, seconds);
    }

    Approach& m_approach;
    const Situation& m_situation;
    CurvePoint m_from;
    const Limits& m_limits;
    Interval m_seconds;
    Collector m_curves;
};

} // namespace

Bundle longitudinalCandidates(Approach& approach, const Situation& situation)
{
    return LongitudinalSampler(approach, situation).sample();
}

Bundle lateralCandidates(const Approach& approach, const Situation& situation)
{
    const FrenetState& from = situation.state;
    const Motion& guide = situation.guide;
    const Interval stations{from.along.value, pointOn(guide.along, approach.clock.timeOf(situation.steps.last)).value};
    constexpr double shortest = 2;
    Collector curves(stations, from.across, situation.rejoins() ? &guide.across : nullptr,
                     std::max(2 * shortest, stations.width() / 4));
    for (const double share : {0.2, 0.35, 0.5, 0.75, 1.0})
        if (share * stations.width() >= shortest)
            curves.addJoin(guide.across, share * stations.width());

    constexpr std::array nudges{-0.5, 0.5};
    for (const double offset : offsetsWorthTrying(approach, from, nudges)) {
        const double length = shortestSwerve(approach.vehicle(), guide.limits, from, offset);
        curves.addQuintic("shift", {offset}, 1.2 * length);
        curves.addQuintic("shift", {offset}, leisurelySwerve(length, from));
    }

    if (!situation.rejoins() && guide.goalStep) {
        const double station = pointOn(guide.along, approach.clock.timeOf(*guide.goalStep)).value;
        for (const Target& target : approach.aim.targets())
            if (target.stations.contains(station) && station - stations.low >= shortest)
                curves.addQuintic("goal", {target.offset(), target.slope}, station - stations.low);
    }
    return curves.take();
}

} // namespace egoscope::lattice

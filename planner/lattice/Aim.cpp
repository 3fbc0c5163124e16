#include "planner/lattice/Aim.h"

#include "planner/lattice/Kernel.h"

#include <utility>

namespace egoscope::lattice {
namespace {

double excessOver(double value, double limit)
{
    return std::max(0.0, value - limit);
}

/// Whether the limits leave any way to the target's stations, and its speeds, within some seconds from now.
bool isInReach(const Target& target, const CurvePoint& along, Interval seconds, const Limits& limits)
{
    const double speed = std::max(along.first, 0.0);
    const double braking = std::min(seconds.low, -speed / limits.acceleration.low);
    const Interval stations{along.value + braking * (speed + limits.acceleration.low * braking / 2),
                            along.value + seconds.high * (speed + limits.acceleration.high * seconds.high / 2)};
    if (stations.low > target.stations.high || stations.high < target.stations.low)
        return false;
    const std::optional<Interval>& speeds = target.goal->speed;
    constexpr double slack = 1; // The speed along the line is not quite the vehicle's.
    return !speeds || (speed + limits.acceleration.low * seconds.high < speeds->high + slack &&
                       squared(speed) + 2 * limits.acceleration.high * (target.stations.high - along.value) >
                           squared(excessOver(speeds->low, slack)));
}

} // namespace

Aim::Aim(const PlanningTask& task, const Corridor& corridor, const CurvePoint& start)
    : m_task(task), m_corridor(corridor), m_line(corridor.line()), m_weights(task.settings.weights),
      m_clock{task.problem.initial.step, task.scenario.dt}, m_targets(findTargets(task, corridor, start.value)),
      m_fastestTimes(fastestTimes(task.dynamics.vehicle(), corridor))
{
    for (Target& target : m_targets) {
        if (!target.goal->region.empty() && !contains(target.goal->region, task.problem.initial.pose.position))
            continue;
        const double stay =
            Interval{0, longestStayInGoal}.clamp((target.aimedStations.high - start.value) / cruiseSpeed(task));
        target.steps.first = std::clamp(m_clock.first + m_clock.stepsIn(stay), target.steps.first, target.steps.last);
    }

    // Each target is weighed at every node of a search.
    constexpr std::size_t maxTargets = 32;
    std::ranges::stable_partition(m_targets, [&](const Target& target) {
        return isInReach(
            target, start,
            {m_clock.timeOf(std::max(target.steps.first, m_clock.first)), m_clock.timeOf(target.steps.last)},
            limitsAt(Effort::Utmost, task.dynamics.vehicle()));
    });
    m_targets.resize(std::min(m_targets.size(), maxTargets));
    m_pacing = paceToward(nullptr, task, corridor, m_clock.first, start);
    pace(m_clock.first, start);
}

void Aim::pace(TimeStep step, const CurvePoint& along)
{
    m_pacing = paceToward(outlook(step, along, limitsAt(Effort::Utmost, m_task.dynamics.vehicle())).target, m_task,
                          m_corridor, step, along);
}

bool Aim::stopLingering()
{
    bool hasChanged = false;
    for (Target& target : m_targets)
        hasChanged |= std::exchange(target.steps, target.goal->steps) != target.goal->steps;
    return hasChanged;
}

double Aim::timeAt(double station) const
{
    const std::size_t knot = m_line.knotAt(station);
    return m_pacing.times[knot] + (station - double(knot)) / m_pacing.speeds[knot];
}

Outlook Aim::outlook(TimeStep step, const CurvePoint& along, const Limits& limits) const
{
    Outlook best;
    for (const Target& target : m_targets) {
        const Interval open{std::max(target.steps.first - step, 1) * m_clock.dt,
                            (target.steps.last - step) * m_clock.dt};
        if (target.steps.last <= step || !isInReach(target, along, open, limits) ||
            m_fastestTimes[m_line.knotAt(target.stations.low)] - m_fastestTimes[m_line.knotAt(along.value) + 1] >
                open.high)
            continue;
        // At the desired speeds it would be at `station` when the target is open, or as near to that as can be.
        const double now = timeAt(along.value);
        const double seconds =
            open.clamp(timeAt(std::min(target.aimedStations.middle(), target.aimedStations.low + 3)) - now);
        const auto later = std::ranges::upper_bound(m_pacing.times, now + seconds);
        const double station =
            std::max(along.value + 1, target.aimedStations.clamp(double(later - m_pacing.times.begin())));
        const double meanSpeed = (station - along.value) / (timeAt(station) - now);
        // Time that the bends ahead take cannot be made up.
        const double lateCost = 10 * squared(excessOver(m_pacing.bendTimes[m_line.knotAt(target.aimedStations.low)] -
                                                            m_pacing.bendTimes[m_line.knotAt(along.value) + 1],
                                                        0.9 * open.high));
        // A slower or faster vehicle may do better at another time.
        const double ownSeconds =
            open.clamp((target.aimedStations.middle() - along.value) / std::max(along.first, 0.1));
        for (const double arrival : {seconds, ownSeconds}) {
            Outlook outlook = toward(target, along, arrival, meanSpeed);
            outlook.cost += lateCost;
            if (outlook.cost < best.cost)
                best = outlook;
            if (ownSeconds == seconds)
                break;
        }
    }
    best.cost += bendCost(along);
    return best;
}

Outlook Aim::cruising(const CurvePoint& along) const
{
    return {bendCost(along), (desiredSpeed(along.value + along.first) - along.first) / 2};
}

double Aim::bendCost(const CurvePoint& along) const
{
    return 15 * squared(excessOver(along.first + 0.3 * along.second,
                                   m_pacing.bendSpeeds[m_line.knotAt(along.value + 0.3 * along.first)]));
}

// Left alone, the speed's deviation from the desired one fades. What the station and the speed then miss by is mended
// by the least squared acceleration, which is linear in time.
Outlook Aim::toward(const Target& target, const CurvePoint& along, double seconds, double meanSpeed) const
{
    constexpr double fadingSeconds = 3;
    const double desired = desiredSpeed(along.value);
    const double trend = desiredSpeed(along.value + along.first) - desired; // In the next second.
    const double deviation = along.first + std::min(0.5, seconds / 2) * (along.second - trend) - desired;
    const double lasting = seconds / (1 + seconds / fadingSeconds);
    const double station = along.value + meanSpeed * seconds + deviation * lasting;
    const double speed =
        desiredSpeed(target.aimedStations.clamp(station)) + deviation * squared(1 - lasting / fadingSeconds);

    double stationMiss = -target.aimedStations.excess(station);
    double speedMiss = target.aimedSpeeds.clamp(speed + 1.5 * stationMiss / seconds) - speed;
    stationMiss = target.aimedStations.clamp(station + speedMiss * seconds / 3) - station;
    speedMiss = target.aimedSpeeds.clamp(speed + 1.5 * stationMiss / seconds) - speed;
    const double first = (6 * stationMiss / seconds - 2 * speedMiss) / seconds;
    const double last = 2 * speedMiss / seconds - first;

    const double speedWeight = speedScale * (0.1 + m_weights[CostKind::VelocityOffset] + m_weights[CostKind::Velocity]);
    const double jerkWeight = m_weights[CostKind::LongitudinalJerk] + m_weights[CostKind::Jerk];
    const double accelerationWeight =
        0.1 + m_weights[CostKind::Acceleration] + 6 * jerkWeight / squared(std::max(seconds, 1.0));
    Outlook outlook{speedWeight * (squared(deviation) * lasting + squared(stationMiss) / seconds) +
                        seconds / 3 *
                            (accelerationWeight * (squared(first) + first * last + squared(last)) +
                             squared(excessOver(std::abs(first), 1.5)) + squared(excessOver(std::abs(last), 1.5))),
                    trend + first - deviation / fadingSeconds, &target, station + stationMiss, seconds};

    // It cannot reverse, so it must stop in the room that is left, and have enough of it to gain the target's speed.
    const double room = std::max(target.aimedStations.high - along.value, 0.3);
    if (const double stopping = 2 * room / std::max(along.first, 1e-3); stopping < seconds) {
        const double braking = along.first / stopping;
        outlook.cost += stopping * (0.1 * squared(braking) + squared(excessOver(braking, 2)));
        outlook.acceleration = std::min(outlook.acceleration, -braking);
    }
    if (const double gain = target.aimedSpeeds.low - along.first; gain > 0) {
        const double needed = gain * (target.aimedSpeeds.low + std::abs(along.first)) / (2 * room);
        outlook.cost += gain / needed * squared(excessOver(needed, 1.5));
    }
    return outlook;
}

double Aim::lateralCost(const Outlook& outlook, const CurvePoint& along, Pieces across) const
{
    if (!outlook.target)
        return 0;

    // A quintic that moves by e in T seconds has a squared jerk of 720·e²/T⁵. Steering needs distance too.
    constexpr double metresPerSecond = 4;
    const CurvePoint there = pointOn(across, outlook.station);
    const double seconds = std::max(0.5, std::min(outlook.seconds, (outlook.station - along.value) / metresPerSecond));
    const double turn =
        outlook.target->goal->heading ? excessOver(std::abs(there.first - outlook.target->slope), 0.03) : 0;
    const double miss =
        std::abs(outlook.target->aimedOffsets.excess(there.value)) + (outlook.target->slope != 0 ? 3 * turn : 0);
    return squared(miss) * ((0.1 + m_weights[CostKind::LateralJerk] + m_weights[CostKind::Jerk]) * 720 /
                                (squared(squared(seconds)) * seconds) +
                            1 / seconds);
}

std::optional<TimeStep> Aim::likelyArrival(Pieces along, StepRange steps) const
{
    for (const Target& target : m_targets) {
        for (TimeStep step = std::max(steps.first, target.steps.first); step <= std::min(steps.last, target.steps.last);
             ++step) {
            const CurvePoint point = pointOn(along, m_clock.timeOf(step));
            if (Interval{target.stations.low + 1.5, target.stations.high - 1.5}.contains(point.value) &&
                (!target.goal->speed || std::abs(target.goal->speed->excess(point.first)) <= 0.1 * point.first))
                return step;
        }
    }
    return std::nullopt;
}

} // namespace egoscope::lattice

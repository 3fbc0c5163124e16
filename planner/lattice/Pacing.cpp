#include "planner/lattice/Pacing.h"

namespace egoscope::lattice {
namespace {

constexpr double crawl = 0.05; // The least speed of a profile, so that its times are finite.

constexpr std::array hastes{Haste{}, Haste{true, 2, 3.3, 0.3}, Haste{false, 2, 3.3, 0.3}, Haste{false, 3.5, 6, 0.35},
                            Haste{false, 9, 10, 0.38}};

class Profile {
public:
    Profile(const Target* target, const Vehicle& vehicle, const Corridor& corridor, const CurvePoint& start,
            Haste haste)
        : m_target(target), m_vehicle(vehicle), m_line(corridor.line()), m_start(start), m_haste(haste)
    {
        constexpr double slowestBend = 0.8;
        constexpr double underLimit = 0.97;
        for (const LinePoint& knot : m_line.knots()) {
            const double bend =
                std::min(std::sqrt(haste.lateralAcceleration / std::max(std::abs(knot.curvature), 1e-9)),
                         haste.steeringRate / std::max(vehicle.wheelbase() * std::abs(knot.curvatureRate), 1e-9));
            m_bends.push_back(std::clamp(bend, slowestBend, vehicle.speeds.high));
            m_ceilings.push_back(std::min(
                m_bends.back(),
                haste.keepsLimits ? underLimit * corridor.at(double(m_ceilings.size())).speedLimit : infinity));
        }
    }

    Pacing pacingAt(double pace, double goalPace) const
    {
        Pacing pacing{m_haste,       speedsAt(pace, m_ceilings.size()), m_bends,
                      timesAt(pace), timesAt(m_vehicle.speeds.high),    goalPace};
        const double reserve = std::min({1.4, m_vehicle.maxSteeringRate / m_haste.steeringRate,
                                         std::sqrt(m_vehicle.maxAcceleration / m_haste.lateralAcceleration)});
        double next = infinity;
        for (std::size_t knot = m_bends.size(); knot-- > 0;)
            next = pacing.bendSpeeds[knot] =
                reserve * std::min(m_bends[knot], std::sqrt(squared(next / reserve) + 2 * m_haste.acceleration));
        return pacing;
    }

    std::vector<double> timesAt(double pace) const
    {
        std::vector<double> times{0};
        for (const double speed : speedsAt(pace, m_ceilings.size()))
            times.push_back(times.back() + 1 / speed);
        return times;
    }

    /// From the start, with the time that it takes to get up or down to speed.
    double secondsTo(double station, double pace) const
    {
        constexpr double braking = 4;
        constexpr double lookBeyond = 100;
        const std::vector<double> speeds = speedsAt(pace, m_line.knotAt(station + lookBeyond) + 1);
        double seconds = 0;
        double speed = std::max(m_start.first, 0.0);
        for (std::size_t knot = m_line.knotAt(m_start.value); double(knot) < station && knot < speeds.size(); ++knot) {
            const double metres =
                std::max(0.0, std::min(double(knot) + 1, station) - std::max(double(knot), m_start.value));
            const Interval reachable{squared(speed) - 2 * std::max(braking, m_haste.acceleration) * metres,
                                     squared(speed) + 2 * thrustAt(speed) * metres};
            const double next = std::sqrt(reachable.clamp(squared(speeds[knot])));
            seconds += 2 * metres / std::max(speed + next, crawl);
            speed = next;
        }
        return seconds;
    }

    /// The pace, among some, that takes so many seconds to a station.
    double paceFor(double station, double seconds, Interval paces) const
    {
        for (int halving = 0; halving < 8; ++halving)
            (secondsTo(station, paces.middle()) > seconds ? paces.low : paces.high) = paces.middle();
        return paces.middle();
    }

private:
    double thrustAt(double speed) const
    {
        return std::min(m_haste.acceleration,
                        m_vehicle.maxAcceleration * m_vehicle.switchingSpeed / std::max(speed, 1.0));
    }

    /// For the first `count` knots.
    std::vector<double> speedsAt(double pace, std::size_t count) const
    {
        std::vector<double> speeds(count);
        double bound = infinity; // Of the squared speed.
        for (std::size_t knot = count; knot-- > 0;) {
            double wanted = squared(std::min(pace, m_ceilings[knot]));
            if (m_target) { // The target's speeds apply from as far before it as it takes to reach them.
                const double room =
                    2 * m_haste.acceleration * std::max(0.0, m_target->aimedStations.low - double(knot));
                const Interval allowed = m_target->aimedSpeeds;
                wanted = std::min(std::max(wanted, std::min(squared(allowed.low) - room, squared(m_ceilings[knot]))),
                                  squared(allowed.high) + room);
            }
            speeds[knot] = bound = std::min(wanted, bound + 2 * m_haste.acceleration);
        }
        double before = m_vehicle.speeds.high;
        for (double& speed : speeds)
            before = speed = std::max(crawl, std::sqrt(std::min(speed, squared(before) + 2 * thrustAt(before))));
        return speeds;
    }

    const Target* m_target;
    const Vehicle& m_vehicle;
    const ReferenceLine& m_line;
    CurvePoint m_start;
    Haste m_haste;
    std::vector<double> m_bends;
    std::vector<double> m_ceilings;
};

} // namespace

double cruiseSpeed(const PlanningTask& task)
{
    constexpr double townSpeed = 30 / 3.6;
    return Interval{townSpeed, task.dynamics.vehicle().speeds.high}.clamp(task.problem.initial.speed);
}

std::vector<double> fastestTimes(const Vehicle& vehicle, const Corridor& corridor)
{
    // Beside the line a bend can be cut.
    const double grip = vehicle.maxAcceleration;
    return Profile(nullptr, vehicle, corridor, {}, {false, grip, 1.5 * grip, 1.5 * vehicle.maxSteeringRate})
        .timesAt(vehicle.speeds.high);
}

Pacing paceToward(const Target* target, const PlanningTask& task, const Corridor& corridor, TimeStep step,
                  const CurvePoint& start)
{
    const Vehicle& vehicle = task.dynamics.vehicle();
    const double cruise = cruiseSpeed(task);
    if (!target)
        return Profile(nullptr, vehicle, corridor, start, {}).pacingAt(cruise, cruise);

    const Clock clock{step, task.scenario.dt};
    const Interval open{std::max(0.0, clock.timeOf(target->steps.first)),
                        clock.timeOf(std::min(target->steps.last, task.problem.initial.step + maxRunSteps))};
    const double latest = open.high - std::min({open.width() / 2, 0.1 * open.high, 1 + 0.04 * open.high});
    const Interval stations = target->aimedStations;
    const double goalPace = target->goal->region.empty()
                                ? cruise
                                : std::max(0.0, stations.middle() - start.value) / std::max(open.middle(), clock.dt);
    for (const Haste& haste : hastes) {
        const Profile profile(target, vehicle, corridor, start, haste);
        double pace = cruise;
        if (profile.secondsTo(stations.low, cruise) > latest) {
            // Time to spare is no reason to break a speed limit.
            const bool isLastLawful = &haste == &hastes[1];
            if (&haste != &hastes.back() &&
                profile.secondsTo(stations.low, vehicle.speeds.high) > (isLastLawful ? open.high : latest))
                continue;
            pace = profile.paceFor(stations.low, latest, {cruise, vehicle.speeds.high});
        } else if (profile.secondsTo(stations.high, cruise) < open.low) {
            pace = profile.paceFor(stations.high, open.low, {0, cruise});
        }
        return profile.pacingAt(pace, goalPace);
    }
    return {};
}

} // namespace egoscope::lattice

#include "planner/lattice/Edges.h"

#include "planner/lattice/Swerves.h"

namespace egoscope::lattice {
namespace {

class SpeedChanger {
public:
    SpeedChanger(const Approach& approach, const EdgeRequest& request)
        : m_approach(approach), m_request(request), m_limits(request.limits), m_from(request.from.along),
          m_start(approach.clock.timeOf(request.steps.first)),
          m_seconds(approach.clock.timeOf(request.steps.last) - m_start),
          m_ramp(std::min(m_seconds, request.resolution.rampSeconds)), m_stops(m_from.first < 1)
    {
        constexpr std::size_t usual = 16;
        m_changes.reserve(usual);
    }

    std::vector<SpeedChange> all()
    {
        const Resolution& resolution = m_request.resolution;
        for (const double change : {0.0, -0.5, 0.5})
            addAcceleration(m_request.outlook.acceleration + change, change == 0);
        for (std::size_t i = 0; i < resolution.accelerations.size(); ++i)
            addAcceleration(resolution.accelerations[i], i % 2 == 1);
        if (resolution.effort == Effort::Utmost && m_ramp < m_seconds)
            addFullThrottle();
        for (const double speed : resolution.crawls)
            addSpeed(speed);
        // No choice of accelerations is fine enough for a narrow range of speeds.
        if (const Target* target = m_request.outlook.target;
            target && target->aimedSpeeds.width() < 0.5 && target->aimedSpeeds.low > 0)
            addSpeed(target->aimedSpeeds.middle());
        if (m_stops) // It may take longer than the edge, to keep the limit on jerk.
            m_changes.push_back(
                {stopWithin(m_start, m_from,
                            std::max(m_seconds, 1.01 * std::sqrt(6 * std::abs(m_from.first) / m_limits.jerk.high))),
                 true});
        return std::move(m_changes);
    }

private:
    void addAcceleration(double wanted, bool maySwerve)
    {
        constexpr double alike = 0.1;
        const double power =
            0.94 * m_approach.vehicle().accelerationsAt(m_from.first + m_seconds * std::max(m_from.second, 3.0)).high;
        const double acceleration = std::max(
            {std::min({wanted, power, m_limits.acceleration.high, m_from.second + m_ramp * m_limits.jerk.high}),
             m_limits.acceleration.low, m_from.second + m_ramp * m_limits.jerk.low});
        const Manoeuvre manoeuvre = thenHold(m_start, cubic(m_from, (acceleration - m_from.second) / m_ramp), m_ramp);
        // It must have the speed left to let go of the brake.
        if (acceleration <= 0 && m_from.first >= 0 &&
            pointOn(manoeuvre.pieces, m_start + m_seconds).first <= squared(acceleration) / m_limits.jerk.high)
            m_stops = true;
        else if (std::ranges::none_of(m_changes, [&](const SpeedChange& other) {
                     return std::abs(other.manoeuvre.pieces.back().polynomial.at(0).second - acceleration) < alike;
                 }))
            m_changes.push_back({manoeuvre, maySwerve});
    }

    /// Follows the engine's limit, which falls as the speed rises.
    void addFullThrottle()
    {
        const auto limitAfter = [&](double time) {
            const Vehicle& vehicle = m_approach.vehicle();
            const double speed =
                m_from.first + (time + m_approach.clock.dt / 2) * vehicle.accelerationsAt(m_from.first).high;
            return std::min(m_limits.acceleration.high, 0.985 * vehicle.accelerationsAt(speed).high);
        };
        Manoeuvre manoeuvre = thenHold(m_start, cubic(m_from, (limitAfter(m_ramp) - m_from.second) / m_ramp), m_ramp);
        Polynomial& rest = manoeuvre.pieces.back().polynomial;
        rest = cubic(rest.at(0), (limitAfter(m_seconds) - limitAfter(m_ramp)) / (m_seconds - m_ramp));
        m_changes.push_back({manoeuvre, true});
    }

    void addSpeed(double speed)
    {
        if (std::abs(speed - m_from.first) < m_seconds)
            m_changes.push_back({thenHold(m_start, quartic(m_from, {0, speed}, m_seconds), m_seconds), true});
    }

    const Approach& m_approach;
    const EdgeRequest& m_request;
    const Limits& m_limits;
    CurvePoint m_from;
    double m_start;
    double m_seconds;
    double m_ramp;
    bool m_stops;
    std::vector<SpeedChange> m_changes;
};

} // namespace

std::vector<SpeedChange> speedChanges(const Approach& approach, const EdgeRequest& request)
{
    return SpeedChanger(approach, request).all();
}

void appendSwerves(const Approach& approach, const EdgeRequest& request, bool isSettled,
                   std::vector<Manoeuvre>& swerves)
{
    const auto& [resolution, limits, steps, from, outlook] = request;
    const Vehicle& vehicle = approach.vehicle();
    const bool keepsToLine = resolution.nudges.empty();
    std::vector<double> offsets =
        keepsToLine ? std::vector{0.0} : offsetsWorthTrying(approach, from, resolution.nudges);
    if (const Target* target = outlook.target;
        target && (target->offset() != 0 || target->slope != 0) && (!keepsToLine || outlook.seconds < 2)) {
        offsets.push_back(target->offset());
        if (const double length = outlook.station - from.along.value; length > 1)
            swerves.push_back(swerve(from, {target->offset(), target->slope}, length));
    }
    for (const double offset : offsets) {
        if (isSettled && std::abs(offset - from.across.value) < (keepsToLine ? 1e-6 : 0.05))
            continue;
        const double shortest = shortestSwerve(vehicle, limits, from, offset);
        swerves.push_back(swerve(from, {offset}, leisurelySwerve(shortest, from)));
        swerves.push_back(swerve(from, {offset}, resolution.briskSwerve * shortest));
        for (const double speed : resolution.crawls)
            if (from.along.first < 1.1 * speed)
                swerves.push_back(swerve(from, {offset}, shortestSwerve(vehicle, limits, from, offset, speed)));
    }

    const double speed = std::max(from.along.first, 1.0);
    const double third = fastestBending(vehicle, speed);
    if (resolution.turnsHardest) {
        const double length = 1.3 * speed * resolution.edgeSeconds;
        const double bending = approach.corridor.line().at(from.along.value + length / 2).curvatureRate;
        for (const double share : {-0.9, 0.9})
            swerves.push_back(thenHold(from.along.value, cubic(from.across, share * third - bending), length));
    }
    // To straighten up, wherever that ends, is the quickest way out of a large error in heading.
    if (!isSettled && !keepsToLine) {
        const double length = std::max(1.0, 1.05 * std::sqrt(6 * std::abs(from.across.first) / third) +
                                                2.7 * std::abs(from.across.second) / third);
        swerves.push_back(thenHold(from.along.value, quartic(from.across, {}, length), length));
    }
}

Manoeuvre coasting(double start, const CurvePoint& from)
{
    constexpr double easing = 1;
    return from.first + from.second * easing / 2 > 0 ? thenHold(start, cubic(from, -from.second / easing), easing)
                                                     : stopWithin(start, from, easing);
}

} // namespace egoscope::lattice

#include "planner/lattice/Swerves.h"

namespace egoscope::lattice {

double fastestBending(const Vehicle& vehicle, double speed)
{
    return 0.9 * vehicle.maxSteeringRate / (vehicle.wheelbase() * speed);
}

double shortestSwerve(const Vehicle& vehicle, const Limits& limits, const FrenetState& from, double offset,
                      std::optional<double> atSpeed)
{
    const double speed = atSpeed.value_or(std::max(from.along.first, 1.0) + 0.5);
    const double third = fastestBending(vehicle, speed);
    const double second = std::min(limits.lateralAcceleration / (speed * speed),
                                   0.8 * std::tan(vehicle.maxSteeringAngle) / vehicle.wheelbase());
    const double move = offset - from.across.value;
    const double slope = from.across.first;
    const double bend = from.across.second;

    // The third derivative of a quintic is greatest at an end, and the second is near its greatest at a fifth.
    constexpr double longest = 300;
    double length = std::max(2.0, 0.4 * speed);
    while (length < longest) {
        const double inverse = 1 / length;
        const double atStart = ((60 * move * inverse - 36 * slope) * inverse - 9 * bend) * inverse;
        const double atEnd = ((60 * move * inverse - 24 * slope) * inverse - 3 * bend) * inverse;
        if (std::max(std::abs(atStart), std::abs(atEnd)) <= third &&
            std::abs((5.8 * move * inverse - 3.5 * slope) * inverse) <= second)
            break;
        length *= 1.15;
    }
    return length;
}

double leisurelySwerve(double shortest, const FrenetState& from)
{
    return std::max(1.8 * shortest, 3.5 * from.along.first);
}

std::vector<double> offsetsWorthTrying(const Approach& approach, const FrenetState& from,
                                       std::span<const double> nudges)
{
    constexpr double alike = 0.15;
    const CrossSection& section = approach.corridor.at(
        std::min(from.along.value + 5 + 1.5 * from.along.first, approach.corridor.endStation() - 1));
    const double side = std::min(0.2, section.room.width() / 2);
    const double offset = from.across.value;
    const Interval drivable{std::min({section.room.low + side, offset, 0.0}),
                            std::max({section.room.high - side, offset, 0.0})};

    std::vector<double> offsets;
    const auto add = [&](double wanted) {
        wanted = drivable.clamp(wanted);
        if (std::ranges::none_of(offsets, [&](double other) { return std::abs(other - wanted) < alike; }))
            offsets.push_back(wanted);
    };
    const double lane = std::round(offset / section.laneWidth);
    for (const double change : {0, 1, -1})
        add((lane + change) * section.laneWidth);
    for (const double nudge : nudges)
        add(offset + nudge);
    return offsets;
}

Manoeuvre swerve(const FrenetState& from, const CurvePoint& to, double length)
{
    return thenHold(from.along.value, quintic(from.across, to, length), length);
}

} // namespace egoscope::lattice

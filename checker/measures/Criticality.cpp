#include "checker/measures/Criticality.h"

#include "checker/measures/Drive.h"

namespace egoscope {
namespace {

double speedOf(const VehicleState& state)
{
    return std::abs(state.travelSpeed());
}

Reading readingOf(const Situation& situation, double value, const Forecast& obstacle)
{
    return {situation.state.step, value, obstacle.footprint().obstacle->id};
}

/// What is behind the ego neither leads it nor can be avoided by braking.
bool isBehind(const Forecast& obstacle, const VehicleState& state)
{
    constexpr double behindCentre = 1;
    const Point nearest = nearestPoint(obstacle.footprint().shape, state.position);
    return dot(nearest - state.position, direction(travelHeading(state))) < -behindCentre;
}

/// Whether the ego keeps clear of the obstacle until it stands.
bool avoids(const Situation& situation, Pace pace, const Forecast& obstacle)
{
    return !obstacle.timeToContact({situation.vehicle, situation.course, pace},
                                   std::min(pace.stoppingTime(), forecastHorizon));
}

/// The safe value nearest to `unsafe`, by bisection; `safest` when no other is safe.
template <typename IsSafe>
double lastSafe(double safest, double unsafe, const IsSafe& isSafe)
{
    constexpr double resolution = 0.01;
    while (std::abs(unsafe - safest) > resolution) {
        const double middle = (safest + unsafe) / 2;
        (isSafe(middle) ? safest : unsafe) = middle;
    }
    return safest;
}

/// Makes the braking measures worse, if an obstacle that is `time` seconds from a collision demands more.
void addBraking(Urgency& urgency, const Situation& situation, const Forecast& obstacle, double time)
{
    const double speed = speedOf(situation.state);
    const double fullBraking = situation.vehicle.maxAcceleration;

    const auto isEnough = [&](double deceleration) { return avoids(situation, {speed, deceleration}, obstacle); };
    if (auto& worst = urgency.requiredDeceleration; !worst || (worst->value < fullBraking && !isEnough(worst->value)))
        worst = readingOf(situation, lastSafe(fullBraking, worst ? worst->value : 0, isEnough), obstacle);

    const auto isInTime = [&](double delay) { return avoids(situation, {speed, fullBraking, delay}, obstacle); };
    if (auto& worst = urgency.timeToBrake; !worst || (worst->value > 0 && !isInTime(worst->value)))
        worst = readingOf(situation, lastSafe(0, worst ? std::min(worst->value, time) : time, isInTime), obstacle);
}

} // namespace

std::optional<Reading> headwayIn(const Situation& situation)
{
    std::optional<Reading> headway;
    double range = std::max(shortestHeadwayRange, speedOf(situation.state) * criticalityHorizon);
    for (const Forecast& obstacle : situation.obstacles) {
        const auto gap = obstacle.distanceToContact(situation.vehicle, situation.course, range);
        if (gap && *gap < range && (*gap > 0 || !isBehind(obstacle, situation.state))) {
            range = *gap;
            headway = readingOf(situation, *gap, obstacle);
        }
    }
    return headway;
}

std::optional<Reading> timeHeadwayOf(std::optional<Reading> headway, const VehicleState& state)
{
    const double speed = speedOf(state);
    if (!headway || speed < standstillSpeed || headway->value > speed * criticalityHorizon)
        return std::nullopt;
    headway->value /= speed;
    return headway;
}

Urgency urgencyOf(const Situation& situation)
{
    const Manoeuvre steady{situation.vehicle, situation.course, {speedOf(situation.state)}};
    Urgency urgency;
    for (const Forecast& obstacle : situation.obstacles) {
        const auto time = obstacle.timeToContact(steady, criticalityHorizon);
        if (!time)
            continue;
        if (!urgency.timeToCollision || *time < urgency.timeToCollision->value)
            urgency.timeToCollision = readingOf(situation, *time, obstacle);
        if (steady.pace.speed >= standstillSpeed && !isBehind(obstacle, situation.state))
            addBraking(urgency, situation, obstacle, *time);
    }
    return urgency;
}

} // namespace egoscope

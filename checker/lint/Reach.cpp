#include "checker/lint/Reach.h"

#include "checker/checks/Outcome.h"
#include "checker/lint/Rules.h"

#include <numeric>

namespace egoscope {
namespace {

// What the start check and each step of the feasibility check let pass, rounded up.
constexpr double startSpeedSlack = 2.001;
constexpr double startPositionSlack = 0.15;
constexpr double relativePositionSlack = 1.5e-5;
constexpr double positionSlackPerStep = 0.03;

/// How far a vehicle gets at full throttle: grip limits it first, then power, then its top speed.
double reachAtFullThrottle(const Vehicle& vehicle, double speed, double seconds)
{
    const double grip = vehicle.maxAcceleration;
    const double gripTime = std::clamp((vehicle.switchingSpeed - speed) / grip, 0.0, seconds);
    const double afterGrip = speed + grip * gripTime;

    const double power = grip * vehicle.switchingSpeed;
    const double powerTime =
        std::clamp((std::pow(vehicle.speeds.high, 2) - std::pow(afterGrip, 2)) / (2 * power), 0.0, seconds - gripTime);
    const double afterPower = std::sqrt(std::pow(afterGrip, 2) + 2 * power * powerTime);

    return gripTime * (speed + afterGrip) / 2 + (std::pow(afterPower, 3) - std::pow(afterGrip, 3)) / (3 * power) +
           afterPower * (seconds - gripTime - powerTime);
}

} // namespace

Reach::Reach(const InitialState& start, TimeStep deadline, double dt)
    : m_start(start), m_deadline(deadline), m_seconds((deadline - start.step) * dt),
      m_metres(reachAtFullThrottle(vehicleOf(lintVehicle), std::abs(start.speed), m_seconds))
{
}

bool Reach::covers(double metres) const
{
    return metres <= m_metres + startPositionSlack;
}

// A point mass has the full grip at any speed, and every vehicle type has the same grip.
double Reach::furthestPossible() const
{
    const double meanSpeed = std::abs(m_start.speed) + std::midpoint(startSpeedSlack, largestSpeedChange());
    return meanSpeed * m_seconds + startPositionSlack + relativePositionSlack * norm(m_start.pose.position) +
           positionSlackPerStep * (m_deadline - m_start.step);
}

double Reach::largestSpeedChange() const
{
    return startSpeedSlack + vehicleOf(lintVehicle).maxAcceleration * m_seconds;
}

std::string Reach::deadline() const
{
    return fmt::format("by step {} ({:g} s)", m_deadline, m_seconds);
}

std::string Reach::objection() const
{
    return fmt::format("but at full throttle a {} covers {} {}", vehicleOf(lintVehicle).name, describeLength(m_metres),
                       deadline());
}

} // namespace egoscope

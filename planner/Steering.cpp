#include "planner/Steering.h"

namespace egoscope {
namespace {

constexpr double share = 0.99; // Of each limit, so that rounding in a file cannot cross it.

} // namespace

double legalAcceleration(const Dynamics& dynamics, const VehicleState& state, double wanted, double dt)
{
    const double grip = share * dynamics.gripLeft(state);
    const double gain = Interval{0, grip}.clamp(wanted) * dt;
    const double strongest = std::min(grip, dynamics.vehicle().accelerationsAt(state.speed + gain).high);
    return std::max(std::clamp(wanted, -grip, strongest), -std::max(state.speed, 0.0) / dt);
}

double steeringRateToward(const Vehicle& vehicle, const VehicleState& state, double curvature, double dt)
{
    const double lock = share * vehicle.maxSteeringAngle;
    const double fastest = share * vehicle.maxSteeringRate;
    const double steering = std::clamp(std::atan(curvature * vehicle.wheelbase()), -lock, lock);
    return std::clamp((steering - state.steeringAngle) / dt, -fastest, fastest);
}

VehicleState driveStep(const Dynamics& dynamics, const VehicleState& state, const VehicleInput& input, double dt)
{
    constexpr double roundingError = 1e-9;
    VehicleState next = dynamics.advance(state, input, dt);
    if (std::abs(next.speed) < roundingError)
        next.speed = 0;
    return next;
}

} // namespace egoscope

#include "checker/checks/Faults.h"

#include "checker/checks/Outcome.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

std::vector<std::string_view> limitsHit(const Dynamics& dynamics, const VehicleState& from, const VehicleInput& input)
{
    constexpr double near = 1e-3;
    const Vehicle& vehicle = dynamics.vehicle();
    const Interval driven = vehicle.accelerationsAt(from.speed);
    const bool isAtAcceleration =
        dynamics.isPointMass()
            ? std::max(std::abs(input.planar.x), std::abs(input.planar.y)) >= vehicle.maxAcceleration - near
            : input.acceleration <= driven.low + near || input.acceleration >= driven.high - near;
    std::vector<std::string_view> limits;
    if (std::abs(input.steeringRate) >= vehicle.maxSteeringRate - near)
        limits.emplace_back("steering_rate");
    if (isAtAcceleration)
        limits.emplace_back("acceleration");
    else if (dynamics.gripNeeded(from, input) >= vehicle.maxAcceleration - near)
        limits.emplace_back("friction_circle");
    return limits;
}

void addNeed(Fault& fault, std::string text, std::string_view neededName, double needed, std::string_view limitName,
             double limit)
{
    fault.text += (fault.text.empty() ? "" : ", and ") + std::move(text);
    fault.facts.insert(fault.facts.end(), {{neededName, needed}, {limitName, limit}});
}

void addGripNeed(Fault& fault, double needed, double limit)
{
    addNeed(fault, fmt::format("needs {:.2f} m/s² of grip (friction circle {:g})", needed, limit), "gripNeeded", needed,
            "gripLimit", limit);
}

void addSteeringNeed(Fault& fault, double needed, double limit)
{
    addNeed(fault, fmt::format("needs a steering rate of {:.3f} rad/s (limit {:.4g})", needed, limit),
            "steeringRateNeeded", needed, "steeringRateLimit", limit);
}

void addAccelerationNeed(Fault& fault, double needed, double limit)
{
    addNeed(fault, fmt::format("needs an acceleration of {:.2f} m/s² (limit {:.4g})", needed, limit),
            "accelerationNeeded", needed, "accelerationLimit", limit);
}

void addDisagreement(Fault& fault, double byPosition, double bySpeed)
{
    addNeed(fault,
            fmt::format("needs an acceleration of {:.2f} m/s² for its position but {:.2f} for its speed", byPosition,
                        bySpeed),
            "accelerationNeeded", byPosition, "accelerationBySpeed", bySpeed);
}

void addPointMassNeeds(Fault& fault, const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                       const Transition& transition, double dt)
{
    const double limit = dynamics.vehicle().maxAcceleration;
    const double bySpeed = distance(from.velocity(), to.velocity()) / dt;
    if (bySpeed > limit)
        addAccelerationNeed(fault, bySpeed, limit);
    else
        addDisagreement(fault, norm(transition.input.planar + 2 / (dt * dt) * transition.positionError), bySpeed);
}

void addSteeredNeeds(Fault& fault, const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                     const Transition& transition, double dt)
{
    // A failing position is a whole tolerance off along a world axis, so over this much along or across the vehicle.
    const double noticeable = 0.99 * positionTolerance / std::numbers::sqrt2;
    const Point error = LocalFrame(to.pose()).vectorToLocal(transition.positionError);
    if (std::abs(error.x) >= noticeable) {
        const Interval legal = legalAccelerations(dynamics, from);
        const double byPosition = transition.input.acceleration + 2 / (dt * dt) * error.x;
        if (legal.contains(byPosition))
            addDisagreement(fault, byPosition, (to.speed - from.speed) / dt);
        else
            addAccelerationNeed(fault, byPosition, legal.clamp(byPosition));
    }
    const bool isAside = std::abs(error.y) >= noticeable;
    if (!isAside && fault.headingError < 0.99 * headingTolerance)
        return;
    const Interval legal = dynamics.vehicle().steeringRatesAt(from.steeringAngle);
    const std::optional<double> needed = isAside ? transition.rateForPosition : transition.rateForHeading;
    if (needed && !legal.contains(*needed))
        addSteeringNeed(fault, *needed, legal.clamp(*needed));
    else if (transition.rateForPosition && transition.rateForHeading)
        addNeed(fault,
                fmt::format("needs a steering rate of {:.3f} rad/s for its position but {:.3f} for its heading",
                            *transition.rateForPosition, *transition.rateForHeading),
                "steeringRateNeeded", *transition.rateForPosition, "steeringRateByHeading", *transition.rateForHeading);
    else if (fault.text.empty())
        fault.text = fmt::format("{} at {:.2f} m/s, too slowly for steering to do that",
                                 isAside ? "moves sideways" : "turns", from.speed);
}

} // namespace

std::string describeDivergence(const Dynamics& dynamics)
{
    return fmt::format("cannot be simulated, as the {} model diverges{}", abbreviation(dynamics.model()),
                       dynamics.model() == VehicleModel::SingleTrack ? "; it is unstable in reverse, where KS is not"
                                                                     : "");
}

Fault transitionFault(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                      const Transition& transition, double dt)
{
    Fault fault{.step = to.step};
    if (transition.hasDiverged) {
        fault.text = describeDivergence(dynamics);
        return fault;
    }

    if (const double grip = dynamics.gripNeeded(from, {}); grip > dynamics.vehicle().maxAcceleration) {
        addGripNeed(fault, grip, dynamics.vehicle().maxAcceleration);
        fault.text += " for cornering alone";
        fault.limitsHit = {"friction_circle"};
        return fault;
    }
    fault.limitsHit = limitsHit(dynamics, from, transition.input);
    fault.positionError = norm(transition.positionError);
    fault.headingError = std::abs(transition.headingError);
    (dynamics.isPointMass() ? addPointMassNeeds : addSteeredNeeds)(fault, dynamics, from, to, transition, dt);
    fault.text += fmt::format("; the nearest legal input ends {} and {} away", describeLength(fault.positionError),
                              dynamics.isPointMass() ? fmt::format("{:.3f} m/s", transition.speedError)
                                                     : fmt::format("{:.3f} rad", fault.headingError));
    fault.facts.insert(fault.facts.end(),
                       {{"positionError", fault.positionError}, {"orientationError", fault.headingError}});
    return fault;
}

std::optional<Fault> stepFault(TimeStep previous, TimeStep step)
{
    if (step == previous + 1)
        return std::nullopt;
    return Fault{.step = step,
                 .text = step == previous ? "is written twice"
                                          : fmt::format("follows step {}, skipping {}", previous,
                                                        describe(StepRange{previous + 1, step - 1})),
                 .facts = {{"previousStep", Id{previous}}}};
}

std::optional<Fault> inputFault(const Dynamics& dynamics, const VehicleState& state, const VehicleInput& input)
{
    const Vehicle& vehicle = dynamics.vehicle();
    const auto exceeds = [](double value, double limit) { return std::nearbyint(std::abs(value) * 1e4) / 1e4 > limit; };
    Fault fault{.step = input.step, .limitsHit = limitsHit(dynamics, state, input)};
    if (exceeds(input.steeringRate, vehicle.maxSteeringRate) ||
        exceeds(std::max({std::abs(input.acceleration), std::abs(input.planar.x), std::abs(input.planar.y)}),
                vehicle.maxAcceleration))
        fault.limitsHit.emplace_back("input_bounds");
    if (exceeds(input.steeringRate, vehicle.maxSteeringRate))
        addSteeringNeed(fault, input.steeringRate, std::copysign(vehicle.maxSteeringRate, input.steeringRate));
    if (exceeds(input.acceleration, vehicle.maxAcceleration))
        addAccelerationNeed(fault, input.acceleration, std::copysign(vehicle.maxAcceleration, input.acceleration));
    else if (const double grip = dynamics.gripNeeded(state, input); grip > vehicle.maxAcceleration)
        addGripNeed(fault, grip, vehicle.maxAcceleration);
    return fault.text.empty() ? std::nullopt : std::optional(fault);
}

} // namespace egoscope

#include "checker/checks/Transition.h"

#include <boost/math/tools/minima.hpp>

#include <numeric>

namespace egoscope {
namespace {

/// The official checker rounds to four decimals before it compares.
bool isWithin(double error, double tolerance)
{
    return std::nearbyint(std::abs(error) * 1e4) / 1e4 < tolerance;
}

bool isWithin(Point error, double tolerance)
{
    return isWithin(error.x, tolerance) && isWithin(error.y, tolerance);
}

/// The recorded less the simulated state.
struct Residual {
    Point position;
    double speed = 0;
    double heading = 0;
    bool hasDiverged = false;

    Residual plus(double factor, const Residual& other) const
    {
        return {position + factor * other.position, speed + factor * other.speed, heading + factor * other.heading};
    }

    /// The norm, plus the norm of what position and speed exceed their tolerances by. Convex.
    double objective() const
    {
        const auto squaredExcess = [](double error, double tolerance) {
            return std::pow(std::max(0.0, std::abs(error) - tolerance), 2);
        };
        constexpr double speedTolerance = 0.03;
        return std::sqrt(dot(position, position) + speed * speed + heading * heading) +
               std::sqrt(squaredExcess(position.x, positionTolerance) + squaredExcess(position.y, positionTolerance) +
                         squaredExcess(speed, speedTolerance));
    }
};

/// Where a convex function is least within a range, and its value there.
std::pair<double, double> minimum(const auto& function, Interval range)
{
    constexpr int bits = 16;
    return boost::math::tools::brent_find_minima(function, range.low, range.high, bits);
}

/// Over one step the residual is nearly linear in the input. So the search linearises it with two more simulations,
/// minimises the objective of that line exactly, and repeats until the line and the model agree.
class InputSearch {
public:
    InputSearch(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to, double dt)
        : m_dynamics(dynamics), m_from(from), m_to(to), m_dt(dt), m_target(dynamics.referencePoint(to)),
          m_rates(dynamics.vehicle().steeringRatesAt(from.steeringAngle)),
          m_accelerations(legalAccelerations(dynamics, from)),
          m_input{from.step, m_rates.clamp((to.steeringAngle - from.steeringAngle) / dt),
                  m_accelerations.clamp((to.speed - from.speed) / dt)},
          m_residual(residualOf(m_input))
    {
    }

    Transition run()
    {
        constexpr double clearPass = 0.9 * positionTolerance;
        // Below this the minimiser, which can only do better, is within every tolerance.
        constexpr double certainPass = positionTolerance - 1e-4;
        constexpr int maxRounds = 8;
        for (int round = 0; round < maxRounds && m_residual.objective() >= certainPass; ++round)
            if (!improve())
                break;

        Transition result{isWithin(m_residual.position, positionTolerance) &&
                              isWithin(m_residual.heading, headingTolerance),
                          m_input, m_residual.position, m_residual.speed, m_residual.heading};
        const auto rateToRemove = [this](double error, double perRate) {
            constexpr double slightest = 1e-5;
            return std::abs(perRate) > slightest ? std::optional(m_input.steeringRate - error / perRate) : std::nullopt;
        };
        const bool isNearPowerLimit =
            m_from.speed > m_dynamics.vehicle().switchingSpeed && m_input.acceleration > m_accelerations.high / 2;
        result.isEasilyMissed = result.isFeasible && (!isWithin(m_residual.position, clearPass) ||
                                                      (isNearPowerLimit && m_residual.objective() >= certainPass));
        if (!result.isFeasible) {
            result.hasDiverged = m_residual.hasDiverged;
            const Point ahead = direction(m_to.heading);
            result.rateForPosition = rateToRemove(cross(ahead, m_residual.position), cross(ahead, m_perRate.position));
            result.rateForHeading = rateToRemove(m_residual.heading, m_perRate.heading);
        }
        return result;
    }

private:
    Residual residualOf(const VehicleInput& input) const
    {
        VehicleState simulated = m_dynamics.advance(m_from, input, m_dt);
        // The official checker starts the multi-body model from a suspension that cannot be integrated, and its
        // integrator then leaves the vehicle where it is. Statuses follow it; a finding reports such states.
        if (m_dynamics.model() == VehicleModel::MultiBody && !std::isfinite(simulated.position.x))
            simulated = m_from;
        return {m_target - m_dynamics.referencePoint(simulated), m_to.speed - simulated.speed,
                wrapAngle(m_to.heading - simulated.heading), hasDiverged(simulated)};
    }

    /// The residual's change for one unit of an input, measured toward the middle of its range.
    Residual slopeOf(double VehicleInput::* component, Interval range) const
    {
        if (range.width() == 0)
            return {};
        const double nudge = std::copysign(range.width() / 50, range.middle() - m_input.*component);
        VehicleInput nudged = m_input;
        nudged.*component += nudge;
        return Residual().plus(1 / nudge, residualOf(nudged).plus(-1, m_residual));
    }

    /// False once another round would change nothing.
    bool improve()
    {
        m_perRate = slopeOf(&VehicleInput::steeringRate, m_rates);
        const Residual perAcceleration = slopeOf(&VehicleInput::acceleration, m_accelerations);
        if (!std::isfinite(m_perRate.objective() + perAcceleration.objective()))
            return false;

        const auto bestAcceleration = [&](double rate) {
            const Residual steered = m_residual.plus(rate - m_input.steeringRate, m_perRate);
            return minimum(
                [&](double acceleration) {
                    return steered.plus(acceleration - m_input.acceleration, perAcceleration).objective();
                },
                m_accelerations);
        };
        const auto [rate, predicted] =
            minimum([&](double candidate) { return bestAcceleration(candidate).second; }, m_rates);

        // Where a clamp bends the model away from the line, a shorter move may still gain.
        VehicleInput input{m_from.step, rate, bestAcceleration(rate).first};
        constexpr double agreement = 1e-5;
        for (int halvings = 0; halvings < 4 && predicted < m_residual.objective(); ++halvings) {
            if (const Residual residual = residualOf(input); residual.objective() < m_residual.objective()) {
                m_input = input;
                m_residual = residual;
                return std::abs(residual.objective() - predicted) > agreement;
            }
            input.steeringRate = std::midpoint(input.steeringRate, m_input.steeringRate);
            input.acceleration = std::midpoint(input.acceleration, m_input.acceleration);
        }
        return false;
    }

    const Dynamics& m_dynamics;
    const VehicleState& m_from;
    const VehicleState& m_to;
    double m_dt;
    Point m_target;
    Interval m_rates;
    Interval m_accelerations;
    VehicleInput m_input;
    Residual m_residual;
    Residual m_perRate;
};

/// The errors are linear in the input and weigh the same in every direction, so the best legal input is the
/// least-squares one, pulled back onto the friction circle.
Transition judgePointMass(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to, double dt)
{
    const double reach = dt * dt / 2;
    const Point drift = to.position - from.position - dt * from.velocity();
    const Point change = to.velocity() - from.velocity();
    Point input = 1 / (reach * reach + dt * dt) * (reach * drift + dt * change);
    if (const double limit = dynamics.vehicle().maxAcceleration; norm(input) > limit)
        input = limit / norm(input) * input;

    const Point positionError = drift - reach * input;
    const Point velocityError = change - dt * input;
    return {isWithin(positionError, positionTolerance) && isWithin(velocityError, positionTolerance),
            {.step = from.step, .planar = input},
            positionError,
            norm(velocityError)};
}

} // namespace

Interval legalAccelerations(const Dynamics& dynamics, const VehicleState& state)
{
    const Interval driven = dynamics.vehicle().accelerationsAt(state.speed);
    const double grip = dynamics.gripLeft(state);
    return {std::max(driven.low, -grip), std::min(driven.high, grip)};
}

Transition judgeTransition(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to, double dt)
{
    if (dynamics.isPointMass())
        return judgePointMass(dynamics, from, to, dt);
    if (dynamics.gripNeeded(from, {}) > dynamics.vehicle().maxAcceleration) // Then no input is legal.
        return {};
    return InputSearch(dynamics, from, to, dt).run();
}

} // namespace egoscope

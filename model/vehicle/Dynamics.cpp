#include "model/vehicle/Dynamics.h"

#include "model/vehicle/Equations.h"
#include "model/vehicle/Tyre.h"

#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_runge_kutta_dopri5.hpp>

namespace egoscope {

using namespace equations;

namespace {

using KinematicVector = std::array<double, CommonCount + 1>;
using SingleTrackVector = std::array<double, CommonCount + 2>;
constexpr int hitchIndex = CommonCount;
constexpr int slipIndex = CommonCount + 1;

KinematicVector kinematicRates(const Vehicle& vehicle, const KinematicVector& state, const VehicleInput& input)
{
    const Point velocity = state[Speed] * direction(state[Heading]);
    return {velocity.x,
            velocity.y,
            input.steeringRate,
            input.acceleration,
            state[Speed] * std::tan(state[Steering]) / vehicle.wheelbase(),
            0};
}

KinematicVector trailerRates(const Vehicle& vehicle, const KinematicVector& state, const VehicleInput& input)
{
    constexpr double trailerWheelbase = 8.1;
    KinematicVector rates = kinematicRates(vehicle, state, input);
    if (std::abs(state[hitchIndex]) <= std::numbers::pi / 2)
        rates[hitchIndex] = -state[Speed] * std::sin(state[hitchIndex]) / trailerWheelbase - rates[Heading];
    return rates;
}

/// The linear bicycle model, with load moving between the axles under acceleration.
SingleTrackVector singleTrackRates(const Vehicle& vehicle, const SingleTrackVector& state, const VehicleInput& input)
{
    const double speed = state[Speed];
    const double yawRate = state[yawRateIndex];
    const double slip = state[slipIndex];
    if (std::abs(speed) < crawlingSpeed) {
        SingleTrackVector rates{};
        rates[slipIndex] = crawl(vehicle, state, slip, input, rates);
        return rates;
    }

    // Loads and forces are per kilogram.
    const Chassis& chassis = *vehicle.chassis;
    const double toFront = vehicle.centreToFrontAxle;
    const double toRear = vehicle.centreToRearAxle;
    const double transfer = input.acceleration * chassis.sprungHeight;
    const double frontLoad = (gravity * toRear - transfer) / vehicle.wheelbase();
    const double rearLoad = (gravity * toFront + transfer) / vehicle.wheelbase();
    const double frontForce = corneringStiffness * frontLoad * (state[Steering] - slip - toFront * yawRate / speed);
    const double rearForce = corneringStiffness * rearLoad * (toRear * yawRate / speed - slip);
    const Point velocity = speed * direction(state[Heading] + slip);
    return {velocity.x,
            velocity.y,
            input.steeringRate,
            input.acceleration,
            yawRate,
            chassis.mass / chassis.yawInertia * (toFront * frontForce - toRear * rearForce),
            (frontForce + rearForce) / speed - yawRate};
}

/// Integrates with Dormand–Prince. Its step control copes with the clamps and with the tyres' stiffness at low speed.
template <typename Vector>
Vector integrate(Vector (*ratesOf)(const Vehicle&, const Vector&, const VehicleInput&), const Vehicle& vehicle,
                 Vector state, const VehicleInput& input, double dt)
{
    namespace odeint = boost::numeric::odeint;
    constexpr double tolerance = 1e-7;
    constexpr int maxAttempts = std::is_same_v<Vector, KinematicVector> ? 2'000 : 50'000; // Only tyres are stiff.
    constexpr double shortestStride = 1e-12;
    const auto system = [&](const Vector& now, Vector& rates, double /*time*/) {
        rates = ratesOf(vehicle, now,
                        {.steeringRate = vehicle.steeringRatesAt(now[Steering]).clamp(input.steeringRate),
                         .acceleration = vehicle.accelerationsAt(now[Speed]).clamp(input.acceleration)});
    };
    auto stepper = odeint::make_controlled<odeint::runge_kutta_dopri5<Vector>>(tolerance, tolerance);
    Vector rates;
    system(state, rates, 0);
    double time = 0;
    double stride = dt;
    for (int attempt = 0; attempt < maxAttempts && stride > shortestStride; ++attempt) {
        stride = std::min(stride, dt - time);
        stepper.try_step(system, state, rates, time, stride);
        if (time >= dt * (1 - 1e-12))
            return state;
    }
    state.fill(std::numeric_limits<double>::quiet_NaN());
    return state;
}

} // namespace

double equations::crawl(const Vehicle& vehicle, std::span<const double> state, double slipAngle,
                        const VehicleInput& input, std::span<double> rates)
{
    const double speed = state[Speed];
    const double tangent = std::tan(state[Steering]);
    const double tangentRate = input.steeringRate * (1 + tangent * tangent);
    const double rearShare = vehicle.centreToRearAxle / vehicle.wheelbase();
    const double kinematicSlip = std::atan(tangent * rearShare);
    // The published model squares the tangent here, and the official checker follows it.
    const double slipRate = rearShare * tangentRate / (1 + std::pow(tangent * tangent * rearShare, 2));
    const Point velocity = speed * direction(state[Heading] + kinematicSlip);
    const Point slip = direction(slipAngle);

    rates[X] = velocity.x;
    rates[Y] = velocity.y;
    rates[Steering] = input.steeringRate;
    rates[Speed] = input.acceleration;
    rates[Heading] = speed * std::cos(kinematicSlip) * tangent / vehicle.wheelbase();
    rates[yawRateIndex] =
        ((input.acceleration * slip.x - speed * slip.y * slipRate) * tangent + speed * slip.x * tangentRate) /
        vehicle.wheelbase();
    return slipRate;
}

bool Dynamics::canSimulate() const
{
    return vehicle().chassis || (m_model != VehicleModel::SingleTrack && m_model != VehicleModel::MultiBody);
}

VehicleState Dynamics::start(const InitialState& initial) const
{
    VehicleState state{initial.step, initial.pose.position, initial.pose.heading, initial.speed};
    if (isPointMass()) {
        state.setVelocity(state.velocity());
    } else if (m_model == VehicleModel::SingleTrack) {
        state.yawRate = initial.yawRate;
        state.slipAngle = initial.slipAngle;
    } else if (m_model == VehicleModel::MultiBody) {
        state.yawRate = initial.yawRate;
        state.speed = initial.speed * std::cos(initial.slipAngle);
        state.lateralSpeed = initial.speed * std::sin(initial.slipAngle);
        state.suspension = settledSuspension(vehicle(), state);
    }
    return state;
}

VehicleState Dynamics::advance(const VehicleState& state, const VehicleInput& input, double dt) const
{
    VehicleState next = state;
    ++next.step;
    // Positions are integrated from zero, so that the tolerance means the same at any coordinates.
    const auto takeCommon = [&](std::span<const double> vector) {
        next.position = referencePoint(state) + Point{vector[X], vector[Y]};
        next.steeringAngle = vector[Steering];
        next.speed = vector[Speed];
        next.heading = vector[Heading];
    };

    switch (m_model) {
    case VehicleModel::PointMass:
        next.position = state.position + dt * (state.velocity() + dt / 2 * input.planar);
        next.setVelocity(state.velocity() + dt * input.planar);
        break;
    case VehicleModel::KinematicSingleTrack:
        takeCommon(integrate(kinematicRates, vehicle(), {0, 0, state.steeringAngle, state.speed, state.heading, 0},
                             input, dt));
        next.position = vehicle().centreFromRearAxle(next.pose());
        break;
    case VehicleModel::KinematicTrailer: {
        const auto end =
            integrate(trailerRates, vehicle(),
                      {0, 0, state.steeringAngle, state.speed, state.heading, state.hitchAngle}, input, dt);
        takeCommon(end);
        next.hitchAngle = end[hitchIndex];
        break;
    }
    case VehicleModel::SingleTrack: {
        const auto end = integrate(
            singleTrackRates, vehicle(),
            {0, 0, state.steeringAngle, state.speed, state.heading, state.yawRate, state.slipAngle}, input, dt);
        takeCommon(end);
        next.yawRate = end[yawRateIndex];
        next.slipAngle = end[slipIndex];
        break;
    }
    case VehicleModel::MultiBody: {
        MultiBodyVector begin{0, 0, state.steeringAngle, state.speed, state.heading, state.yawRate, state.lateralSpeed};
        std::ranges::copy(state.suspension, begin.begin() + suspensionIndex);
        const auto end = integrate(multiBodyRates, vehicle(), begin, input, dt);
        takeCommon(end);
        next.yawRate = end[yawRateIndex];
        next.lateralSpeed = end[lateralSpeedIndex];
        next.suspension.assign(end.begin() + suspensionIndex, end.end());
        break;
    }
    }
    return next;
}

Point Dynamics::referencePoint(const VehicleState& state) const
{
    return m_model == VehicleModel::KinematicSingleTrack ? vehicle().rearAxle(state.pose()) : state.position;
}

double Dynamics::lateralAcceleration(const VehicleState& state) const
{
    const bool steersKinematically =
        m_model == VehicleModel::KinematicSingleTrack || m_model == VehicleModel::KinematicTrailer;
    return state.speed *
           (steersKinematically ? state.speed * std::tan(state.steeringAngle) / vehicle().wheelbase() : state.yawRate);
}

double Dynamics::gripNeeded(const VehicleState& state, const VehicleInput& input) const
{
    return norm(isPointMass() ? input.planar : Point{input.acceleration, lateralAcceleration(state)});
}

double Dynamics::gripLeft(const VehicleState& state) const
{
    return std::sqrt(std::max(0.0, std::pow(vehicle().maxAcceleration, 2) - std::pow(lateralAcceleration(state), 2)));
}

bool hasDiverged(const VehicleState& state)
{
    constexpr double absurdYawRate = 1000;
    return !std::isfinite(norm(state.position) + state.heading + state.speed) ||
           !(std::abs(state.yawRate) < absurdYawRate);
}

} // namespace egoscope

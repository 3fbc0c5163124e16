// The multi-body model of the CommonRoad vehicle models, after Allen et al. (1992): a sprung body on two rigid axles.
// Heights are measured downward, and each axle's roll axis lies on the ground.
#include "model/vehicle/Equations.h"
#include "model/vehicle/Tyre.h"

namespace egoscope::equations {
namespace {

constexpr double wheelRadius = 0.344;
constexpr double wheelInertia = 1.7;
constexpr double jointStiffness = 175186.659437; // Of the lateral joint between body and axle.
constexpr double jointDamping = 10215.732056;

struct AxleMount {
    const Axle& axle;
    int block;         ///< Where its values start in the suspension.
    double ahead;      ///< Of the centre of gravity.
    double bodyWeight; ///< The newtons of the sprung mass that it carries at rest.
    bool steers;
};

std::array<AxleMount, 2> mountsOf(const Vehicle& vehicle)
{
    const Chassis& chassis = *vehicle.chassis;
    const double weightPerMetre = chassis.sprungMass * gravity / vehicle.wheelbase();
    return {{{chassis.front, Suspension::FrontAxle, vehicle.centreToFrontAxle,
              weightPerMetre * vehicle.centreToRearAxle, true},
             {chassis.rear, Suspension::RearAxle, -vehicle.centreToRearAxle, weightPerMetre * vehicle.centreToFrontAxle,
              false}}};
}

/// Forces and moments that the axles put on the body.
struct BodyLoads {
    double forward = 0;
    double lateral = 0;
    double upward = 0;
    double roll = 0;
    double pitch = 0;
    double yaw = 0;
};

/// Writes the rates of one axle and its wheels, and adds what it does to the body.
void moveAxle(const Chassis& chassis, const AxleMount& mount, const MultiBodyVector& state, double acceleration,
              MultiBodyVector& rates, BodyLoads& loads)
{
    const Axle& axle = mount.axle;
    const auto body = std::span(state).subspan(suspensionIndex);
    const auto own = body.subspan(mount.block);
    const auto ownRates = std::span(rates).subspan(suspensionIndex + mount.block);

    const double steering = mount.steers ? state[Steering] : 0;
    const LocalFrame wheel({{}, steering});
    const Point bodyRoll = direction(body[Suspension::Roll]);
    const Point axleRoll = direction(own[Suspension::AxleRoll]);
    const double twist = body[Suspension::Roll] - own[Suspension::AxleRoll];
    const double twistRate = body[Suspension::RollRate] - own[Suspension::AxleRollRate];
    const double hubHeight = wheelRadius - own[Suspension::AxleDrop];
    const double bodyAboveHub = chassis.sprungHeight - body[Suspension::Drop] - hubHeight;
    const double bodyAboveHubRate = own[Suspension::AxleDropRate] - body[Suspension::DropRate];
    const double sideSpeed = state[lateralSpeedIndex] + mount.ahead * state[yawRateIndex];
    const double shift = own[Suspension::LateralShift];
    const double shiftRate = sideSpeed - own[Suspension::LateralSpeed];

    const double stretch = bodyAboveHub * bodyRoll.y - shift * bodyRoll.x + wheelRadius * std::sin(twist);
    const double stretchRate = (bodyAboveHub * bodyRoll.x + shift * bodyRoll.y) * body[Suspension::RollRate] +
                               bodyAboveHubRate * bodyRoll.y - shiftRate * bodyRoll.x +
                               wheelRadius * std::cos(twist) * twistRate;
    const double jointForce = jointStiffness * stretch + jointDamping * stretchRate;
    const double wheelTorque =
        chassis.mass * wheelRadius * acceleration * (acceleration > 0 ? axle.driveShare : axle.brakeShare) / 2;

    Point traction;
    double tyreLoad = 0;
    double springForce = 0;
    double axleRollMoment = jointForce * wheelRadius;
    for (const auto spinIndex : {Suspension::LeftSpin, Suspension::RightSpin}) {
        const double side = spinIndex == Suspension::LeftSpin ? 1 : -1;
        const double arm = side * axle.track / 2;
        const double travel = bodyAboveHub / bodyRoll.x - chassis.sprungHeight + wheelRadius +
                              mount.ahead * body[Suspension::Pitch] + arm * twist;
        const double travelRate = bodyAboveHubRate + mount.ahead * body[Suspension::PitchRate] + arm * twistRate;
        const double spring = mount.bodyWeight / 2 - axle.springRate * travel - axle.damping * travelRate +
                              side * twist * axle.torsionStiffness / axle.track;

        TyreContact contact{.load = chassis.tyreSpringRate * (wheelRadius * axleRoll.x - hubHeight - arm * axleRoll.y),
                            .camber = body[Suspension::Roll] + side * axle.camberPerTravel * travel};
        if (std::abs(state[Speed]) >= crawlingSpeed) {
            constexpr double slowestRolling = 1e-9; // The model's wheels never roll backward.
            const double forwardSpeed = state[Speed] + arm * state[yawRateIndex];
            const double rolling = std::max(wheel.vectorToLocal({forwardSpeed, sideSpeed}).x, slowestRolling);
            contact.slip = 1 - wheelRadius * std::max(own[spinIndex], 0.0) / rolling;
            contact.slipAngle =
                std::atan((sideSpeed - own[Suspension::AxleRollRate] * hubHeight) / forwardSpeed) - steering;
        }
        const Point atWheel = tyreForce(contact);
        const Point force = wheel.toWorld(atWheel);

        ownRates[spinIndex] = own[spinIndex] < 0 ? 0 : (wheelTorque - wheelRadius * atWheel.x) / wheelInertia;
        traction = traction + force;
        tyreLoad += contact.load;
        springForce += spring;
        axleRollMoment +=
            contact.load * (wheelRadius * axleRoll.y + arm * axleRoll.x - chassis.tyreLateralCompliance * atWheel.y) -
            arm * spring - force.y * hubHeight;
        loads.roll += arm * spring;
        loads.yaw += mount.ahead * force.y + arm * force.x;
    }

    const double pushSideways = jointForce * bodyRoll.x + springForce * bodyRoll.y;
    const double pushUp = springForce * bodyRoll.x - jointForce * bodyRoll.y;
    loads.forward += traction.x;
    loads.lateral += pushSideways;
    loads.upward += pushUp;
    loads.roll -= jointForce / bodyRoll.x * (bodyAboveHub + wheelRadius * axleRoll.x);
    loads.pitch += mount.ahead * springForce + traction.x * (chassis.sprungHeight - body[Suspension::Drop]);

    ownRates[Suspension::AxleRoll] = own[Suspension::AxleRollRate];
    ownRates[Suspension::AxleRollRate] = axleRollMoment / axle.rollInertia;
    ownRates[Suspension::LateralSpeed] =
        (traction.y - pushSideways) / chassis.axleMass - state[yawRateIndex] * state[Speed];
    ownRates[Suspension::AxleDrop] = own[Suspension::AxleDropRate];
    ownRates[Suspension::AxleDropRate] = gravity - (tyreLoad - pushUp) / chassis.axleMass;
    ownRates[Suspension::LateralShift] = shiftRate;
}

} // namespace

MultiBodyVector multiBodyRates(const Vehicle& vehicle, const MultiBodyVector& state, const VehicleInput& input)
{
    const Chassis& chassis = *vehicle.chassis;
    MultiBodyVector rates{};
    BodyLoads loads;
    for (const AxleMount& mount : mountsOf(vehicle))
        moveAxle(chassis, mount, state, input.acceleration, rates, loads);

    const auto body = std::span(state).subspan(suspensionIndex);
    const double yawRate = state[yawRateIndex];
    if (std::abs(state[Speed]) < crawlingSpeed) {
        // The published model reads the roll angle where the single-track model has the slip angle.
        crawl(vehicle, state, body[Suspension::Roll], input, rates);
    } else {
        const double slipAngle = std::atan(state[lateralSpeedIndex] / state[Speed]);
        const Point velocity = norm({state[Speed], state[lateralSpeedIndex]}) * direction(state[Heading] + slipAngle);
        rates[X] = velocity.x;
        rates[Y] = velocity.y;
        rates[Steering] = input.steeringRate;
        rates[Speed] = loads.forward / chassis.mass + yawRate * state[lateralSpeedIndex];
        rates[Heading] = yawRate;
        rates[yawRateIndex] = loads.yaw / chassis.yawInertia;
    }
    rates[lateralSpeedIndex] = loads.lateral / chassis.sprungMass - yawRate * state[Speed];

    const auto bodyRates = std::span(rates).subspan(suspensionIndex);
    bodyRates[Suspension::Roll] = body[Suspension::RollRate];
    bodyRates[Suspension::RollRate] = loads.roll / chassis.rollInertia;
    bodyRates[Suspension::Pitch] = body[Suspension::PitchRate];
    bodyRates[Suspension::PitchRate] = loads.pitch / chassis.pitchInertia;
    bodyRates[Suspension::Drop] = body[Suspension::DropRate];
    bodyRates[Suspension::DropRate] = gravity - loads.upward / chassis.sprungMass;
    return rates;
}

std::vector<double> settledSuspension(const Vehicle& vehicle, const VehicleState& state)
{
    const Chassis& chassis = *vehicle.chassis;
    std::vector<double> suspension(Suspension::Count);
    for (const AxleMount& mount : mountsOf(vehicle)) {
        const auto own = std::span(suspension).subspan(mount.block);
        own[Suspension::LateralSpeed] = state.lateralSpeed + mount.ahead * state.yawRate;
        own[Suspension::AxleDrop] = (mount.bodyWeight + chassis.axleMass * gravity) / (2 * chassis.tyreSpringRate);
        own[Suspension::LeftSpin] = own[Suspension::RightSpin] = state.speed / wheelRadius;
    }
    return suspension;
}

} // namespace egoscope::equations

#pragma once

#include "model/scene/PlanningProblem.h"
#include "model/vehicle/Vehicle.h"
#include "model/vehicle/VehicleState.h"

namespace egoscope {

/// One vehicle in one of the CommonRoad vehicle models (Althoff and Würsching, 2020).
class Dynamics {
public:
    Dynamics(VehicleModel model, VehicleType type) : m_model(model), m_type(type) {}

    [[nodiscard]] VehicleModel model() const { return m_model; }
    [[nodiscard]] VehicleType type() const { return m_type; }
    [[nodiscard]] const Vehicle& vehicle() const { return vehicleOf(m_type); }
    [[nodiscard]] bool isPointMass() const { return m_model == VehicleModel::PointMass; }

    /// False for the truck in ST or MB, which need masses that are not published. `start` and `advance` require it.
    [[nodiscard]] bool canSimulate() const;

    /// The model's state at the start of a problem, with the wheels straight.
    [[nodiscard]] VehicleState start(const InitialState& initial) const;

    /// The state one step of `dt` seconds later. Every model but the point mass clamps the input to what the vehicle
    /// can do, throughout the step. The position is NaN when the equations diverge, as they can from absurd states.
    [[nodiscard]] VehicleState advance(const VehicleState& state, const VehicleInput& input, double dt) const;

    /// The point that the model integrates: the rear axle for KS, the recorded position otherwise.
    [[nodiscard]] Point referencePoint(const VehicleState& state) const;

    /// Speed times yaw rate, in m/s²: the share of the friction circle that the state takes before any input.
    [[nodiscard]] double lateralAcceleration(const VehicleState& state) const;

    /// The radius that the friction circle needs to hold `input` in `state`, in m/s².
    [[nodiscard]] double gripNeeded(const VehicleState& state, const VehicleInput& input) const;

    /// The greatest acceleration, either way, that the friction circle leaves in `state`.
    [[nodiscard]] double gripLeft(const VehicleState& state) const;

private:
    VehicleModel m_model;
    VehicleType m_type;
};

/// Whether a simulated state is NaN or spins absurdly, as ST does within a step of reversing.
[[nodiscard]] bool hasDiverged(const VehicleState& state);

} // namespace egoscope

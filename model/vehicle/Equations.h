#pragma once

#include "model/vehicle/Vehicle.h"
#include "model/vehicle/VehicleState.h"

#include <array>

/// What the equations of motion share. Outside this folder, use `Dynamics`.
namespace egoscope::equations {

constexpr double gravity = 9.81;

/// Below this speed, in m/s, tyre slip is undefined and ST and MB move kinematically.
constexpr double crawlingSpeed = 0.1;

/// The first entries of every state vector. Each model appends its own.
enum Index { X, Y, Steering, Speed, Heading, CommonCount };

constexpr int yawRateIndex = CommonCount;
constexpr int lateralSpeedIndex = CommonCount + 1;
constexpr int suspensionIndex = CommonCount + 2;

using MultiBodyVector = std::array<double, suspensionIndex + Suspension::Count>;

/// Writes the rates of the common entries and of the yaw rate for kinematic motion about the centre of gravity, and
/// returns the rate of the slip angle. `input` is already clamped.
double crawl(const Vehicle& vehicle, std::span<const double> state, double slipAngle, const VehicleInput& input,
             std::span<double> rates);

/// `input` is already clamped.
[[nodiscard]] MultiBodyVector multiBodyRates(const Vehicle& vehicle, const MultiBodyVector& state,
                                             const VehicleInput& input);

/// The suspension at rest under the vehicle's weight, with the wheels rolling freely.
[[nodiscard]] std::vector<double> settledSuspension(const Vehicle& vehicle, const VehicleState& state);

} // namespace egoscope::equations

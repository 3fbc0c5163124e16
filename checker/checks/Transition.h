#pragma once

#include "model/vehicle/Dynamics.h"

namespace egoscope {

/// The official checker's tolerances: metres along each world axis (m/s too, for a point mass), and radians.
constexpr double positionTolerance = 0.02;
constexpr double headingTolerance = 0.03;

/// How near the vehicle model comes to one recorded transition. Errors are the recorded less the simulated value.
struct Transition {
    bool isFeasible = false;
    VehicleInput input;  ///< The legal input that comes nearest.
    Point positionError; ///< Of the model's reference point.
    double speedError = 0;
    double headingError = 0;

    /// The steering rates that would remove the sideways error and the heading error, to first order and were there no
    /// limit. None where steering has no effect.
    std::optional<double> rateForPosition;
    std::optional<double> rateForHeading;

    /// Feasible, but only just or near the power limit, above which the objective is flat and a local search can stall.
    bool isEasilyMissed = false;

    bool hasDiverged = false; ///< Then the errors mean nothing.
};

/// The accelerations that both the drive train and the friction circle allow in a state.
[[nodiscard]] Interval legalAccelerations(const Dynamics& dynamics, const VehicleState& state);

/// Finds the constant legal input that minimises the official checker's objective, and tests the position and the
/// heading that it leads to. Speed is not tested, but it steers the search. `dynamics` must be able to simulate.
[[nodiscard]] Transition judgeTransition(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                                         double dt);

} // namespace egoscope

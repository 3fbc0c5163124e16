#pragma once

#include "planner/lattice/Approach.h"

/// The moves that the search tries out of one state.
namespace egoscope::lattice {

/// How finely it tries them.
struct Resolution {
    Effort effort;
    double edgeSeconds;
    double rampSeconds; ///< The time in which an edge reaches its acceleration.
    std::size_t beam;
    double cell;                       ///< In metres: states that are nearer than about this are alike.
    std::vector<double> accelerations; ///< Beside those that the outlook suggests.
    std::vector<double> nudges;        ///< Of the offset. With none, it keeps to the line.
    double briskSwerve;                ///< In units of the shortest.
    std::vector<double> crawls;        ///< Speeds at which the steering has time for very short swerves.
    bool turnsHardest = false;         ///< Whether it also turns the wheel nearly as fast as it can.
};

struct EdgeRequest {
    const Resolution& resolution;
    const Limits& limits;
    StepRange steps;
    const FrenetState& from;
    const Outlook& outlook;
};

struct SpeedChange {
    Manoeuvre manoeuvre;
    bool maySwerve; ///< Whether it is worth trying with new lateral manoeuvres too.
};

[[nodiscard]] std::vector<SpeedChange> speedChanges(const Approach& approach, const EdgeRequest& request);

/// New lateral manoeuvres. `isSettled` leaves out those that would change nothing.
void appendSwerves(const Approach& approach, const EdgeRequest& request, bool isSettled,
                   std::vector<Manoeuvre>& swerves);

/// What follows from a state if the driver lets go of the pedals.
[[nodiscard]] Manoeuvre coasting(double start, const CurvePoint& from);

} // namespace egoscope::lattice

#pragma once

#include "model/vehicle/Dynamics.h"

#include <string>

namespace egoscope {

/// The answer to one planning problem: states or inputs, never both, sorted by step.
struct Trajectory {
    Id problemId = 0;
    Dynamics dynamics{VehicleModel::KinematicSingleTrack, VehicleType::Bmw320i};
    std::string costFunction = "SM1";
    std::vector<VehicleState> states;
    std::vector<VehicleInput> inputs;
};

struct Solution {
    std::string scenarioId;
    std::string scenarioVersion = "2020a";
    std::string date;                     ///< As written; may be empty.
    std::vector<Trajectory> trajectories; ///< One or more.

    std::string benchmarkId; ///< Verbatim, when read from a file. The writer composes its own.
    std::string fingerprint; ///< Of the bytes that were read.
};

} // namespace egoscope

#pragma once

#include "planner/lattice/Corridor.h"

namespace egoscope::lattice {

/// A goal as seen from a corridor. Stations and offsets are those of the rear axle.
struct Target {
    const GoalState* goal = nullptr;
    StepRange steps;
    Interval stations{-infinity, infinity}; ///< Generous: the goal cannot be met outside them.
    Interval aimedStations;                 ///< Well inside.
    Interval aimedOffsets{-infinity, infinity};
    Interval aimedSpeeds{0, infinity};
    double slope = 0; ///< Of the offset, to have one of the goal's headings.

    [[nodiscard]] double offset() const { return aimedOffsets.clamp(0); }
};

/// One for each stretch of the corridor, after `station`, in which a goal that is still to close lies.
[[nodiscard]] std::vector<Target> findTargets(const PlanningTask& task, const Corridor& corridor, double station);

} // namespace egoscope::lattice

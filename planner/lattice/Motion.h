#pragma once

#include "planner/Planner.h"
#include "planner/lattice/Limits.h"
#include "planner/lattice/ReferenceLine.h"

namespace egoscope::lattice {

/// Between steps and the seconds since the run began.
struct Clock {
    TimeStep first = 0;
    double dt = 0.1;

    [[nodiscard]] double timeOf(TimeStep step) const { return (step - first) * dt; }

    /// The fewest steps that last so long: one at least, and no more than a run has.
    [[nodiscard]] TimeStep stepsIn(double seconds) const
    {
        return TimeStep(Interval{1, maxRunSteps}.clamp(std::ceil(seconds / dt - 1e-6)));
    }
};

[[nodiscard]] inline FrenetState stateOn(Pieces along, Pieces across, double time)
{
    const CurvePoint point = pointOn(along, time);
    return {point, pointOn(across, point.value)};
}

/// A pair of curves that has been validated.
struct Motion {
    Curve along;
    Curve across;
    Limits limits;
    TimeStep lastStep = 0; ///< Nothing is known of it after this.
    std::optional<TimeStep> goalStep;
    bool runsRed = false;
};

} // namespace egoscope::lattice

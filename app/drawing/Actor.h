#pragma once

#include "app/folder/Run.h"

namespace egoscope {

/// A planned vehicle as it is shown, whether a solution, a trace or only a planning problem describes it.
struct Actor {
    std::string name;
    double length = 0;
    double width = 0;
    TraceStates driven;               ///< Of its centre.
    const Track* track = nullptr;     ///< Its plans, if the run's trace has any.
    double trackToCentre = 0;         ///< Metres ahead from the positions in `track` to the centre.
    const Vehicle* vehicle = nullptr; ///< Its type; for a trace alone, the one that has its size, if any.
    std::vector<Measure> measures;    ///< None without a type.
    const Ego* ego = nullptr;         ///< Its part of the solution, if it has one.

    /// Interpolated. The first and the last state hold before and after.
    [[nodiscard]] TraceState stateAt(double time) const;
    [[nodiscard]] Rectangle footprintAt(double time) const;

    /// One for each step that it drives, except in long gaps, with its speed from the positions where it has none.
    [[nodiscard]] std::vector<std::pair<TimeStep, TraceState>> statesBySteps(double dt) const;

    /// The path of its centre from `time` on: the latest plan issued by then, or without a trace the rest of what it
    /// drove. Empty when nothing of that is left.
    [[nodiscard]] TraceStates planAt(double time) const;

    /// Those of the latest plan issued by then, with positions as in `track`.
    [[nodiscard]] std::span<const Candidate> candidatesAt(double time) const;
};

[[nodiscard]] TimeStep nearestStep(double time, double dt);

/// `feasible`, or the most exact word that the trace has for why it was rejected.
[[nodiscard]] std::string outcomeOf(const Candidate& candidate);

/// Between two neighbouring states of a plan; from their positions where they have no speeds.
[[nodiscard]] double accelerationAfter(const TraceStates& plan, std::size_t index);

/// The solution's egos, then the trace's other tracks; with neither, an ego at the start of each problem. The run must
/// outlive them.
[[nodiscard]] std::vector<Actor> actorsOf(const Run& run);

} // namespace egoscope

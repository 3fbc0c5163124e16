#pragma once

#include "planner/lattice/Pacing.h"

namespace egoscope::lattice {

/// How a state stands toward the most promising target, on an empty road.
struct Outlook {
    double cost = infinity;  ///< An estimate of what is still to pay; infinite when no target can be met.
    double acceleration = 0; ///< The one that leads there.
    const Target* target = nullptr;
    double station = 0; ///< Where it would arrive.
    double seconds = 0; ///< And in how long.
};

/// The goals of a problem along one corridor: their position, time, speed and heading together.
class Aim {
public:
    /// The task and the corridor must outlive it.
    Aim(const PlanningTask& task, const Corridor& corridor, const CurvePoint& start);

    /// Sets the pacing anew, from a state at a step.
    void pace(TimeStep step, const CurvePoint& along);

    /// A goal that holds from the start would end the run at once. So it is aimed at later, until this is called. False
    /// when there is no such goal.
    bool stopLingering();

    [[nodiscard]] const std::vector<Target>& targets() const { return m_targets; }
    [[nodiscard]] const Pacing& pacing() const { return m_pacing; }
    [[nodiscard]] double desiredSpeed(double station) const { return m_pacing.speeds[m_line.knotAt(station)]; }

    /// For the steps after `step`.
    [[nodiscard]] Outlook outlook(TimeStep step, const CurvePoint& along, const Limits& limits) const;

    /// The same with no target.
    [[nodiscard]] Outlook cruising(const CurvePoint& along) const;

    /// An estimate of what it will take to mend a lateral curve for the outlook's target.
    [[nodiscard]] double lateralCost(const Outlook& outlook, const CurvePoint& along, Pieces across) const;

    /// The first of some steps at which the station and speed are about right for a target.
    [[nodiscard]] std::optional<TimeStep> likelyArrival(Pieces along, StepRange steps) const;

private:
    [[nodiscard]] Outlook toward(const Target& target, const CurvePoint& along, double seconds, double meanSpeed) const;
    [[nodiscard]] double timeAt(double station) const;
    [[nodiscard]] double bendCost(const CurvePoint& along) const;

    const PlanningTask& m_task;
    const Corridor& m_corridor;
    const ReferenceLine& m_line;
    const CostWeights& m_weights;
    Clock m_clock;
    std::vector<Target> m_targets;
    Pacing m_pacing;
    std::vector<double> m_fastestTimes;
};

} // namespace egoscope::lattice

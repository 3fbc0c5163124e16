#pragma once

#include "planner/traffic/Traffic.h"

namespace egoscope::traffic {

/// Traffic that responds to one ego as it drives. Everyone keeps to their recording until the ego's plan, or someone
/// who made room for it, is in their way. They then slow down on their own path, and catch up when they can.
class Reaction {
public:
    /// The scenario and its lanes must outlive it. `ego` has its body and its first state.
    Reaction(const Scenario& scenario, const LaneletGraph& lanes, Obstacle ego);

    /// Without the ego, and always at the same address. Their states are final up to the step after the last plan's
    /// first.
    [[nodiscard]] std::span<const Obstacle> obstacles() const { return std::span(m_traffic.obstacles()).first(m_ego); }

    /// The plan starts with the ego's present state.
    void respondTo(std::vector<ObstacleState> plan);

    /// Lets the traffic drive on to the end of its recording, with the ego gone after a step.
    [[nodiscard]] std::vector<Obstacle> finish(TimeStep last) &&;

private:
    void driveOn(StepRange steps);

    const Scenario& m_scenario;
    Traffic m_traffic;
    std::size_t m_ego;
};

} // namespace egoscope::traffic

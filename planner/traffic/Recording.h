#pragma once

#include "model/scene/Obstacle.h"
#include "planner/traffic/Lines.h"

namespace egoscope::traffic {

/// Whether it has states to start from and to replace: a set-based prediction has none.
[[nodiscard]] bool canBeDriven(const Obstacle& obstacle);

/// The latest state up to a step, or else the first. There must be one.
[[nodiscard]] const ObstacleState& stateBy(const Obstacle& obstacle, TimeStep step);

/// The speed of one of its states along its heading; zero in reverse.
[[nodiscard]] double speedOf(const Obstacle& obstacle, const ObstacleState& state, double dt);

/// `stateBy` with the speed to drive on at. Where a recording's speeds and positions disagree, the positions count.
[[nodiscard]] ObstacleState startAt(const Obstacle& obstacle, TimeStep step, double dt);

/// Where a road user went and when, as stations on a path that goes on along the lanes at both ends.
class Recording {
public:
    /// `obstacle` must be one that `canBeDriven`. The path reaches `beyond` metres further, where the map does.
    Recording(const Obstacle& obstacle, const LaneletGraph& graph, double dt, double beyond);

    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] StepRange steps() const { return {m_steps.front(), m_steps.back()}; }
    [[nodiscard]] double topSpeed() const { return m_topSpeed; }
    [[nodiscard]] double hardestBraking() const { return m_hardestBraking; }

    /// Before and after its steps it keeps its first and last speed.
    [[nodiscard]] double stationAt(TimeStep step) const;

    /// The mean over about half a second.
    [[nodiscard]] double speedAt(TimeStep step) const;

    /// The highest speed at a station from which that braking keeps one from overtaking the recording.
    [[nodiscard]] double speedToStayBehind(TimeStep step, double station, double braking) const;

private:
    double m_dt;
    Path m_path;
    std::vector<TimeStep> m_steps;
    std::vector<double> m_stations;
    double m_topSpeed = 0;
    double m_hardestBraking = 0;
};

} // namespace egoscope::traffic

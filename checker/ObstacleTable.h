#pragma once

#include "model/geometry/BoundsIndex.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// One shape that a solid obstacle covers for some steps.
struct Footprint {
    const Obstacle* obstacle = nullptr;
    const ObstacleState* state = nullptr; ///< Null for part of a set-based prediction.
    StepRange steps;
    Shape shape;
    Bounds bounds;

    /// In m/s; zero for part of a set-based prediction.
    [[nodiscard]] Point velocity(double dt) const { return state ? obstacle->velocityOf(*state, dt) : Point{}; }
};

/// Where the static and dynamic obstacles are during some steps. The obstacles must outlive it.
class ObstacleTable {
public:
    ObstacleTable(std::span<const Obstacle> obstacles, StepRange steps);

    /// The footprints at `step` whose bounding boxes meet `window`, in the order of the obstacles.
    [[nodiscard]] std::vector<const Footprint*> near(TimeStep step, const Bounds& window) const;

    /// Those that touch `box`.
    [[nodiscard]] std::vector<const Footprint*> touching(TimeStep step, const Rectangle& box) const;

private:
    void add(const Obstacle& obstacle, const ObstacleState* state, StepRange steps, Region region);

    std::unordered_map<TimeStep, std::vector<Footprint>> m_byStep;
    std::vector<Footprint> m_lasting; ///< Those that hold for more than one step.
    BoundsIndex m_lastingIndex;
};

} // namespace egoscope

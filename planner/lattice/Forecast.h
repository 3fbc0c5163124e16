#pragma once

#include "model/geometry/Box.h"
#include "planner/Planner.h"

namespace egoscope::lattice {

/// After its goal a motion must stay clear for this many seconds.
constexpr double safeSeconds = 1;

/// And it is costed for this many, so that it does not use up its room just before the end.
constexpr double aftermathSeconds = 3;

/// One shape of an obstacle at one step.
struct Body {
    Box box; ///< Around the shape.
    double radius = 0;
    Point velocity;
    const Obstacle* obstacle = nullptr;
    const Shape* shape = nullptr; ///< Null when the box is all there is to it.
    Point shift;                  ///< How far the forecast has moved that shape.

    /// For an obstacle whose recording has ended, its last step. It counts only for what follows a goal up to then.
    std::optional<TimeStep> endedAt;

    [[nodiscard]] bool touches(const Box& other) const;
};

/// Where the planner expects the obstacles. At constant velocity it reads nothing beyond the step observed.
class Forecast {
public:
    explicit Forecast(const PlanningTask& task);

    void observe(TimeStep now);

    [[nodiscard]] TimeStep now() const { return m_now; }

    /// Whether each observation changes what is expected.
    [[nodiscard]] bool isGuessing() const { return m_task.settings.prediction != Prediction::Truth; }

    /// Up to this step a contact rejects a motion. A later one is too uncertain for that and only costs, unless the
    /// obstacle is fixed.
    [[nodiscard]] TimeStep certainUntil() const;

    [[nodiscard]] bool hasFixedObstacles() const { return m_hasFixedObstacles; }

    /// How much a moving obstacle counts at a step: a guess less and less, and after some seconds not at all.
    [[nodiscard]] double certaintyAt(TimeStep step) const;

    /// Whether it is known never to move.
    [[nodiscard]] bool isParked(const Obstacle& obstacle) const;

    [[nodiscard]] std::vector<Body> at(TimeStep step) const;

private:
    [[nodiscard]] std::vector<Body> recordedAt(TimeStep step) const;
    [[nodiscard]] Point velocityOf(const Footprint& footprint, TimeStep step) const;

    const PlanningTask& m_task;
    bool m_hasFixedObstacles;
    TimeStep m_now = 0;
    std::vector<Body> m_present;
    std::vector<Body> m_ended;
};

} // namespace egoscope::lattice

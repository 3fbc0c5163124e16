#pragma once

#include "checker/Ego.h"
#include "checker/measures/Course.h"

namespace egoscope {

/// What an obstacle covers at a step. Once its recording has ended it keeps its last velocity, or its last occupancy.
[[nodiscard]] Region continuedRegion(const Obstacle& obstacle, TimeStep step, double dt);

/// Asks what would have happened had an ego braked at its greatest deceleration along the path that it drove.
class Braking {
public:
    /// `ego` must outlive this.
    Braking(const Ego& ego, double dt);

    /// The latest of the ego's states before `contact` from which braking keeps clear of the obstacle. It looks
    /// `horizon` seconds back for that state and as far ahead, also beyond the run's end, for a later contact. An
    /// obstacle whose recording ends keeps its last velocity until the ego would have stopped.
    [[nodiscard]] const VehicleState* lastChance(const Obstacle& obstacle, const VehicleState& contact) const;

    static constexpr double horizon = 10;

private:
    [[nodiscard]] Pose poseAfter(std::size_t start, TimeStep step) const;

    const Ego& m_ego;
    double m_dt;
    std::optional<Course> m_course; ///< None for an ego with no states.
};

} // namespace egoscope

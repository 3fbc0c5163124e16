#pragma once

#include "model/scene/Scenario.h"

#include <pugixml.hpp>

namespace egoscope {

/// Writes the elements of a scenario as its version spells them. An element that has content already keeps whatever
/// the value does not cover.
class ElementWriter {
public:
    explicit ElementWriter(const Scenario& scenario);

    /// Speed and acceleration are written only where the element has them, since commonroad-io wants the same fields
    /// in all the states of a trajectory. Its other known fields of motion become zero, and its yaw rate `yawRate`.
    void setState(pugi::xml_node element, const ObstacleState& state, double yawRate) const;

    /// Only what differs from `before`.
    void setInitialState(pugi::xml_node element, const InitialState& state, const InitialState& before) const;
    void setGoal(pugi::xml_node element, const GoalState& goal, const GoalState& before) const;

    /// A static or dynamic obstacle with exact states.
    pugi::xml_node appendObstacle(pugi::xml_node parent, const Obstacle& obstacle) const;

private:
    [[nodiscard]] double timeOf(TimeStep step) const;

    double m_secondsPerUnit; ///< Zero where time is counted in steps.
    bool m_namesRoleInside;
};

} // namespace egoscope

#pragma once

#include "model/scene/Scenario.h"

#include <pugixml.hpp>

namespace egoscope {

struct TextWriter : pugi::xml_writer {
    void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }

    std::string text;
};

/// As short as reads back exactly, and with no exponent, which the schema's decimals do not have.
[[nodiscard]] std::string decimalOf(double value);

void setPoint(pugi::xml_node element, Point point);
void appendReferences(pugi::xml_node parent, const char* name, const std::vector<Id>& ids);

/// Writes the elements of a scenario as its version spells them. An element that has content already keeps whatever
/// the value does not cover.
class ElementWriter {
public:
    ElementWriter(std::string_view version, double dt);

    /// Speed and acceleration are written only where the element has them, since commonroad-io wants the same fields
    /// in all the states of a trajectory. Its other known fields of motion become zero, and its yaw rate `yawRate`.
    void setState(pugi::xml_node element, const ObstacleState& state, double yawRate) const;

    /// Only what differs from `before`.
    void setInitialState(pugi::xml_node element, const InitialState& state, const InitialState& before) const;
    void setGoal(pugi::xml_node element, const GoalState& goal, const GoalState& before) const;

    /// A static or dynamic obstacle with exact states.
    pugi::xml_node appendObstacle(pugi::xml_node parent, const Obstacle& obstacle) const;
    void appendGoal(pugi::xml_node problem, const GoalState& goal) const;
    void appendProblem(pugi::xml_node parent, const PlanningProblem& problem) const;

private:
    [[nodiscard]] double timeOf(TimeStep step) const;

    double m_secondsPerUnit; ///< Zero where time is counted in steps.
    bool m_namesRoleInside;
};

} // namespace egoscope

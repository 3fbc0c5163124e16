#include "model/io/ElementWriter.h"

#include "model/io/Rounding.h"
#include "model/io/ScenarioElements.h"

#include <charconv>

namespace egoscope {
namespace {

pugi::xml_node childOf(pugi::xml_node parent, const char* name)
{
    const pugi::xml_node child = parent.child(name);
    return child ? child : parent.append_child(name);
}

void setNumber(pugi::xml_node element, double value)
{
    element.text() = decimalOf(value).c_str();
}

/// The child of that name, which replaces any other kind of content.
pugi::xml_node onlyKind(pugi::xml_node element, const char* name)
{
    if (!element.child(name))
        element.remove_children();
    return childOf(element, name);
}

void setExact(pugi::xml_node element, double value)
{
    if (element)
        setNumber(onlyKind(element, "exact"), value);
}

void setInterval(pugi::xml_node element, Interval interval)
{
    setNumber(onlyKind(element, "intervalStart"), interval.low);
    setNumber(childOf(element, "intervalEnd"), interval.high);
}

void setPose(pugi::xml_node state, Pose pose)
{
    setPoint(onlyKind(childOf(state, "position"), "point"), pose.position);
    setExact(childOf(state, "orientation"), pose.heading);
}

void appendShape(pugi::xml_node parent, const Shape& shape)
{
    pugi::xml_node element;
    if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
        element = parent.append_child("rectangle");
        setNumber(element.append_child("length"), rectangle->length);
        setNumber(element.append_child("width"), rectangle->width);
        if (rectangle->heading != 0)
            setNumber(element.append_child("orientation"), rectangle->heading);
    } else if (const auto* circle = std::get_if<Circle>(&shape)) {
        element = parent.append_child("circle");
        setNumber(element.append_child("radius"), circle->radius);
    } else {
        element = parent.append_child("polygon");
        for (const Point vertex : std::get<Polygon>(shape).vertices())
            setPoint(element.append_child("point"), vertex);
        return;
    }
    if (centreOf(shape) != Point{})
        setPoint(element.append_child("center"), centreOf(shape));
}

void setCondition(pugi::xml_node goal, const char* name, std::optional<Interval> condition)
{
    if (condition)
        setInterval(childOf(goal, name), *condition);
    else
        goal.remove_child(name);
}

} // namespace

std::string decimalOf(double value)
{
    std::array<char, 400> text;
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed).ptr};
}

void setPoint(pugi::xml_node element, Point point)
{
    setNumber(childOf(element, "x"), point.x);
    setNumber(childOf(element, "y"), point.y);
}

void appendReferences(pugi::xml_node parent, const char* name, const std::vector<Id>& ids)
{
    for (const Id id : ids)
        parent.append_child(name).append_attribute("ref") = id;
}

ElementWriter::ElementWriter(std::string_view version, double dt)
    : m_secondsPerUnit(countsTimeInSeconds(version) ? dt : 0), m_namesRoleInside(version.starts_with("201"))
{
}

double ElementWriter::timeOf(TimeStep step) const
{
    return m_secondsPerUnit > 0 ? rounded(step * m_secondsPerUnit) : step;
}

void ElementWriter::setState(pugi::xml_node element, const ObstacleState& state, double yawRate) const
{
    for (const char* name :
         {"slipAngle", "steeringAngle", "velocityY", "accelerationY", "jerk", "jounce", "curvature", "curvatureChange"})
        setExact(element.child(name), 0);
    setExact(element.child("yawRate"), rounded(yawRate));
    if (element.child("velocityY") && !element.child("orientation")) { // A point mass.
        const Point velocity = state.speed.value_or(0) * direction(state.pose.heading);
        setPoint(onlyKind(childOf(element, "position"), "point"), state.pose.position);
        setExact(element.child("velocity"), velocity.x);
        setExact(element.child("velocityY"), velocity.y);
    } else {
        setPose(element, state.pose);
        setExact(element.child("velocity"), state.speed.value_or(0));
    }
    setExact(childOf(element, "time"), timeOf(state.step));
    setExact(element.child("acceleration"), state.acceleration.value_or(0));
    setExact(element.child("hitchAngle"), state.hitchAngle);
}

void ElementWriter::setInitialState(pugi::xml_node element, const InitialState& state, const InitialState& before) const
{
    if (state.pose != before.pose)
        setPose(element, state.pose);
    for (const auto& [name, value] :
         {std::pair("velocity", &InitialState::speed), std::pair("yawRate", &InitialState::yawRate),
          std::pair("slipAngle", &InitialState::slipAngle)})
        if (state.*value != before.*value)
            setExact(childOf(element, name), state.*value);
    if (state.step != before.step)
        setExact(childOf(element, "time"), timeOf(state.step));
}

void ElementWriter::setGoal(pugi::xml_node element, const GoalState& goal, const GoalState& before) const
{
    if (goal.region != before.region) {
        pugi::xml_node position = childOf(element, "position");
        position.remove_children();
        appendReferences(position, "lanelet", goal.lanelets);
        if (goal.lanelets.empty())
            for (const Shape& shape : goal.region)
                appendShape(position, shape);
    }
    if (goal.steps != before.steps)
        setInterval(childOf(element, "time"), {timeOf(goal.steps.first), timeOf(goal.steps.last)});
    if (goal.heading != before.heading)
        setCondition(element, "orientation", goal.heading);
    if (goal.speed != before.speed)
        setCondition(element, "velocity", goal.speed);
}

pugi::xml_node ElementWriter::appendObstacle(pugi::xml_node parent, const Obstacle& obstacle) const
{
    const std::string role = obstacle.isFixed() ? "static" : "dynamic";
    pugi::xml_node element = parent.append_child(m_namesRoleInside ? "obstacle" : (role + "Obstacle").c_str());
    element.append_attribute("id") = obstacle.id;
    if (m_namesRoleInside)
        element.append_child("role").text() = role.c_str();
    element.append_child("type").text() = obstacle.type.c_str();
    const pugi::xml_node shapes = element.append_child("shape");
    for (const BodyPart& part : obstacle.body)
        appendShape(shapes, part.shape);
    for (const ObstacleState& state : obstacle.states) {
        pugi::xml_node node = &state == &obstacle.states.front() ? element.append_child("initialState")
                                                                 : childOf(element, "trajectory").append_child("state");
        for (const char* name : {"position", "orientation", "time", "velocity", "acceleration"})
            node.append_child(name);
        setState(node, state, 0);
    }
    return element;
}

void ElementWriter::appendGoal(pugi::xml_node problem, const GoalState& goal) const
{
    setGoal(problem.append_child("goalState"), goal, {.steps = {1, 0}});
}

void ElementWriter::appendProblem(pugi::xml_node parent, const PlanningProblem& problem) const
{
    pugi::xml_node element = parent.append_child("planningProblem");
    element.append_attribute("id") = problem.id;
    const double unset = std::numeric_limits<double>::quiet_NaN();
    setInitialState(element.append_child("initialState"), problem.initial, {-1, {{}, unset}, unset, unset, unset});
    for (const GoalState& goal : problem.goals)
        appendGoal(element, goal);
}

} // namespace egoscope

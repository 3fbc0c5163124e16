#include "app/edit/ProblemEdits.h"

#include "app/edit/Places.h"
#include "checker/lint/Rules.h"
#include "model/io/Rounding.h"
#include "model/vehicle/Vehicle.h"

#include <fmt/format.h>

namespace egoscope::edit {
namespace {

constexpr Point goalSize{6, 2};

void placeGoal(GoalState& goal, Pose pose)
{
    goal.region = {Rectangle{goalSize.x, goalSize.y, pose.position, pose.heading}};
    goal.lanelets.clear();
    if (goal.heading)
        goal.heading = {rounded(pose.heading - goal.heading->width() / 2),
                        rounded(pose.heading + goal.heading->width() / 2)};
}

/// An end that is not given stays, unless the other passes it: then it keeps its distance.
Interval withEnds(Interval interval, Operation::Value low, Operation::Value high)
{
    if (low && !high && *low > interval.high)
        return {*low, *low + interval.width()};
    if (high && !low && *high < interval.low)
        return {std::max(0.0, *high - interval.width()), *high};
    return {low.value_or(interval.low), high.value_or(interval.high)};
}

void changeGoals(const Setting& setting, Operation operation, PlanningProblem& problem)
{
    if (problem.goals.empty() && !operation.until)
        throw Objection("the planning problem has no goal, and so no time window", "give until");
    if (operation.heading && !operation.hasPlace())
        throw Objection("heading turns a goal that is being placed", "give a place too");
    if (problem.goals.empty())
        problem.goals.emplace_back();
    operation.percent = operation.percent.value_or(100);
    const auto stepAt = [&setting](Operation::Value seconds) {
        return seconds ? Operation::Value(setting.stepAt(*seconds)) : std::nullopt;
    };
    for (GoalState& goal : problem.goals) {
        if (operation.hasPlace()) {
            // With neither a point, a lanelet nor a distance it moves sideways from where it is.
            const bool staysLevel = !operation.x && !operation.lanelet && !operation.ahead;
            if (staysLevel && goal.region.empty())
                throw Objection("the goal has no position to move sideways", "give ahead too");
            const Point centre = staysLevel ? centreOf(goal.region.front()) : Point{};
            const LanePlace place =
                staysLevel ? lanePlaceOf(setting, operation, traffic::poseOn(laneNear(setting, centre, {}), centre), 0)
                           : lanePlaceOf(setting, operation, goalSize.x / 2);
            placeGoal(goal, rounded(adjusted(place.pose, operation)));
        }
        const Interval steps = withEnds({double(goal.steps.first), double(goal.steps.last)}, stepAt(operation.from),
                                        stepAt(operation.until));
        goal.steps = {TimeStep(steps.low), TimeStep(std::min<double>(steps.high, lastPossibleStep))};
        if (operation.until && goal.steps.last <= problem.initial.step)
            throw Objection("the goal would close before the ego has moved", "choose a later until");
        if (operation.minSpeed || operation.maxSpeed)
            goal.speed = withEnds(goal.speed.value_or(Interval{0, vehicleOf(lintVehicle).speeds.high}),
                                  operation.minSpeed, operation.maxSpeed);
    }
}

void changeStart(const Setting& setting, const Operation& operation, InitialState& initial)
{
    const Vehicle& vehicle = vehicleOf(lintVehicle);
    if (operation.speed > vehicle.speeds.high)
        throw Objection(fmt::format("a {} cannot go faster than {} m/s", vehicle.name, vehicle.speeds.high),
                        "choose a lower speed");
    if (operation.hasPlace() || operation.heading) {
        Pose pose = initial.pose;
        if (operation.x)
            pose = lanePlaceOf(setting, operation, pose, 0).pose;
        else if (operation.lanelet || operation.ahead || operation.lanes)
            pose = lanePlaceOf(setting, operation, vehicle.length / 2 + 0.1).pose;
        initial = {initial.step, rounded(adjusted(pose, operation)), initial.speed, 0, 0, initial.acceleration};
    }
    if (operation.speed) { // On the same curve.
        initial.yawRate =
            initial.speed > 1 ? rounded(initial.yawRate * *operation.speed / initial.speed) : initial.yawRate;
        initial.speed = *operation.speed;
    }
}

} // namespace

PlanningProblem changedProblem(const Setting& setting, const Operation& operation)
{
    PlanningProblem problem = setting.problemOf(operation);
    if (operation.verb == Verb::Goal)
        changeGoals(setting, operation, problem);
    else
        changeStart(setting, operation, problem.initial);
    return problem;
}

} // namespace egoscope::edit

#include "model/scene/PlanningProblem.h"

namespace egoscope {

bool GoalState::accepts(Pose pose, double speedThere) const
{
    return (!speed || speed->contains(speedThere)) && (!heading || heading->angleExcess(pose.heading) == 0) &&
           (region.empty() || contains(region, pose.position));
}

bool PlanningProblem::isGoal(TimeStep step, Pose pose, double speed) const
{
    return std::ranges::any_of(
        goals, [&](const GoalState& goal) { return goal.steps.contains(step) && goal.accepts(pose, speed); });
}

TimeStep PlanningProblem::deadline() const
{
    TimeStep last = initial.step;
    for (const GoalState& goal : goals)
        last = std::max(last, goal.steps.last);
    return last;
}

} // namespace egoscope

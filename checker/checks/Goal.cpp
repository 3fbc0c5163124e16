#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

/// By how much one state misses each condition of one goal; zero where it holds.
struct Miss {
    const GoalState* goal;
    const VehicleState* state;
    Point toRegion;
    double speed;
    double heading;
    TimeStep steps; ///< Negative before the window, positive after it.

    /// A metre weighs as much as 1 m/s, 0.1 rad or one step.
    double size() const { return norm(toRegion) + std::abs(speed) + 10 * std::abs(heading) + std::abs(steps); }
};

Miss missOf(const GoalState& goal, const VehicleState& state)
{
    const bool isInside = goal.region.empty() || contains(goal.region, state.position);
    return {&goal,
            &state,
            isInside ? Point{} : nearestPoint(goal.region, state.position) - state.position,
            goal.speed ? goal.speed->excess(state.travelSpeed()) : 0,
            goal.heading ? goal.heading->angleExcess(state.heading) : 0,
            state.step - std::clamp(state.step, goal.steps.first, goal.steps.last)};
}

Miss nearestMiss(const Ego& ego)
{
    std::optional<Miss> best;
    for (const GoalState& goal : ego.problem->goals) {
        // The states in the window or, when it has none, the one on either side of it.
        auto first = std::ranges::lower_bound(ego.states, goal.steps.first, {}, &VehicleState::step);
        auto last = std::ranges::upper_bound(ego.states, goal.steps.last, {}, &VehicleState::step);
        if (first == last) {
            first -= first != ego.states.begin();
            last += last != ego.states.end();
        }
        for (const VehicleState& state : std::span(first, last))
            if (const Miss miss = missOf(goal, state); !best || miss.size() <= best->size())
                best = miss;
    }
    return *best;
}

std::vector<std::string> describeConditions(const Miss& miss)
{
    std::vector<std::string> parts;
    if (miss.toRegion != Point{}) {
        const Point local = LocalFrame(miss.state->pose()).vectorToLocal(miss.toRegion);
        const char* along = (local.x > 0) != (miss.state->speed < 0) ? "short" : "past the goal";
        const char* across = local.y > 0 ? "to the right of the goal" : "to the left of the goal";
        parts.push_back(
            fmt::format("{} {}", describeLength(norm(local)), std::abs(local.x) >= std::abs(local.y) ? along : across));
    }
    if (miss.speed != 0)
        parts.push_back(fmt::format("{:.3g} m/s too {} ({:.2f}, goal {:g}..{:g})", std::abs(miss.speed),
                                    miss.speed > 0 ? "fast" : "slow", miss.state->travelSpeed(), miss.goal->speed->low,
                                    miss.goal->speed->high));
    if (miss.heading != 0)
        parts.push_back(fmt::format("heading {:.3g} rad too far {} ({:.3f}, goal {:g}..{:g})", std::abs(miss.heading),
                                    miss.heading > 0 ? "left" : "right", miss.state->heading, miss.goal->heading->low,
                                    miss.goal->heading->high));
    return parts;
}

std::string describeMoment(const Miss& miss, const Ego& ego)
{
    const TimeStep step = miss.state->step;
    const StepRange window = miss.goal->steps;
    if (miss.steps < 0 && miss.state == &ego.states.back())
        return fmt::format("when the run ended at step {}, before the window opens at step {}", step, window.first);
    if (miss.steps != 0)
        return fmt::format("at step {}; the run has no state in the window, {}", step, describe(window));
    if (step == window.last)
        return fmt::format("when the window closed at step {}", step);
    if (miss.state == &ego.states.back())
        return fmt::format("when the run ended at step {}, with the window open until step {}", step, window.last);
    if (step == window.first)
        return fmt::format("when the window opened at step {}", step);
    return fmt::format("at step {}, the nearest in the window of {}", step, describe(window));
}

Evidence explain(const Miss& miss, const Ego& ego)
{
    const std::vector<std::string> conditions = describeConditions(miss);
    const GoalState& goal = *miss.goal;
    Evidence evidence{.text = fmt::format("{} {}",
                                          conditions.empty() ? "met every other condition"
                                                             : fmt::to_string(fmt::join(conditions, " and ")),
                                          describeMoment(miss, ego)),
                      .steps = StepRange{miss.state->step, miss.state->step},
                      .place = miss.state->position + miss.toRegion,
                      .facts = {{"windowFirst", Id{goal.steps.first}},
                                {"windowLast", Id{goal.steps.last}},
                                {"stepMiss", Id{miss.steps}},
                                {"positionMiss", norm(miss.toRegion)},
                                {"speedMiss", miss.speed},
                                {"headingMiss", miss.heading}}};
    if (const std::vector<GoalState>& goals = ego.problem->goals; goals.size() > 1) {
        evidence.text = fmt::format("goal {} of {}: {}", &goal - goals.data() + 1, goals.size(), evidence.text);
        evidence.facts.push_back({"goalIndex", &goal - goals.data()});
    }
    if (conditions.empty())
        return evidence;

    const auto accepts = [&goal](const VehicleState& state) { return goal.accepts(state.pose(), state.travelSpeed()); };
    const auto split = ego.states.begin() + (miss.state - ego.states.data());
    if (const auto late = std::find_if(split, ego.states.end(), accepts); late != ego.states.end()) {
        evidence.text += fmt::format("; arrived at step {}", late->step);
        evidence.facts.push_back({"arrivalStep", Id{late->step}});
    } else if (const auto early = std::find_if(std::reverse_iterator(split), ego.states.rend(), accepts);
               early != ego.states.rend()) {
        evidence.text += fmt::format("; was there too early, until step {}", early->step);
        evidence.facts.push_back({"departureStep", Id{early->step}});
    }
    return evidence;
}

bool reachesGoal(const Ego& ego)
{
    return std::ranges::any_of(ego.states, [&](const VehicleState& state) {
        return ego.problem->isGoal(state.step, state.pose(), state.travelSpeed());
    });
}

std::vector<Evidence> goalMisses(const Ego& ego)
{
    if (!ego.problem)
        return {unknownProblem(ego)};
    if (ego.problem->goals.empty())
        return {{.text = fmt::format("planning problem {} has no goal state, so no run can reach one", ego.problemId)}};
    if (reachesGoal(ego) || ego.isCutOff())
        return {};
    return {explain(nearestMiss(ego), ego)};
}

} // namespace

Check checkGoalReached(std::span<const Ego> egos)
{
    Check check = outcomeOf("goal_reached", gather(egos, goalMisses));
    for (const Ego& ego : egos)
        if (ego.isCutOff() && !reachesGoal(ego))
            skipUnlessFailed(check, describeCutOff(ego));
    return check;
}

} // namespace egoscope

#include "app/edit/Verification.h"

#include "app/edit/Differences.h"
#include "checker/checks/Outcome.h"
#include "checker/lint/Rules.h"

#include <fmt/format.h>

namespace egoscope::edit {
namespace {

using namespace traffic;

/// The worst that an obstacle does from a step on, by its positions and headings alone.
struct Extremes {
    struct Peak {
        double value = 0;
        TimeStep step = 0;

        void raise(double other, TimeStep when) { *this = other > value ? Peak{other, when} : *this; }
    };

    Peak speed;
    Peak acceleration;
    Peak braking;
    Peak lateralAcceleration;
};

Extremes extremesOf(const Obstacle& obstacle, TimeStep from, double dt)
{
    // Over a fifth of a second, so that the rounding of positions does not count.
    const auto stride = std::size_t(std::max(1.0, std::round(0.2 / dt)));
    Extremes extremes;
    for (std::size_t i = 0; i + 2 * stride < obstacle.states.size(); ++i) {
        const auto& [first, middle, last] =
            std::tie(obstacle.states[i], obstacle.states[i + stride], obstacle.states[i + 2 * stride]);
        const double seconds = (last.step - first.step) * dt / 2;
        if (last.step < from || seconds <= 0)
            continue;
        const double before = distance(first.pose.position, middle.pose.position) / seconds;
        const double after = distance(middle.pose.position, last.pose.position) / seconds;
        extremes.speed.raise(after, middle.step);
        extremes.acceleration.raise((after - before) / seconds, middle.step);
        extremes.braking.raise((before - after) / seconds, middle.step);
        extremes.lateralAcceleration.raise(
            after * std::abs(wrapAngle(last.pose.heading - middle.pose.heading)) / seconds, middle.step);
    }
    return extremes;
}

void verifyLimits(const Draft& draft, const Obstacle& obstacle, const Obstacle& recorded, TimeStep from)
{
    constexpr double tolerance = 0.1;
    const Kind& kind = kindOf(obstacle.type);
    const Extremes now = extremesOf(obstacle, from, draft.scenario.dt);
    const Extremes before = extremesOf(recorded, -lastPossibleStep, draft.scenario.dt);
    for (const auto& [peak, limit, what, unit] :
         {std::tuple(&Extremes::speed, kind.topSpeed, "go at", "m/s"),
          std::tuple(&Extremes::acceleration, kind.maxAcceleration, "accelerate at", "m/s²"),
          std::tuple(&Extremes::braking, kind.maxBraking, "brake at", "m/s²"),
          std::tuple(&Extremes::lateralAcceleration, kind.maxLateralAcceleration, "turn at", "m/s²")})
        if ((now.*peak).value > std::max(limit, (before.*peak).value) + tolerance)
            throw Objection(fmt::format("at {} s {} would {} {:.1f} {}, beyond its limit of {}",
                                        draft.secondsAt((now.*peak).step), describe(obstacle), what, (now.*peak).value,
                                        unit, limit),
                            "make the change gentler");
}

/// How far its wheels get off the road, from a step on.
Extremes::Peak overhangOf(const Obstacle& obstacle, TimeStep from, const RoadSections& road)
{
    constexpr Point wheels{0.6, 0.9}; // Of the way from the middle to a corner.
    constexpr double spacing = 0.5;
    const Body body(obstacle);
    Extremes::Peak overhang;
    std::optional<Point> tested;
    for (const ObstacleState& state : obstacle.states) {
        if (state.step < from || (tested && distance(*tested, state.pose.position) < spacing))
            continue;
        tested = state.pose.position;
        const Box box = body.at(state.pose);
        for (const Point side : {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}}) {
            const Point wheel =
                box.frame().toWorld({side.x * wheels.x * box.halfSize().x, side.y * wheels.y * box.halfSize().y});
            overhang.raise(distance(road.nearestRoad(wheel).value_or(wheel), wheel), state.step);
        }
    }
    return overhang;
}

void verifyOnRoad(const Draft& draft, const Obstacle& obstacle, const Obstacle& recorded, TimeStep from)
{
    constexpr double kerb = 0.3;
    if (kindOf(obstacle.type).isOnFoot() || (obstacle.isFixed() && obstacle.type != "parkedVehicle"))
        return;
    const RoadSections& road = draft.editor.road();
    if (const auto [metres, step] = overhangOf(obstacle, from, road);
        metres > kerb && metres > overhangOf(recorded, -lastPossibleStep, road).value + kerb / 3)
        throw Objection(fmt::format("at {} s a wheel of {} would be {} off the road", draft.secondsAt(step),
                                    describe(obstacle), describeLength(metres)),
                        "choose another place or way");
}

void verifyClearOfEgos(const Draft& draft, const Obstacle& obstacle, const Obstacle& recorded)
{
    for (const PlanningProblem& problem : draft.scenario.problems) {
        const Box ego(vehicleOf(lintVehicle).footprint(problem.initial.pose));
        const auto touches = [&](const Obstacle& other) {
            const ObstacleState* state = other.stateAt(problem.initial.step);
            const Body body(other);
            return state && body.touches(body.at(state->pose), ego);
        };
        if (touches(obstacle) && !touches(recorded))
            throw Objection(describe(obstacle) + " would overlap the ego at its start", "choose another place");
    }
}

LintIssues issuesOf(const Scenario& scenario)
{
    LintIssues issues;
    lintStarts(scenario, issues);
    lintGoals(scenario, issues);
    return issues;
}

} // namespace

void verifyNoContact(const Draft& draft)
{
    const std::vector<Obstacle>& obstacles = draft.traffic.obstacles();
    if (const std::optional<Contact> contact = draft.traffic.newContact())
        throw Objection(fmt::format("at {} s {} would overlap {}", draft.secondsAt(contact->step),
                                    describe(obstacles[contact->changed]), describe(obstacles[contact->other])),
                        "choose another place or time, or remove one of them");
}

void verifyTraffic(const Draft& draft)
{
    verifyNoContact(draft);
    const std::vector<Obstacle>& obstacles = draft.traffic.obstacles();
    const std::vector<Obstacle>& recorded = draft.scenario.obstacles;
    const Obstacle none;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const std::optional<TimeStep> from = draft.traffic.changedFrom(i);
        if (!from)
            continue;
        const Obstacle& before = i < recorded.size() ? recorded[i] : none;
        if (!obstacles[i].isFixed() && obstacles[i].states.size() < 2)
            throw Objection(describe(obstacles[i]) + " would leave the scenario at once",
                            "choose another place or time");
        verifyClearOfEgos(draft, obstacles[i], before);
        verifyLimits(draft, obstacles[i], before, *from);
        verifyOnRoad(draft, obstacles[i], before, *from);
    }
    const Obstacle& subject = obstacles[*draft.subject];
    if (draft.checkEffect)
        draft.checkEffect(subject);
    if (*draft.subject < recorded.size() && !firstVisibleChange(recorded[*draft.subject], subject, draft.scenario.dt))
        throw Objection(describe(subject) + " does that already", "choose a larger change");
}

void verifyProblems(const Scenario& before, const Scenario& after)
{
    if (before.problems == after.problems)
        throw Objection("that is so already", "choose another value");
    const LintIssues issues = issuesOf(after);
    const LintIssues earlier = issues.empty() ? LintIssues() : issuesOf(before);
    for (const LintIssue& issue : issues) {
        // A fault stays excused only while what it is about stays where it was.
        const PlanningProblem* old = before.findProblem(issue.element.value_or(0));
        const PlanningProblem* now = after.findProblem(issue.element.value_or(0));
        const bool hasMoved =
            old && (issue.rule.starts_with("starts")
                        ? old->initial.pose != now->initial.pose
                        : !std::ranges::equal(old->goals, now->goals, {}, &GoalState::region, &GoalState::region));
        if (hasMoved || std::ranges::none_of(earlier, [&issue](const LintIssue& other) {
                return other.rule == issue.rule && other.element == issue.element;
            }))
            throw Objection(issue.text, issue.rule == "goal_too_far"
                                            ? "give the goal a later until first, or move it nearer"
                                            : "choose another value");
    }
}

} // namespace egoscope::edit

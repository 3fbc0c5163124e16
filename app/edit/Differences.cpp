#include "app/edit/Differences.h"

#include "checker/checks/Outcome.h"
#include "model/geometry/Path.h"

#include <fmt/format.h>

#include <map>

namespace egoscope {
namespace {

using Differences = std::vector<Difference>;

double speedOf(const Obstacle& obstacle, const ObstacleState& state, double dt)
{
    return norm(obstacle.velocityOf(state, dt));
}

std::optional<TimeStep> firstStepWhen(const Obstacle& before, const Obstacle& after,
                                      const std::function<bool(const ObstacleState&, const ObstacleState&)>& differ)
{
    const auto [old, now] =
        std::ranges::mismatch(before.states, after.states, [&](const ObstacleState& a, const ObstacleState& b) {
            return a.step == b.step && !differ(a, b);
        });
    if (old == before.states.end() && now == after.states.end())
        return std::nullopt;
    return std::min(old == before.states.end() ? lastPossibleStep : old->step,
                    now == after.states.end() ? lastPossibleStep : now->step);
}

/// How far the later trajectory gets from the side of the earlier one's path.
double sidewaysChange(const Obstacle& before, const Obstacle& after)
{
    Polyline points{before.states.front().pose.position};
    for (const ObstacleState& state : before.states)
        if (distance(points.back(), state.pose.position) > 1)
            points.push_back(state.pose.position);
    points.push_back(LocalFrame(before.states.back().pose).toWorld({1.5, 0}));
    const Path path(points);
    const std::size_t stride = 1 + after.states.size() / 200;
    double furthest = 0;
    for (std::size_t i = 0; i < after.states.size(); i += stride)
        if (const auto [station, offset] = path.project(after.states[i].pose.position);
            Interval{-2, path.length() + 2}.contains(station))
            furthest = std::max(furthest, std::abs(offset));
    return furthest;
}

std::vector<std::string> motionChanges(const Obstacle& before, const Obstacle& after, double dt)
{
    std::vector<std::string> parts;
    const Point from = before.states.front().pose.position;
    const Point to = after.states.front().pose.position;
    if (distance(from, to) > 0.01)
        parts.push_back(fmt::format("{} {} → {}", after.isFixed() ? "stands at" : "starts at", describePlace(from),
                                    describePlace(to)));
    std::pair<double, double> speeds;
    TimeStep when = 0;
    for (const ObstacleState& state : after.states) {
        const ObstacleState* old = before.stateAt(state.step);
        const std::pair both(old ? speedOf(before, *old, dt) : 0, old ? speedOf(after, state, dt) : 0);
        if (std::abs(both.first - both.second) > std::abs(speeds.first - speeds.second))
            std::tie(speeds, when) = std::pair(both, state.step);
    }
    if (std::abs(speeds.first - speeds.second) > 0.3)
        parts.push_back(fmt::format("{:.1f} → {:.1f} m/s at step {}", speeds.first, speeds.second, when));
    if (const double sideways = after.isFixed() ? 0 : sidewaysChange(before, after); sideways > 1)
        parts.push_back(fmt::format("another path, up to {:.1f} m aside", sideways));
    else if (const double turn = wrapAngle(after.states.back().pose.heading - before.states.back().pose.heading);
             !after.isFixed() && std::abs(turn) > 0.5)
        parts.push_back(fmt::format("ends facing {:.0f}° further {}", std::abs(turn) * 180 / std::numbers::pi,
                                    turn > 0 ? "left" : "right"));
    if (before.lifetime() != after.lifetime())
        parts.push_back(fmt::format("{} → {}", describe(before.lifetime()), describe(after.lifetime())));
    return parts;
}

Difference changeOf(const Obstacle& before, const Obstacle& after, double dt)
{
    const std::optional<TimeStep> step =
        firstStepWhen(before, after, [](const ObstacleState& a, const ObstacleState& b) { return a != b; });
    std::vector<std::string> parts;
    if (step && !before.states.empty() && !after.states.empty())
        parts = motionChanges(before, after, dt);
    if (step && parts.empty())
        parts.emplace_back("slightly other states");
    for (const auto& [differs, text] :
         {std::pair(before.type != after.type || before.role != after.role, "another type"),
          std::pair(before.body != after.body, "another shape"),
          std::pair(before.occupancies != after.occupancies, "other occupancies"),
          std::pair(before.signalStates != after.signalStates, "other signals")})
        if (differs)
            parts.emplace_back(text);
    return {"obstacle", after.id, "changed",
            parts.empty() ? ""
                          : fmt::format("{}{}: {}", describe(after),
                                        step && !after.isFixed() ? fmt::format(" from step {}", *step) : "",
                                        fmt::join(parts, "; ")),
            step};
}

std::string describe(const InitialState& start)
{
    return fmt::format("{}, step {}, {:g} m/s, heading {:g} rad", describePlace(start.pose.position), start.step,
                       start.speed, start.pose.heading);
}

std::string describe(const std::vector<GoalState>& goals)
{
    std::vector<std::string> texts;
    texts.reserve(goals.size());
    for (const GoalState& goal : goals)
        texts.push_back(egoscope::describe(goal));
    return texts.empty() ? "none" : fmt::to_string(fmt::join(texts, ", or "));
}

/// Pairs two lists by id, and those that share one by their order.
template <typename Element, typename Namer, typename Comparer>
void compareLists(std::string_view element, const std::vector<Element>& before, const std::vector<Element>& after,
                  Namer nameOf, Comparer compare, Differences& differences)
{
    std::multimap<Id, const Element*> unpaired;
    for (const Element& old : before)
        unpaired.emplace(old.id, &old);
    for (const Element& now : after) {
        const auto old = unpaired.lower_bound(now.id);
        if (old == unpaired.end() || old->first != now.id) {
            differences.push_back({element, now.id, "added", nameOf(now) + " is added"});
            continue;
        }
        if (*old->second != now)
            compare(*old->second, now);
        unpaired.erase(old);
    }
    for (const auto& [id, old] : unpaired)
        differences.push_back({element, id, "removed", nameOf(*old) + " is removed"});
}

template <typename Element>
void compareRoad(std::string_view element, const std::vector<Element>& before, const std::vector<Element>& after,
                 Differences& differences)
{
    const auto nameOf = [element](const Element& one) { return fmt::format("{} {}", element, one.id); };
    compareLists(
        element, before, after, nameOf,
        [&](const Element&, const Element& now) {
            differences.push_back({element, now.id, "changed", nameOf(now) + " is changed"});
        },
        differences);
}

} // namespace

std::optional<TimeStep> firstVisibleChange(const Obstacle& before, const Obstacle& after, double dt)
{
    return firstStepWhen(before, after, [&](const ObstacleState& a, const ObstacleState& b) {
        return distance(a.pose.position, b.pose.position) > 0.1 ||
               std::abs(wrapAngle(a.pose.heading - b.pose.heading)) > 0.05 ||
               std::abs(speedOf(before, a, dt) - speedOf(after, b, dt)) > 0.3;
    });
}

std::string describe(const GoalState& goal)
{
    std::vector<std::string> parts;
    if (!goal.lanelets.empty())
        parts.push_back(fmt::format("lanelet {}", fmt::join(goal.lanelets, " or ")));
    else if (const Bounds bounds = boundsOf(goal.region); !bounds.isEmpty())
        parts.push_back("an area around " + describePlace(bounds.centre()));
    else
        parts.emplace_back("anywhere");
    parts.push_back(describe(goal.steps));
    if (goal.speed)
        parts.push_back(fmt::format("{:g}..{:g} m/s", goal.speed->low, goal.speed->high));
    if (goal.heading)
        parts.push_back(fmt::format("heading {:g}..{:g} rad", goal.heading->low, goal.heading->high));
    return fmt::to_string(fmt::join(parts, ", "));
}

Differences differencesBetween(const Scenario& before, const Scenario& after)
{
    Differences differences;
    const auto note = [&differences](std::string_view element, std::optional<Id> id, std::string_view name,
                                     const std::string& old, const std::string& now) {
        differences.push_back({element, id, "changed",
                               old == now ? fmt::format("{} differs in detail: {}", name, now)
                                          : fmt::format("{}: {} → {}", name, old, now)});
    };
    const auto tagsOf = [](std::vector<std::string> tags) {
        std::ranges::sort(tags);
        return tags.empty() ? "none" : fmt::to_string(fmt::join(tags, ", "));
    };
    for (const auto& [name, old, now] :
         {std::tuple("seconds a step", fmt::to_string(before.dt), fmt::to_string(after.dt)),
          std::tuple("version", before.version, after.version),
          std::tuple("tags", tagsOf(before.tags), tagsOf(after.tags))})
        if (old != now)
            note("scenario", {}, name, old, now);

    compareLists(
        "ego", before.problems, after.problems,
        [](const PlanningProblem& problem) { return fmt::format("planning problem {}", problem.id); },
        [&](const PlanningProblem& old, const PlanningProblem& now) {
            const std::string whose = after.problems.size() > 1 ? fmt::format(" {}", now.id) : "";
            if (old.initial != now.initial)
                note("ego", now.id, "ego" + whose, describe(old.initial), describe(now.initial));
            if (old.goals != now.goals)
                note("goal", now.id, "goal" + whose, describe(old.goals), describe(now.goals));
        },
        differences);
    compareLists(
        "obstacle", before.obstacles, after.obstacles, [](const Obstacle& obstacle) { return describe(obstacle); },
        [&](const Obstacle& old, const Obstacle& now) {
            if (Difference difference = changeOf(old, now, after.dt); !difference.text.empty())
                differences.push_back(std::move(difference));
        },
        differences);
    compareRoad("lanelet", before.lanelets, after.lanelets, differences);
    compareRoad("sign", before.signs, after.signs, differences);
    compareRoad("light", before.lights, after.lights, differences);
    compareRoad("intersection", before.intersections, after.intersections, differences);
    return differences;
}

} // namespace egoscope

#include "app/edit/Defaults.h"

#include "app/edit/Places.h"
#include "checker/checks/Outcome.h"

#include <fmt/format.h>

#include <utility>

namespace egoscope::edit {
namespace {

using namespace traffic;
using Operations = std::vector<Operation>;

/// Each of the operations with each of the values, where it has none yet.
Operations trying(const Operations& operations, Operation::Value Operation::* member,
                  const std::vector<Operation::Value>& values)
{
    Operations all;
    for (const Operation& operation : operations) {
        if (operation.*member || values.empty()) {
            all.push_back(operation);
            continue;
        }
        for (const Operation::Value value : values)
            all.emplace_back(operation).*member = value;
    }
    return all;
}

/// Up to eight of the times at which `fits`, half a second or more apart: from a second in, and then the earliest.
std::vector<Operation::Value> timesWhen(const Setting& setting, const Obstacle& obstacle,
                                        const std::function<bool(const ObstacleState&)>& fits)
{
    constexpr std::size_t most = 8;
    const TimeStep first = obstacle.states.front().step;
    const TimeStep stride = std::max({1, setting.stepAt(0.5), (obstacle.states.back().step - first) / 30});
    std::vector<Operation::Value> times;
    for (const ObstacleState& state : obstacle.states)
        if ((state.step - first) % stride == 0 && times.size() < most && &state != &obstacle.states.back() &&
            fits(state))
            times.emplace_back(setting.secondsAt(state.step));
    const double preferred =
        setting.secondsAt(first) + std::min(1.0, setting.secondsAt(obstacle.states.back().step - first) / 6);
    std::ranges::stable_sort(times, {}, [preferred](Operation::Value time) { return std::abs(*time - preferred); });
    return times;
}

Operations cutIns(const Setting& setting, const Operation& operation, const Obstacle& obstacle)
{
    const InitialState& ego = setting.problemOf(operation).initial;
    const Line line = setting.egoLine(setting.problemOf(operation));
    const std::vector<Operation::Value> times = timesWhen(setting, obstacle, [&](const ObstacleState& state) {
        const auto [station, offset] = line.path.project(state.pose.position);
        const double gap = station - line.start - ego.speed * setting.secondsAt(state.step - ego.step);
        return gap > 3 && std::abs(offset) > halfLane && std::abs(offset) < 3.5 * halfLane;
    });
    if (times.empty() && !operation.at)
        throw Objection(describe(obstacle) + " is never in the next lane ahead of an ego that holds its speed",
                        "give at, or choose another vehicle");
    return trying(trying({operation}, &Operation::at, times), &Operation::over, {3, 2.5, 4});
}

Operations laneChanges(const Setting& setting, Operation operation, const Obstacle& obstacle)
{
    Operations all;
    for (const std::string& side :
         operation.choice.empty() ? std::vector<std::string>{"left", "right"} : std::vector{operation.choice}) {
        operation.choice = side;
        const std::vector<Operation::Value> times = timesWhen(setting, obstacle, [&](const ObstacleState& state) {
            const Lane* lane = laneAt(setting.lanes(), state.pose);
            return lane && laneBeside(setting.lanes(), *lane, side == "left" ? 1 : -1);
        });
        const Operations sided = trying({operation}, &Operation::at, times);
        all.insert(times.empty() ? all.end() : std::ranges::find(all, Operation::Value(), &Operation::at),
                   sided.begin(), sided.end());
    }
    return trying(all, &Operation::over, {3, 2.5});
}

Operations reroutes(const Setting& setting, Operation operation, const Obstacle& obstacle)
{
    if (operation.x || operation.lanelet)
        return {operation};
    constexpr std::array<std::string_view, 3> turnNames{"left", "straight", "right"};
    const std::string turn = std::exchange(operation.choice, {});
    std::vector<Operation::Value> lanelets;
    for (const Branch& branch :
         branchesAhead(setting.lanes(), stateBy(obstacle, setting.stepAt(operation.at.value_or(0))).pose))
        if (turn.empty() || turn == turnNames.at(std::size_t(branch.turn)))
            lanelets.emplace_back(double(branch.lane->lanelet->id));
    if (lanelets.empty())
        throw Objection(
            fmt::format("no way ahead of {} goes {}", describe(obstacle), turn.empty() ? "elsewhere" : turn),
            "name a lanelet, or a later at");
    return trying({operation}, &Operation::lanelet, lanelets);
}

/// Ahead of the ego, far enough for it to stop, or else in the middle of any lane, the nearest first.
Operations freePlaces(const Setting& setting, const Operation& operation)
{
    constexpr std::size_t mostLanelets = 12;
    Operations all;
    Point origin;
    if (!setting.scenario.problems.empty()) {
        const InitialState& ego = setting.problemOf(operation).initial;
        const double nearest = std::round(20 + ego.speed * ego.speed / 12);
        all = trying({operation}, &Operation::ahead, {nearest, nearest + 12, nearest + 25, nearest + 45});
        if (operation.choice != "pedestrian")
            all = trying(all, &Operation::lanes, {std::nullopt, -1, 1});
        origin = ego.pose.position;
    }
    std::vector<const Lane*> lanes;
    for (const Lane& lane : setting.lanes().lanes())
        if (lane.lanelet->isForVehicles() && !operation.lanes)
            lanes.push_back(&lane);
    std::ranges::stable_sort(lanes, {}, [origin](const Lane* lane) {
        return std::abs(distance(lane->centre.pointAt(lane->centre.length() / 2), origin) - 30) -
               std::min(lane->centre.length(), 40.0);
    });
    for (const Lane* lane : std::span(lanes).first(std::min(lanes.size(), mostLanelets)))
        all.emplace_back(operation).lanelet = double(lane->lanelet->id);
    return all.empty() ? Operations{operation} : all;
}

Operations additions(const Setting& setting, const Operation& operation)
{
    Operations placed =
        operation.x || operation.lanelet || operation.ahead ? Operations{operation} : freePlaces(setting, operation);
    if (operation.choice == "parked")
        return placed;
    const Kind& kind = kindOf(operation.choice);
    const double egoSpeed = setting.scenario.problems.empty() ? 0 : setting.problemOf(operation).initial.speed;
    const double usual = std::min(kind.usualTopSpeed, std::round(egoSpeed < townSpeed / 2 ? townSpeed : egoSpeed));
    return trying(placed, &Operation::speed,
                  kind.isOnFoot() ? std::vector<Operation::Value>{usual}
                                  : std::vector<Operation::Value>{usual, usual / 2});
}

} // namespace

std::string subjectOf(const Setting& setting, const Operation& operation)
{
    const std::vector<Obstacle>& obstacles = setting.scenario.obstacles;
    if (operation.subject == "new") {
        if (!setting.hasAdded())
            throw Objection("nothing has been added", "put an add before it");
        return std::to_string(obstacles.back().id);
    }
    if (operation.subject != "lead" && operation.subject != "follower")
        return operation.subject;

    constexpr double sight = 200;
    const double side = operation.subject == "lead" ? 1 : -1;
    const PlanningProblem& problem = setting.problemOf(operation);
    const std::optional<Line> behind = lineThrough(setting.lanes(), problem.initial.pose, sight, 0);
    const std::optional<Line> ownLane = lineThrough(setting.lanes(), problem.initial.pose, 0, sight);
    std::pair<double, const Obstacle*> nearest{sight, nullptr};
    for (const std::optional<Line>& line :
         side > 0 ? std::vector{std::optional(setting.egoLine(problem)), ownLane} : std::vector{behind}) {
        for (const Obstacle& obstacle : obstacles) {
            const ObstacleState* state =
                line && obstacle.role == ObstacleRole::Dynamic ? obstacle.stateAt(problem.initial.step) : nullptr;
            if (!state)
                continue;
            const auto [station, offset] = line->path.project(state->pose.position);
            const double gap = side * (station - line->start);
            if (gap > 0 && gap < nearest.first && std::abs(offset) < halfLane &&
                std::cos(state->pose.heading - line->path.headingAt(station)) > 0.5)
                nearest = {gap, &obstacle};
        }
    }
    if (!nearest.second)
        throw Objection(fmt::format("no vehicle starts {} the ego in its lane", side > 0 ? "ahead of" : "behind"),
                        "give an id");
    return std::to_string(nearest.second->id);
}

Operations completionsOf(const Setting& setting, const Operation& operation)
{
    if (operation.verb == Verb::Add)
        return additions(setting, operation);
    if (!syntaxOf(operation.verb).hasSubject || !canBeDriven(setting.scenario.obstacles[setting.indexOf(operation)]))
        return {operation};
    const Obstacle& obstacle = setting.scenario.obstacles[setting.indexOf(operation)];
    const auto startsOrGetsThere = [&] {
        return trying({operation}, &Operation::at, {std::nullopt, setting.secondsAt(obstacle.states.front().step)});
    };
    switch (operation.verb) {
    case Verb::Reroute:
        return reroutes(setting, operation, obstacle);
    case Verb::Delay:
        return startsOrGetsThere();
    case Verb::Speed:
        return trying(startsOrGetsThere(), &Operation::rate, {std::nullopt, 3, 5});
    case Verb::CutIn:
        return cutIns(setting, operation, obstacle);
    case Verb::ChangeLane:
        return laneChanges(setting, operation, obstacle);
    case Verb::Brake:
        return trying(trying({operation}, &Operation::rate, {4}), &Operation::at,
                      timesWhen(setting, obstacle, [&](const ObstacleState& state) {
                          return speedOf(obstacle, state, setting.scenario.dt) > operation.to.value_or(0) + 0.5 &&
                                 (!operation.until || setting.secondsAt(state.step) < *operation.until);
                      }));
    default:
        return {operation};
    }
}

} // namespace egoscope::edit

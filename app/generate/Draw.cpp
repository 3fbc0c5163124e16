#include "app/generate/Draw.h"

#include "app/compose/NewScenario.h"
#include "app/generate/Borders.h"
#include "app/generate/Casting.h"
#include "app/generate/Lanelets.h"
#include "app/generate/Simulation.h"
#include "checker/Checker.h"
#include "checker/lint/Lint.h"
#include "planner/ClosedLoop.h"

namespace egoscope::generate {
namespace {

std::string_view edgeOfLane(std::string_view lane)
{
    return lane.substr(0, lane.rfind('_'));
}

/// The step by which SUMO's ego has made the manoeuvre, with time to straighten out. None if it never has.
std::optional<TimeStep> stepOfCompletion(const Site& site, const std::vector<std::string>& lanes)
{
    constexpr TimeStep settling = 16;
    const auto reached = std::ranges::find(lanes, site.core.edges.back()->id, edgeOfLane);
    if (site.manoeuvre != EgoManoeuvre::LaneChange) {
        if (site.feature == RoadKind::Any)
            return 0;
        return reached == lanes.end() ? std::nullopt : std::optional(TimeStep(reached - lanes.begin()) + settling / 2);
    }
    int moved = 0;
    TimeStep last = 0;
    for (std::size_t i = 1; i < lanes.size(); ++i) {
        if (lanes[i] != lanes[i - 1] && edgeOfLane(lanes[i]) == edgeOfLane(lanes[i - 1])) {
            moved += lanes[i] > lanes[i - 1] ? 1 : -1;
            last = TimeStep(i);
        }
    }
    return moved == 0 ? std::nullopt : std::optional(last + settling);
}

/// The goal is where SUMO's ego is at the end of its trip, or shortly before the time is up.
PlanningProblem problemOf(const Obstacle& ego, std::optional<TimeStep> completion, TimeStep steps)
{
    if (ego.states.empty())
        throw Misdraw("there was no room for the ego");
    const ObstacleState& start = ego.states.front();
    const ObstacleState& end = ego.states[std::min<std::size_t>(ego.states.size() - 1, steps * 9 / 10)];
    if (!completion || *completion > end.step)
        throw Misdraw("the ego did not finish its manoeuvre in time");
    const GoalState goal =
        goalAround(end.pose, *end.speed, {std::max(1, end.step - 20), std::min(steps, end.step + 40)});
    if (distance(start.pose.position, nearestPoint(goal.region, start.pose.position)) < 50.5)
        throw Misdraw("the ego did not get 50 m away in time");
    return {.initial = {.pose = start.pose, .speed = *start.speed}, .goals = {goal}};
}

std::vector<std::string> tagsOf(const Site& site)
{
    // By `RoadKind`, and by `EgoManoeuvre`.
    constexpr std::array kinds{"", "highway", "intersection", "roundabout", "slip_road", "rural", "urban"};
    constexpr std::array manoeuvres{"", "lane_following", "turn_left", "turn_right", "lane_change", "merging_lanes",
                                    ""};
    std::vector<std::string> tags{kinds.at(std::size_t(site.surroundings)), kinds.at(std::size_t(site.feature)),
                                  manoeuvres.at(std::size_t(site.manoeuvre)), "simulated"};
    std::erase(tags, "");
    return tags;
}

} // namespace

double laneKilometresOf(const Scenario& scenario)
{
    double metres = 0;
    for (const Lanelet& lanelet : scenario.lanelets)
        if (std::ranges::count(lanelet.types, "intersection") == 0)
            metres += Path(lanelet.centreLine()).length();
    return metres / 1000;
}

void drawScenario(Scenario& scenario, const Network& network, const Site& site, const Wishes& wishes, Leeway leeway,
                  Dice& dice, const std::stop_token& stop)
{
    const double duration = wishes.duration.value_or(usualDurationAt(site));
    std::vector journeys{egoJourney(site, duration, leeway.isPushy, dice)};
    if (const Polyline line = journeys.front().trip.line(); intersect(line, line))
        throw Misdraw("the ego's way passed over itself");
    const Stage stage = stageAround(network, journeys.front().trip);
    const LightOffsets offsets = drawOffsets(journeys.front(), dice);
    RoadBuilder builder(scenario);
    buildRoad(builder, network, stage, offsets);
    for (const Lanelet& lanelet : scenario.lanelets)
        if (isTwisted(lanelet.left.points, lanelet.right.points))
            throw Misdraw("a lane was too tangled to draw");

    // Some are lost, for want of room at the start or by overlapping later.
    const auto count = std::size_t(std::round(wishes.density * laneKilometresOf(scenario)));
    const double easing = std::min(leeway.shortfalls, 4);
    const std::size_t spare =
        count > 0 ? 4 + std::size_t(double(count) * (0.2 + wishes.density / 80 + 0.25 * easing)) : 0;
    std::ranges::move(otherJourneys(stage, journeys.front(), count + spare, wishes.vehicles, duration, dice),
                      std::back_inserter(journeys));
    for (Journey& other : std::span(journeys).subspan(1))
        other.speedFactor *= 1 - 0.1 * easing;
    const auto steps = TimeStep(std::round(duration / stepSeconds));
    Simulated simulated = simulate(network, stage, journeys, offsets, steps, unsigned(dice.below(1'000'000)), stop);
    const Obstacle ego = std::move(simulated.vehicles.front());
    simulated.vehicles.erase(simulated.vehicles.begin());

    scenario.problems = {problemOf(ego, stepOfCompletion(site, simulated.egoLanes), steps)};
    scenario.obstacles = cast(std::move(simulated.vehicles), ego, LaneletGraph(scenario), count, wishes.vehicles);
    if (scenario.obstacles.size() < count)
        throw Shortfall("the roads did not hold that many such vehicles");
    for (Obstacle& obstacle : scenario.obstacles)
        obstacle.id = builder.newId();
    scenario.problems.front().id = builder.newId();
    scenario.tags = tagsOf(site);

    if (const std::vector<LintIssue> issues = lint(scenario); !issues.empty())
        throw Misdraw("the lint found " + std::string(issues.front().rule));
    if (!judge(scenario, runPlanner(scenario, findPlanner("lattice"), {}, {.stop = stop}).solution).hasPassed())
        throw Misdraw("lattice did not reach the goal");
}

} // namespace egoscope::generate

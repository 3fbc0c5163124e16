#include "checker/OfficialNotes.h"

#include "checker/checks/Checks.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

namespace egoscope {
namespace {

/// Adds notes to the checks of one verdict that pass.
class Annotator {
public:
    explicit Annotator(Verdict& verdict) : m_verdict(verdict) {}

    void note(std::string_view name, const std::string& text)
    {
        Check& check = *std::ranges::find(m_verdict.checks, name, &Check::name);
        if (check.status == Status::Pass && check.note.find(text) == std::string::npos)
            check.note += (check.note.empty() ? "" : "; ") + text;
    }

    /// `official` is the same check on the run as the official checker reads it.
    void noteIfFails(const Check& official, const std::string& reading)
    {
        if (official.status == Status::Fail)
            note(official.name, "the official checker fails this, as it " + reading);
    }

    void noteAll(const std::string& text)
    {
        for (const Check& check : m_verdict.checks)
            note(check.name, text);
    }

private:
    Verdict& m_verdict;
};

/// commonroad-io reads `2023-01-31` and `2023-01-31T19:28:58`, and nothing else.
bool isOfficialDate(const std::string& date)
{
    int day = -1;
    int time = -1;
    std::ignore = std::sscanf(date.c_str(), "%*4u-%*2u-%*2u%nT%*2u:%*2u:%*2u%n", &day, &time);
    return date.empty() || std::cmp_equal(std::max(day, time), date.size());
}

void noteUnreadableFiles(Annotator& notes, const Scenario& scenario, const Solution& solution)
{
    if (!isOfficialDate(solution.date))
        notes.noteAll(fmt::format("the official checker cannot read the date {}; write it like 2023-01-31T19:28:58",
                                  inQuotes(solution.date)));
    for (const std::string& version : {scenario.version, solution.scenarioVersion})
        if (version != "2018b" && version != "2020a")
            notes.noteAll(
                fmt::format("the official checker reads versions 2018b and 2020a, not {}", inQuotes(version)));
    if (std::ranges::any_of(scenario.lanelets, [](const Lanelet& lanelet) {
            return lanelet.left.points.size() != lanelet.right.points.size();
        }))
        notes.noteAll("the official checker cannot read a lanelet whose bounds differ in their number of points");
    for (const Trajectory& trajectory : solution.trajectories)
        if (trajectory.dynamics.model() == VehicleModel::KinematicTrailer)
            notes.noteAll("the official checker cannot read KST solutions");
}

void noteGoalsAndStarts(Annotator& notes, const Ego& ego)
{
    const auto hasHeading = [](const GoalState& goal) { return goal.heading.has_value(); };
    const auto isWide = [](const GoalState& goal) { return goal.heading && goal.heading->width() > std::numbers::pi; };
    if (std::ranges::any_of(ego.problem->goals, isWide))
        notes.note("goal_reached", "the official checker can raise an error on a goal heading interval wider than π");
    if (ego.dynamics.isPointMass() && std::ranges::any_of(ego.problem->goals, hasHeading)) {
        Ego misread = ego;
        for (VehicleState& state : misread.states)
            state.heading = std::atan2(state.velocity().y, state.speed);
        notes.noteIfFails(checkGoalReached({&misread, 1}), "takes a point mass's heading to be atan2(vy, speed)");
    }
    if (ego.inputs.empty() &&
        std::abs(ego.states.front().heading - ego.problem->initial.pose.heading) > std::numbers::pi)
        notes.note("starts_at_correct_state",
                   "the official checker fails this, as the start headings are a multiple of 2π apart");
    if (ego.inputs.empty() && ego.states.size() == 1)
        notes.note("solution_feasible", "the official checker raises an error on a trajectory of one state");
}

void noteZeroedYawRate(Annotator& notes, const Scenario& scenario, const Trajectory& trajectory,
                       const PlanningProblem& problem)
{
    const VehicleModel model = trajectory.dynamics.model();
    if ((model != VehicleModel::SingleTrack && model != VehicleModel::MultiBody) || problem.initial.acceleration ||
        (problem.initial.yawRate == 0 && problem.initial.slipAngle == 0))
        return;
    PlanningProblem zeroed = problem;
    zeroed.initial.yawRate = zeroed.initial.slipAngle = 0;
    const std::array misread{egoOf(trajectory, &zeroed, scenario.dt)};
    const std::string reading =
        "reads the initial yaw rate and slip angle as 0 where the initial state has no acceleration";
    notes.noteIfFails(checkStartsAtCorrectState(misread), reading);
    if (!trajectory.inputs.empty())
        for (const Check& check :
             {checkGoalReached(misread), checkObstacleCollision(scenario.obstacles, misread, scenario.dt),
              checkBoundaryCollision(scenario, misread), checkSolutionFeasible(misread, scenario.dt)})
            notes.noteIfFails(check, reading);
}

void noteInputVector(Annotator& notes, const Ego& ego, double dt)
{
    std::string text;
    if (ego.dynamics.model() == VehicleModel::MultiBody)
        text = "the official checker may answer otherwise, as it starts MB inputs from a suspension that it cannot "
               "integrate";
    if (const Check alone = checkSolutionFeasible({&ego, 1}, dt);
        alone.infeasibility && alone.infeasibility->reason != "state_deviation")
        text = "the official checker fails this too, as one illegal input stops its simulation";
    if (!text.empty())
        for (const char* name : {"goal_reached", "obstacle_collision", "boundary_collision", "ego_collision"})
            notes.note(name, text);
}

/// In reverse the ST equations amplify every rounding error, so no two integrators agree.
void noteReversing(Annotator& notes, const Ego& ego)
{
    const auto reverses = [](const VehicleState& state) { return state.speed < -0.1; };
    if (ego.dynamics.model() == VehicleModel::SingleTrack && std::ranges::any_of(ego.states, reverses))
        notes.note("solution_feasible",
                   "the official checker may answer otherwise, as the ST model is unstable in reverse");
}

/// Gives each state the step after the one before it. False when they had those already.
template <typename State>
bool renumber(std::vector<State>& states)
{
    bool changed = false;
    for (std::size_t i = 1; i < states.size(); ++i)
        changed |= std::exchange(states[i].step, states[i - 1].step + 1) != states[i - 1].step + 1;
    return changed;
}

bool isInListOrder(const Obstacle& obstacle)
{
    TimeStep next = obstacle.lifetime().first;
    const auto isNext = [&next](StepRange steps) {
        return std::exchange(next, next + 1) == steps.first && steps.first == steps.last;
    };
    return obstacle.role != ObstacleRole::Dynamic ||
           (std::ranges::all_of(obstacle.states,
                                [&](const ObstacleState& state) { return isNext({state.step, state.step}); }) &&
            std::ranges::all_of(obstacle.occupancies, isNext, &Occupancy::steps));
}

void noteListOrder(Annotator& notes, const Scenario& scenario, std::span<const Ego> egos)
{
    std::vector<Ego> listed(egos.begin(), egos.end());
    bool egosMove = false;
    for (Ego& ego : listed)
        egosMove |= renumber(ego.states);

    std::vector<Obstacle> obstacles;
    for (const Obstacle& obstacle : scenario.obstacles) {
        if (!egosMove && isInListOrder(obstacle))
            continue;
        Obstacle& copy = obstacles.emplace_back(obstacle);
        renumber(copy.states);
        TimeStep step = copy.states.empty() ? copy.lifetime().first - 1 : copy.states.back().step;
        for (Occupancy& occupancy : copy.occupancies) {
            ++step;
            occupancy.steps = {step, step};
        }
    }
    const std::string reading = "places states and occupancies by their order in the file, not by their steps";
    if (std::ranges::any_of(scenario.obstacles, &Obstacle::wasListedOutOfOrder))
        notes.note("obstacle_collision", "the official checker may answer otherwise, as it " + reading);
    if (!obstacles.empty())
        notes.noteIfFails(checkObstacleCollision(obstacles, listed, scenario.dt), reading);
    if (egosMove)
        notes.noteIfFails(checkEgoCollision(listed), reading);
}

void noteBrokenAdjacency(Annotator& notes, const Scenario& scenario)
{
    const IdLookup lanelets(scenario.lanelets);
    for (const Lanelet& lanelet : scenario.lanelets) {
        for (const LaneletBound* side : {&lanelet.left, &lanelet.right}) {
            const std::optional<Neighbour>& link = side->neighbour;
            if (const Lanelet* other = link ? lanelets[link->lanelet] : nullptr;
                link && (!other || !lanelet.isNamedBack(*side, *other))) {
                notes.note(
                    "boundary_collision",
                    fmt::format(
                        "the official checker can raise an error here, as lanelet {} names the neighbour {}, which {}",
                        lanelet.id, link->lanelet, other ? "does not name it back" : "does not exist"));
                return;
            }
        }
    }
}

void noteUnsupportedShapes(Annotator& notes, const Scenario& scenario)
{
    const auto isShifted = [](const BodyPart& part) { return part.centreAhead != 0; };
    const auto isUncertain = [](const ObstacleState& state) {
        return state.headingSpread != 0 || !state.positionRegion.empty();
    };
    for (const Obstacle& obstacle : scenario.obstacles) {
        if (std::ranges::any_of(obstacle.body, isShifted))
            notes.note("obstacle_collision",
                       "the official checker may answer otherwise, as it predates truck shapes and originXShift");
        else if (obstacle.body.size() > 1 && std::ranges::any_of(obstacle.states, isUncertain))
            notes.note("obstacle_collision",
                       "the official checker raises an error on an uncertain obstacle of several shapes");
    }
}

} // namespace

void addOfficialNotes(Verdict& verdict, const Scenario& scenario, const Solution& solution, std::span<const Ego> egos)
{
    Annotator notes(verdict);
    noteUnreadableFiles(notes, scenario, solution);
    for (std::size_t i = 0; i < egos.size(); ++i) {
        if (!egos[i].problem)
            continue;
        noteGoalsAndStarts(notes, egos[i]);
        noteReversing(notes, egos[i]);
        noteZeroedYawRate(notes, scenario, solution.trajectories[i], *egos[i].problem);
        if (!egos[i].inputs.empty())
            noteInputVector(notes, egos[i], scenario.dt);
    }
    noteListOrder(notes, scenario, egos);
    noteBrokenAdjacency(notes, scenario);
    noteUnsupportedShapes(notes, scenario);
}

} // namespace egoscope

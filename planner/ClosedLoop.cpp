#include "planner/ClosedLoop.h"

#include "model/io/TraceWriter.h"
#include "planner/Stopwatch.h"
#include "planner/traffic/Reaction.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

StepRange stepsToDrive(const PlanningProblem& problem, double dt)
{
    const TimeStep start = problem.initial.step;
    const TimeStep end = problem.goals.empty() ? start + TimeStep(longestStayInGoal / dt) : problem.deadline();
    return {start, std::min({std::max(end, start + 1), start + maxRunSteps, lastPossibleStep})};
}

/// Goes on from the run's last trajectory, or starts it. `onStep` gets the fraction done, and the plan whose first step
/// is being driven.
void drive(const PlanningTask& task, Planner& planner, PlannedRun& run,
           const std::function<void(double, std::span<const VehicleState>)>& onStep)
{
    const double dt = task.scenario.dt;
    const StepRange steps = stepsToDrive(task.problem, dt);
    const auto isGoal = [&](const VehicleState& state) {
        return task.problem.isGoal(state.step, state.pose(), state.travelSpeed());
    };

    Track& track = run.trace.tracks.back();
    std::vector<VehicleState>& driven = run.solution.trajectories.back().states;
    if (driven.empty()) {
        driven = {task.dynamics.start(task.problem.initial)};
        driven.front().steeringAngle = planner.initialSteeringAngle();
    }
    for (int stepsInGoal = 0; driven.back().step < steps.last && stepsInGoal * dt < longestStayInGoal;) {

        const Stopwatch cycle;
        Plan plan = planner.plan(driven.back());
        track.failure = plan.failure;
        run.candidatesOffered += plan.candidates.size();
        if (run.candidatesOffered > maxRecordedCandidates)
            plan.candidates = std::vector<Candidate>();
        const auto record = [&] {
            run.effort.cycles.push_back(
                {cycle.milliseconds(), plan.candidatesCosted, plan.hasOptimisedLaterally, plan.isFallback});
        };
        if (plan.states.size() < 2) {
            if (!plan.failure.empty() && driven.size() > 1)
                record();
            if (!plan.candidates.empty())
                track.plans.push_back({traceStatesOf({driven.back()}, dt), std::move(plan.candidates)});
            break;
        }
        if (isGoal(driven.back())) {
            // The official checker fails a run of one state, so the first step is always driven.
            if (!isGoal(plan.states[1]) && driven.size() > 1)
                break;
            ++stepsInGoal;
        } else if (stepsInGoal > 0) {
            break;
        }
        track.plans.push_back({traceStatesOf(plan.states, dt), std::move(plan.candidates)});
        driven.push_back(plan.states[1]);
        record();
        onStep(double(driven.back().step - steps.first) / (steps.last - steps.first), plan.states);
    }

    if (std::ranges::any_of(driven, isGoal))
        track.failure.clear();
    else if (driven.back().step - steps.first == maxRunSteps && task.problem.deadline() > steps.last &&
             (track.failure.empty() ||
              std::ranges::none_of(task.problem.goals, [&](const GoalState& goal) { return goal.steps.meets(steps); })))
        track.failure = fmt::format("the run reached the limit of {} steps", maxRunSteps);
    track.driven = traceStatesOf(driven, dt);
    if (track.plans.empty())
        track.plans.push_back({track.driven});
}

Obstacle obstacleOf(Id problem, const Vehicle& vehicle, std::span<const VehicleState> states)
{
    Obstacle ego{problem, ObstacleRole::Dynamic, "ego", {{vehicle.footprint({})}}};
    for (const VehicleState& state : states)
        ego.states.push_back({state.step, state.pose(), state.speed});
    return ego;
}

/// The scenario's obstacles, the egos that have driven, and the first second of those that are yet to: they cannot get
/// out of the way any sooner.
std::vector<Obstacle> trafficFor(const Scenario& scenario, const Dynamics& dynamics, const Solution& sofar,
                                 std::span<const PlanningProblem* const> later)
{
    constexpr int maxSteps = 100;
    std::vector<Obstacle> traffic = scenario.obstacles;
    for (const Trajectory& trajectory : sofar.trajectories)
        traffic.push_back(obstacleOf(trajectory.problemId, dynamics.vehicle(), trajectory.states));
    for (const PlanningProblem* problem : later) {
        std::vector<VehicleState> states{dynamics.start(problem->initial)};
        for (int step = 0; step * scenario.dt < 1 && step < maxSteps; ++step)
            states.push_back(dynamics.advance(states.back(), {}, scenario.dt));
        traffic.push_back(obstacleOf(problem->id, dynamics.vehicle(), states));
    }
    return traffic;
}

void driveAmongReactive(const PlanningTask& recorded, const BundledPlanner& planner, PlannedRun& run,
                        const Progress& progress)
{
    const auto egoIn = [&](std::span<const VehicleState> states) {
        return obstacleOf(recorded.problem.id, recorded.dynamics.vehicle(), states);
    };
    traffic::Reaction reaction(recorded.scenario, recorded.lanes,
                               egoIn(std::array{recorded.dynamics.start(recorded.problem.initial)}));
    const auto tableAt = [&reaction](TimeStep step) { return ObstacleTable(reaction.obstacles(), {step, step}); };
    ObstacleTable present = tableAt(recorded.problem.initial.step);
    PlannerSettings settings = recorded.settings;
    settings.prediction = predictionOf(planner, settings);
    const PlanningTask task{recorded.scenario,    recorded.problem, recorded.dynamics, recorded.lanes,
                            reaction.obstacles(), present,          settings};
    drive(task, *planner.create(task), run, [&](double fraction, std::span<const VehicleState> plan) {
        progress.report(fraction);
        reaction.respondTo(egoIn(plan).states);
        present = tableAt(plan[1].step);
    });
    run.playedObstacles = std::move(reaction).finish(run.solution.trajectories.back().states.back().step);
}

} // namespace

PlannedRun runPlanner(const Scenario& scenario, const BundledPlanner& planner, const PlannerSettings& settings,
                      const Progress& progress)
{
    const Stopwatch whole;
    const Dynamics dynamics(VehicleModel::KinematicSingleTrack, settings.vehicle);
    const LaneletGraph lanes(scenario);

    const bool isBundled = std::ranges::count(bundledPlanners(), planner.create, &BundledPlanner::create) > 0;
    PlannedRun run{{.scenarioId = scenario.id, .scenarioVersion = scenario.version},
                   isBundled ? ownTrace(scenario) : outsideTrace(scenario, {std::string(planner.name)})};
    run.trace.planner = {std::string(planner.name),
                         std::string(predictionNames[std::size_t(predictionOf(planner, settings))]),
                         planner.usesSettings ? settings.weights.named() : NamedValues()};

    std::vector<const PlanningProblem*> problems;
    for (const PlanningProblem& problem : scenario.problems)
        if (scenario.findProblem(problem.id) == &problem) // Of two with one id, only the first can be answered.
            problems.push_back(&problem);
    if (settings.traffic == TrafficMode::Reactive && problems.size() > 1)
        throw InputError(
            {.problem = fmt::format("reactive traffic responds to one ego, and there are {}", problems.size()),
             .remedy = "use recorded traffic"});
    progress.report(0);
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const PlanningProblem& problem = *problems[i];
        const std::vector<Obstacle> withEgos =
            problems.size() > 1 ? trafficFor(scenario, dynamics, run.solution, std::span(problems).subspan(i + 1))
                                : std::vector<Obstacle>();
        const std::span traffic = problems.size() > 1 ? withEgos : scenario.obstacles;
        const ObstacleTable obstacles(traffic, {problem.initial.step, lastPossibleStep});

        run.solution.trajectories.push_back({problem.id, dynamics});
        addTrack(run.trace, run.solution.trajectories.back());
        const PlanningTask task{scenario, problem, dynamics, lanes, traffic, obstacles, settings};
        if (settings.traffic == TrafficMode::Reactive)
            driveAmongReactive(task, planner, run, progress);
        else
            drive(task, *planner.create(task), run, [&](double fraction, std::span<const VehicleState>) {
                progress.report((double(i) + fraction) / double(problems.size()));
            });
    }

    run.effort.setupMilliseconds = whole.milliseconds();
    for (const CycleRecord& cycle : run.effort.cycles)
        run.effort.setupMilliseconds -= cycle.milliseconds;
    return run;
}

Trajectory continueRun(const Scenario& scenario, Trajectory beginning, const BundledPlanner& planner,
                       const PlannerSettings& settings)
{
    const Dynamics dynamics = beginning.dynamics;
    const VehicleState& now = beginning.states.back();
    PlanningProblem problem = *scenario.findProblem(beginning.problemId);
    problem.initial = {now.step, now.pose(), now.speed,
                       now.speed * std::tan(now.steeringAngle) / dynamics.vehicle().wheelbase()};
    const LaneletGraph lanes(scenario);
    const ObstacleTable obstacles(scenario.obstacles, {now.step, lastPossibleStep});
    const PlanningTask task{scenario, problem, dynamics, lanes, scenario.obstacles, obstacles, settings};
    PlannedRun run{{.trajectories = {std::move(beginning)}}};
    addTrack(run.trace, run.solution.trajectories.back());
    drive(task, *planner.create(task), run, [](double, std::span<const VehicleState>) {});
    return std::move(run.solution.trajectories.back());
}

} // namespace egoscope

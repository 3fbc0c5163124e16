#include "planner/ClosedLoop.h"

#include "model/io/TraceWriter.h"

namespace egoscope {
namespace {

constexpr double longestStayInGoal = 20; // Seconds.

StepRange stepsToDrive(const PlanningProblem& problem, double dt)
{
    const TimeStep start = problem.initial.step;
    const TimeStep end = problem.goals.empty() ? start + TimeStep(longestStayInGoal / dt) : problem.deadline();
    return {start, std::min({std::max(end, start + 1), start + maxRunSteps, lastPossibleStep})};
}

void drive(const PlanningTask& task, Planner& planner, Trajectory& trajectory, Track& track,
           const std::function<void(double)>& report)
{
    const double dt = task.scenario.dt;
    const StepRange steps = stepsToDrive(task.problem, dt);
    const auto isGoal = [&](const VehicleState& state) {
        return task.problem.isGoal(state.step, state.pose(), state.travelSpeed());
    };

    std::vector<VehicleState>& driven = trajectory.states;
    driven = {task.dynamics.start(task.problem.initial)};
    for (int stepsInGoal = 0; driven.back().step < steps.last && stepsInGoal * dt < longestStayInGoal;) {
        report(double(driven.back().step - steps.first) / (steps.last - steps.first));
        const std::vector<VehicleState> plan = planner.plan(driven.back());
        if (plan.size() < 2)
            break;
        if (isGoal(driven.back())) {
            // The official checker fails a run of one state, so the first step is always driven.
            if (!isGoal(plan[1]) && driven.size() > 1)
                break;
            ++stepsInGoal;
        } else if (stepsInGoal > 0) {
            break;
        }
        track.plans.push_back({traceStatesOf(plan, dt)});
        driven.push_back(plan[1]);
    }

    track.driven = traceStatesOf(driven, dt);
    if (track.plans.empty())
        track.plans.push_back({track.driven});
}

} // namespace

PlannedRun runPlanner(const Scenario& scenario, const BundledPlanner& planner, VehicleType vehicle,
                      const Progress& progress)
{
    const Dynamics dynamics(VehicleModel::KinematicSingleTrack, vehicle);
    const Vehicle& body = dynamics.vehicle();
    const LaneletGraph lanes(scenario);
    const ObstacleTable obstacles(scenario.obstacles, scenario.steps());

    PlannedRun run{{.scenarioId = scenario.id, .scenarioVersion = scenario.version},
                   {.scenarioId = canonicalScenarioId(scenario.id),
                    .scenarioFingerprint = scenario.fingerprint,
                    .producer = thisProgram()}};
    for (const PlanningProblem& problem : scenario.problems) {
        if (scenario.findProblem(problem.id) != &problem) // Of two with one id, only the first can be answered.
            continue;
        const auto done = double(&problem - scenario.problems.data());
        Track track{.vehicle = TraceVehicle{body.length, body.width, body.centreToRearAxle, std::string(body.name)}};
        if (!run.trace.tracks.empty())
            track.name = "problem " + std::to_string(problem.id);
        Trajectory trajectory{problem.id, dynamics};

        const PlanningTask task{scenario, problem, dynamics, lanes, obstacles};
        drive(task, *planner.create(task), trajectory, track,
              [&](double fraction) { progress.report((done + fraction) / double(scenario.problems.size())); });
        run.solution.trajectories.push_back(std::move(trajectory));
        run.trace.tracks.push_back(std::move(track));
    }
    return run;
}

} // namespace egoscope

// A planner in one file. It follows its route, and in each step takes the best of a few accelerations that hits
// nothing.

#include <egoscope/checker/Checker.h>
#include <egoscope/checker/ObstacleTable.h>
#include <egoscope/model/io/ScenarioReader.h>
#include <egoscope/model/io/SolutionReader.h>
#include <egoscope/model/io/TraceWriter.h>
#include <egoscope/model/road/Route.h>
#include <egoscope/planner/Steering.h>

#include <iostream>

using namespace egoscope;

namespace {

constexpr double horizon = 3; // seconds
constexpr TimeStep maxSteps = 1000;
const Dynamics car(VehicleModel::KinematicSingleTrack, VehicleType::Bmw320i);

struct Option {
    std::vector<VehicleState> states;
    bool collides = false;
    double cost = 0;
};

/// Holds an acceleration, and steers along the path by pure pursuit.
std::vector<VehicleState> rollOut(const VehicleState& now, const Path& path, double acceleration, double dt)
{
    std::vector<VehicleState> states{now};
    while (double(states.size() - 1) * dt < horizon) {
        const VehicleState& state = states.back();
        const Point target = path.pointAt(path.project(state.position).station + 3 + 0.4 * state.speed);
        const Point seen = LocalFrame({car.referencePoint(state), state.heading}).toLocal(target);
        const VehicleInput input{state.step, steeringRateToward(car.vehicle(), state, 2 * seen.y / dot(seen, seen), dt),
                                 legalAcceleration(car, state, acceleration, dt)};
        states.push_back(driveStep(car, state, input, dt));
    }
    return states;
}

Trajectory drive(const Scenario& scenario, const PlanningProblem& problem, TraceWriter& trace)
{
    const LaneletGraph lanes(scenario);
    const Route route = findRoute(lanes, problem, 200);
    const ObstacleTable obstacles(scenario.obstacles, {problem.initial.step, lastPossibleStep});
    const auto collides = [&](const VehicleState& state) {
        return !obstacles.touching(state.step, car.vehicle().footprint(state.pose())).empty();
    };
    const auto isOver = [&](const VehicleState& state) {
        return problem.isGoal(state.step, state.pose(), state.speed) ||
               state.step >= std::min(problem.deadline(), problem.initial.step + maxSteps);
    };

    std::vector<VehicleState> driven{car.start(problem.initial)};
    do {
        std::vector<Option> options;
        for (const double acceleration : {-6.0, -3.0, -1.0, 0.0, 1.0}) {
            const std::vector<VehicleState> states = rollOut(driven.back(), route.path, acceleration, scenario.dt);
            options.push_back(
                {states, std::ranges::any_of(states, collides), std::abs(states.back().speed - problem.initial.speed)});
        }
        std::ranges::sort(options, {}, [](const Option& option) { return std::pair(option.collides, option.cost); });

        std::vector<Candidate> candidates;
        candidates.reserve(options.size());
        for (const Option& option : options)
            candidates.push_back(
                trace.candidate(option.states, option.cost, option.collides ? "infeasible_collision" : ""));
        trace.addPlan(problem.id, options.front().states, std::move(candidates));
        driven.push_back(options.front().states[1]);
    } while (!isOver(driven.back()));
    return {.problemId = problem.id, .dynamics = car, .states = driven};
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::cerr << "usage: tiny-planner SCENARIO OUT_FOLDER\n";
        return 2;
    }
    try {
        const Scenario scenario = readScenario(readFile(argv[1]));
        TraceWriter trace(scenario, {"tiny-planner", "1.0"});
        Solution solution{.scenarioId = scenario.id, .scenarioVersion = scenario.version};
        for (const PlanningProblem& problem : scenario.problems)
            solution.trajectories.push_back(drive(scenario, problem, trace));

        const std::filesystem::path path = std::filesystem::path(argv[2]) / "planner_solution.xml";
        trace.writeWith(solution, path);

        // What counts is the file as it was written.
        const Verdict verdict = judge(scenario, readSolution(readFile(path)));
        for (const Check& check : verdict.checks)
            std::cout << check.summary() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

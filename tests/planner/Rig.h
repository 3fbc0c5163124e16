#pragma once

#include "planner/ClosedLoop.h"
#include "planner/lattice/Approaches.h"
#include "tests/support/Driving.h"
#include "tests/support/Scenes.h"

namespace egoscope::test {

/// A straight road whose problem starts at a speed, and is to last until a step.
inline Scenario roadFor(double speed, TimeStep lastStep, int lanes = 1, double length = 400)
{
    Scenario scenario = straightRoad(lanes, length);
    scenario.problems[0].initial.speed = speed;
    scenario.problems[0].goals[0].steps = {lastStep, lastStep};
    return scenario;
}

/// Adds lane 2 to the left of a road of one lane, running the other way.
inline void addOncomingLane(Scenario& scenario)
{
    const Polyline centre = scenario.lanelets[0].centreLine();
    scenario.lanelets.push_back(
        laneAlong(2, {centre.back() + Point{0, laneWidth}, centre.front() + Point{0, laneWidth}}));
    scenario.lanelets[0].left.neighbour = {2, false};
    scenario.lanelets[1].left.neighbour = {1, false};
}

/// One lane: straight from x = -20 to `before`, an arc to the left, and 100 m straight.
inline Lanelet bendingLane(double before, double radius, double angle)
{
    Polyline centre{{-20, 0}, {before - 1, 0}};
    std::ranges::copy(arcFrom({{before, 0}}, radius, radius * angle, 40), std::back_inserter(centre));
    for (const double metres : {1, 99})
        centre.push_back(centre.back() + metres * direction(angle));
    return laneAlong(1, centre);
}

inline Obstacle parkedCar(Id id, Point centre)
{
    return fixedObstacle(id, Rectangle{4, 2, centre});
}

/// A closed-loop run of `lattice`.
struct Drive {
    explicit Drive(const Scenario& scenario, const PlannerSettings& settings = {})
        : run(runPlanner(scenario, findPlanner("lattice"), settings)), failures(failuresOf(scenario, run.solution))
    {
        harshness.add(run.solution.trajectories.front(), scenario.dt);
    }

    [[nodiscard]] const std::vector<VehicleState>& states() const { return run.solution.trajectories.front().states; }
    [[nodiscard]] const Track& track() const { return run.trace.tracks.front(); }
    [[nodiscard]] double travel() const { return distance(states().front().position, states().back().position); }
    [[nodiscard]] bool hasFallenBack() const
    {
        return std::ranges::any_of(run.effort.cycles, &CycleRecord::isFallback);
    }

    /// From the middle of the first lane of a straight road.
    [[nodiscard]] double greatestOffset() const
    {
        return std::abs(std::ranges::max(states(), {}, [](const VehicleState& state) {
                            return std::abs(state.position.y);
                        }).position.y);
    }

    PlannedRun run;
    std::string failures;
    Harshness harshness;
};

/// The parts of the planner for a scenario's first problem, along its first approach.
struct Rig {
    explicit Rig(Scenario given, PlannerSettings wanted = {}) : scenario(std::move(given)), settings(wanted) {}

    /// Holds the initial speed and offset for some steps.
    [[nodiscard]] lattice::Motion steady(TimeStep steps) const
    {
        const auto [along, across] = *approach.start;
        return {{{0, lattice::cubic(along, 0)}}, {{along.value, lattice::cubic({across.value}, 0)}}, {}, steps};
    }

    /// Of a point on a straight road.
    [[nodiscard]] double stationOf(double x) const { return approach.corridor.line().projectFrom({x, 0}, x).station; }

    Scenario scenario;
    PlannerSettings settings;
    LaneletGraph lanes{scenario};
    ObstacleTable obstacles{scenario.obstacles, {0, lastPossibleStep}};
    PlanningTask task{scenario, scenario.problems[0], bmw, lanes, scenario.obstacles, obstacles, settings};
    lattice::Forecast forecast{task};
    lattice::Approaches approaches{task, forecast};
    lattice::Approach& approach = approaches[0].approach;
    lattice::Costing& costing = approaches[0].costing;
};

} // namespace egoscope::test

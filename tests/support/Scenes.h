#pragma once

#include "model/run/Solution.h"
#include "model/scene/Scenario.h"

/// Small scenes for tests, as values.
namespace egoscope::test {

constexpr double laneWidth = 3.5;
constexpr Id problemId = 100;
inline const Dynamics bmw{VehicleModel::KinematicSingleTrack, VehicleType::Bmw320i};

/// A lanelet `laneWidth` wide around a centre line.
[[nodiscard]] Lanelet laneAlong(Id id, const Polyline& centre);

/// `count` points on a circle from a pose. A positive radius turns left.
[[nodiscard]] Polyline arcFrom(Pose start, double radius, double length, int count);

/// Lanes 1, 2, ... run east from x = -20 to `length` as left neighbours, the first centred on y = 0. Problem
/// `problemId` starts at the origin at 10 m/s, and its goal is to be anywhere at steps 0 to 100.
[[nodiscard]] Scenario straightRoad(int lanes = 1, double length = 400);

/// A 4 m by 2 m car with a state at each of steps 0 to `lastStep`, 0.1 s apart.
[[nodiscard]] Obstacle movingCar(Id id, Pose start, double speed, TimeStep lastStep = 100);
[[nodiscard]] Obstacle fixedObstacle(Id id, const Shape& shape);

/// The states that the inputs lead to from the problem's start.
[[nodiscard]] Trajectory driven(const PlanningProblem& problem, const std::vector<VehicleInput>& inputs,
                                Dynamics dynamics = bmw, double dt = 0.1);

/// The same for one input, held for some steps.
[[nodiscard]] Trajectory driven(const PlanningProblem& problem, int steps, VehicleInput input = {},
                                Dynamics dynamics = bmw);

[[nodiscard]] Solution solutionOf(const Scenario& scenario, std::vector<Trajectory> trajectories);

/// Turns everything about the origin by the pose's heading, then moves it by its position.
void transform(Scenario& scenario, Pose by);
void transform(Solution& solution, Pose by);

} // namespace egoscope::test

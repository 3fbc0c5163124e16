#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

/// The seven checks, in the order of a verdict.
namespace egoscope {

/// The solution's planning problems are exactly the scenario's.
[[nodiscard]] Check checkSolvedAllProblems(const Scenario& scenario, std::span<const Ego> egos);

/// Some state of each ego meets every condition of one of its goals.
[[nodiscard]] Check checkGoalReached(std::span<const Ego> egos);

/// Each first state matches the initial state in every attribute that both have.
[[nodiscard]] Check checkStartsAtCorrectState(std::span<const Ego> egos);

/// No ego touches a static or dynamic obstacle at a whole step.
[[nodiscard]] Check checkObstacleCollision(std::span<const Obstacle> obstacles, std::span<const Ego> egos, double dt);

/// Every ego stays wholly on the road.
[[nodiscard]] Check checkBoundaryCollision(const Scenario& scenario, std::span<const Ego> egos);

/// No two egos touch at one step.
[[nodiscard]] Check checkEgoCollision(std::span<const Ego> egos);

/// The vehicle model can drive every transition with a legal input.
[[nodiscard]] Check checkSolutionFeasible(std::span<const Ego> egos, double dt);

} // namespace egoscope

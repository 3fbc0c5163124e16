#pragma once

#include "checker/checks/Outcome.h"
#include "checker/lint/Lint.h"
#include "model/vehicle/Vehicle.h"

#include <fmt/core.h>

/// The lint's rules, by what they look at. Each appends what it finds.
namespace egoscope {

using LintIssues = std::vector<LintIssue>;

/// A scenario names no vehicle, so the rules take the one that most solutions use.
constexpr VehicleType lintVehicle = VehicleType::Bmw320i;

/// Each ego starts clear of obstacles and on the road.
void lintStarts(const Scenario& scenario, LintIssues& issues);

/// There are problems, and each has a goal that can be reached.
void lintGoals(const Scenario& scenario, LintIssues& issues);

/// Each lanelet's bounds make sense, and it meets the lanelets that it is linked to.
void lintLanelets(const Scenario& scenario, LintIssues& issues);

/// Ids are unique, and every reference names something.
void lintIds(const Scenario& scenario, LintIssues& issues);

/// Each obstacle has one state at every step of its life.
void lintObstacleSteps(const Scenario& scenario, LintIssues& issues);

} // namespace egoscope

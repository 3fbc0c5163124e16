#include "tests/support/Driving.h"

#include "checker/Braking.h"
#include "checker/Checker.h"
#include "checker/findings/Findings.h"
#include "model/geometry/Overlap.h"
#include "planner/Steering.h"

namespace egoscope::test {

std::string failuresOf(const Scenario& scenario, const Solution& solution)
{
    std::string failures;
    for (const Check& check : judge(scenario, solution).checks)
        if (check.status != Status::Pass)
            failures += check.summary();
    return failures;
}

bool hasFinding(const Scenario& scenario, const Solution& solution, std::string_view kind)
{
    return std::ranges::count(findingsOf(scenario, egosOf(scenario, solution)), kind, &Finding::kind) > 0;
}

bool endsDoomed(const Scenario& scenario, const Trajectory& trajectory)
{
    const VehicleState& last = trajectory.states.back();
    const Dynamics& dynamics = trajectory.dynamics;
    const auto touches = [&](const VehicleState& state) {
        return std::ranges::any_of(scenario.obstacles, [&](const Obstacle& obstacle) {
            return obstacle.isSolid() && obstacle.lifetime().last >= last.step &&
                   std::ranges::any_of(continuedRegion(obstacle, state.step, scenario.dt), [&](const Shape& shape) {
                       return overlaps(dynamics.vehicle().footprint(state.pose()), shape);
                   });
        });
    };
    const auto escapes = [&](double acceleration, double steeringRate) {
        VehicleState state = last;
        while ((state.step - last.step) * scenario.dt < 1 - 1e-9) {
            state = driveStep(dynamics, state,
                              {state.step, steeringRate, legalAcceleration(dynamics, state, acceleration, scenario.dt)},
                              scenario.dt);
            if (touches(state) || dynamics.gripNeeded(state, {}) > dynamics.vehicle().maxAcceleration)
                return false;
        }
        return true;
    };
    for (const double steeringRate : {0.0, -0.05, 0.05, -0.15, 0.15, -0.4, 0.4})
        for (const double acceleration : {0.0, -2.0, 2.0, -5.0, 5.0, -11.0, 11.0})
            if (escapes(acceleration, steeringRate))
                return false;
    return true;
}

void Harshness::add(const Trajectory& trajectory, double dt)
{
    const std::vector<VehicleState>& states = trajectory.states;
    for (std::size_t i = 1; i < states.size(); ++i) {
        accelerations.push_back(std::abs(states[i].speed - states[i - 1].speed) / dt);
        steeringRates.push_back(std::abs(states[i].steeringAngle - states[i - 1].steeringAngle) / dt);
        lateralAccelerations.push_back(std::abs(trajectory.dynamics.lateralAcceleration(states[i])));
        if (i > 1)
            jerks.push_back(std::abs(states[i].speed - 2 * states[i - 1].speed + states[i - 2].speed) / (dt * dt));
    }
}

double percentile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values.at(std::size_t(std::max(1.0, std::ceil(share * double(values.size())))) - 1);
}

} // namespace egoscope::test

#include "planner/idm/LaneFollower.h"

#include "planner/Steering.h"

namespace egoscope {
namespace {

/// Enough road for the whole run at a little above the initial speed, and for looking ahead at its end.
double roadNeeded(const PlanningProblem& problem, double dt)
{
    constexpr double longest = 20'000;
    return std::min(longest,
                    200 + (std::abs(problem.initial.speed) + 10) * (problem.deadline() - problem.initial.step) * dt);
}

} // namespace

LaneFollower::LaneFollower(const PlanningTask& task)
    : m_task(task), m_route(findRoute(task.lanes, task.problem, roadNeeded(task.problem, task.scenario.dt))),
      m_station(m_route.startStation)
{
}

Plan LaneFollower::plan(const VehicleState& now)
{
    const double dt = m_task.scenario.dt;
    m_station = stationOf(now, m_station);
    observe(now, m_station);

    constexpr double endMargin = 0.2;
    const double lastStation = m_route.path.length() - m_task.dynamics.vehicle().length / 2 - endMargin;
    const auto steps = std::size_t(stepsInPlan(dt));
    std::vector<VehicleState> states{now};
    states.reserve(steps + 1);
    for (double station = m_station; states.size() <= steps;) {
        VehicleState next = driveStep(m_task.dynamics, states.back(), inputFor(states.back(), station), dt);
        station = stationOf(next, station);
        if (!(station <= lastStation))
            break;
        states.push_back(std::move(next));
    }
    const bool hasEnded = states.size() < 2;
    return {.states = std::move(states), .failure = hasEnded ? "the route ends here" : ""};
}

double LaneFollower::stationOf(const VehicleState& state, double previous) const
{
    const double reach = 1 + 2 * std::abs(state.speed) * m_task.scenario.dt;
    return m_route.path.project(state.position, previous - reach, previous + reach).station;
}

VehicleInput LaneFollower::inputFor(const VehicleState& state, double station) const
{
    const Vehicle& vehicle = m_task.dynamics.vehicle();
    const double dt = m_task.scenario.dt;

    const double longitudinal = legalAcceleration(m_task.dynamics, state, acceleration(state, station), dt);

    // The turn that takes the centre through a point ahead on the route. A large error needs a longer approach,
    // because the steering is slow.
    const LocalFrame axle({vehicle.rearAxle(state.pose()), state.heading});
    const double offset = distance(state.position, m_route.path.pointAt(station));
    const double lookAhead = std::max(1.5 + (0.3 + 2 * dt) * std::abs(state.speed),
                                      std::min(offset, 2.0) * (2 + 0.6 * std::abs(state.speed)));
    const Point target = axle.toLocal(m_route.path.pointAt(station + lookAhead));
    constexpr double corneringShare = 0.75; // Leaves some grip for braking.
    const double fastest = std::max({std::abs(state.speed), std::abs(state.speed + longitudinal * dt), 1.0});
    const double sharpest = corneringShare * vehicle.maxAcceleration / (fastest * fastest);
    const double squaredChord = std::max(dot(target, target) - std::pow(vehicle.centreToRearAxle, 2), 1.0);
    const double curvature = std::clamp(2 * target.y / squaredChord, -sharpest, sharpest);
    return {state.step, steeringRateToward(vehicle, state, curvature, dt), longitudinal};
}

} // namespace egoscope

#include "planner/idm/LaneFollower.h"

namespace egoscope {
namespace {

constexpr double planSeconds = 3;
constexpr int maxPlanSteps = 100;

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

std::vector<VehicleState> LaneFollower::plan(const VehicleState& now)
{
    const double dt = m_task.scenario.dt;
    m_station = stationOf(now, m_station);
    observe(now, m_station);

    constexpr double endMargin = 0.2;
    const double lastStation = m_route.path.length() - m_task.dynamics.vehicle().length / 2 - endMargin;
    const auto steps = std::size_t(std::clamp(int(std::lround(planSeconds / dt)), 1, maxPlanSteps));
    std::vector<VehicleState> states{now};
    states.reserve(steps + 1);
    for (double station = m_station; states.size() <= steps;) {
        VehicleState next = m_task.dynamics.advance(states.back(), inputFor(states.back(), station), dt);
        if (constexpr double roundingError = 1e-9; std::abs(next.speed) < roundingError)
            next.speed = 0; // A goal's speeds may start at zero.
        station = stationOf(next, station);
        if (!(station <= lastStation))
            break;
        states.push_back(std::move(next));
    }
    return states;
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

    // Braking ends at a standstill, and the lateral acceleration leaves some grip for it.
    constexpr double gripShare = 0.99;
    constexpr double corneringShare = 0.75;
    const double grip = gripShare * m_task.dynamics.gripLeft(state);
    double longitudinal = std::clamp(acceleration(state, station), -grip,
                                     std::min(grip, vehicle.accelerationsAt(state.speed + grip * dt).high));
    longitudinal = std::max(longitudinal, -std::max(state.speed, 0.0) / dt);

    // The turn that takes the centre through a point ahead on the route. A large error needs a longer approach,
    // because the steering is slow.
    const LocalFrame axle({vehicle.rearAxle(state.pose()), state.heading});
    const double offset = distance(state.position, m_route.path.pointAt(station));
    const double lookAhead = std::max(1.5 + (0.3 + 2 * dt) * std::abs(state.speed),
                                      std::min(offset, 2.0) * (2 + 0.6 * std::abs(state.speed)));
    const Point target = axle.toLocal(m_route.path.pointAt(station + lookAhead));
    const double fastest = std::max({std::abs(state.speed), std::abs(state.speed + longitudinal * dt), 1.0});
    const double sharpest = corneringShare * vehicle.maxAcceleration / (fastest * fastest);
    const double squaredChord = std::max(dot(target, target) - std::pow(vehicle.centreToRearAxle, 2), 1.0);
    const double curvature = std::clamp(2 * target.y / squaredChord, -sharpest, sharpest);

    constexpr double steeringShare = 0.99;
    const double lock = steeringShare * vehicle.maxSteeringAngle;
    const double fastestRate = steeringShare * vehicle.maxSteeringRate;
    const double steering = std::clamp(std::atan(curvature * vehicle.wheelbase()), -lock, lock);
    return {state.step, std::clamp((steering - state.steeringAngle) / dt, -fastestRate, fastestRate), longitudinal};
}

} // namespace egoscope

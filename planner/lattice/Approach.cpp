#include "planner/lattice/Approach.h"

namespace egoscope::lattice {
namespace {

double steeringAtStart(const PlanningTask& task, const Corridor& corridor)
{
    constexpr double hardestCornering = 7;
    const InitialState& initial = task.problem.initial;
    const Vehicle& vehicle = task.dynamics.vehicle();
    double curvature = 0;
    if (initial.yawRate != 0 && std::abs(initial.speed) > 1 && corridor.style() != LineStyle::Free) {
        curvature = initial.yawRate / initial.speed;
    } else {
        const FrenetPoint place = corridor.line().projectFrom(vehicle.rearAxle(initial.pose), Corridor::startStation);
        const double bend = corridor.line().at(place.station).curvature;
        curvature = bend / std::max(1 - bend * place.offset, 0.5);
    }
    const double sharpest = std::min(std::tan(0.9 * vehicle.maxSteeringAngle) / vehicle.wheelbase(),
                                     hardestCornering / std::max(initial.speed * initial.speed, 1.0));
    return std::atan(std::clamp(curvature, -sharpest, sharpest) * vehicle.wheelbase());
}

std::optional<FrenetState> startOf(const Approach& approach)
{
    const InitialState& initial = approach.task.problem.initial;
    VehicleState state = approach.task.dynamics.start(initial);
    state.steeringAngle = approach.initialSteeringAngle;
    return approach.locate(state, Corridor::startStation);
}

} // namespace

Approach::Approach(const PlanningTask& planningTask, const Forecast& obstacles, Corridor road)
    : task(planningTask), forecast(obstacles), clock{task.problem.initial.step, task.scenario.dt},
      corridor(std::move(road)), initialSteeringAngle(steeringAtStart(task, corridor)), start(startOf(*this)),
      aim(task, corridor, start ? start->along : CurvePoint{Corridor::startStation}), graph(corridor, forecast)
{
}

bool Approach::isDrivable() const
{
    return std::ranges::any_of(aim.targets(), [this](const Target& target) {
        return corridor.fits(vehicle(),
                             {start->along.value + 2 * vehicle().length,
                              std::min(target.stations.low, corridor.endStation() - 2 * vehicle().length)},
                             0);
    });
}

std::optional<FrenetState> Approach::locate(const VehicleState& state, double station) const
{
    return corridor.line().toFrenet(axleOf(vehicle(), state), station);
}

AxleState axleOf(const Vehicle& vehicle, const VehicleState& state)
{
    const Point ahead = direction(state.heading);
    return {{state.position - vehicle.centreToRearAxle * ahead, ahead},
            state.speed,
            std::tan(state.steeringAngle) / vehicle.wheelbase()};
}

} // namespace egoscope::lattice

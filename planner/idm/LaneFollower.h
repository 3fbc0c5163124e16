#pragma once

#include "model/road/Route.h"
#include "planner/Planner.h"

namespace egoscope {

/// Steers the KS model along the route to the goal by pure pursuit. A subclass chooses the acceleration. Inputs stay
/// inside the vehicle's limits and the friction circle, so a bend that is too fast is missed, never driven infeasibly.
class LaneFollower : public Planner {
public:
    explicit LaneFollower(const PlanningTask& task);

    /// Gives up where the route ends.
    [[nodiscard]] Plan plan(const VehicleState& now) final;

protected:
    /// Called once a cycle, before its accelerations are asked for. `station` is that of the ego's centre.
    virtual void observe(const VehicleState& now, double station) = 0;

    /// For a state of the plan.
    [[nodiscard]] virtual double acceleration(const VehicleState& state, double station) const = 0;

    [[nodiscard]] const PlanningTask& task() const { return m_task; }
    [[nodiscard]] const Route& route() const { return m_route; }

private:
    [[nodiscard]] double stationOf(const VehicleState& state, double previous) const;
    [[nodiscard]] VehicleInput inputFor(const VehicleState& state, double station) const;

    PlanningTask m_task;
    Route m_route;
    double m_station;
};

} // namespace egoscope

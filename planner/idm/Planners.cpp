#include "planner/idm/Planners.h"

#include "model/geometry/Overlap.h"
#include "planner/idm/BendSpeeds.h"
#include "planner/idm/Idm.h"
#include "planner/idm/LaneFollower.h"

namespace egoscope {
namespace {

class NaivePlanner final : public LaneFollower {
public:
    using LaneFollower::LaneFollower;

private:
    void observe(const VehicleState& /*now*/, double /*station*/) override {}
    double acceleration(const VehicleState& /*state*/, double /*station*/) const override { return 0; }
};

class IdmPlanner final : public LaneFollower {
public:
    explicit IdmPlanner(const PlanningTask& task)
        : LaneFollower(task), m_cruiseSpeed(cruiseSpeed()),
          m_bendSpeeds(route().path, route().startStation,
                       {.lateralAcceleration = 3,
                        .braking = 1,
                        .chord = 4,
                        .curvatureRate = task.dynamics.vehicle().maxSteeringRate / task.dynamics.vehicle().wheelbase()})
    {
    }

private:
    void observe(const VehicleState& now, double station) override
    {
        m_observedAt = now.step;
        m_leader.reset();

        // The corridor is searched piece by piece, so that the first obstacle along a winding route is the one found.
        constexpr double pieceLength = 10;
        const double range = 100 + 5 * task().dynamics.vehicle().speeds.clamp(std::abs(now.speed));
        const double halfWidth = task().dynamics.vehicle().width / 2 + 0.5;
        for (int piece = 0; piece * pieceLength < range && !m_leader; ++piece) {
            const Interval stations{station + piece * pieceLength, station + (piece + 1) * pieceLength};
            const Bounds window =
                Bounds::around(route().path.pointAt(stations.middle())).grown(pieceLength / 2 + halfWidth);
            for (const Footprint* footprint : task().obstacles.near(now.step, window))
                if (const std::optional<double> rear = entryOf(*footprint, stations, halfWidth);
                    rear && (!m_leader || *rear < m_leader->gap))
                    m_leader = {*rear,
                                dot(footprint->velocity(task().scenario.dt), direction(route().path.headingAt(*rear)))};
        }
    }

    /// The least of `stations` at which an obstacle's outline is within `halfWidth` of the route.
    std::optional<double> entryOf(const Footprint& footprint, Interval stations, double halfWidth) const
    {
        const Path& path = route().path;
        std::optional<double> entry;
        constexpr int stripes = 10;
        for (int i = 0; i < stripes && !entry; ++i) {
            const double length = stations.width() / stripes;
            const double from = stations.low + i * length;
            const Point start = path.pointAt(from);
            const Point end = path.pointAt(from + length);
            if (!footprint.bounds.meets(Bounds::around(start).grown(length + halfWidth)))
                continue;
            const Rectangle stripe{length, 2 * halfWidth, between(start, end, 0.5), headingOf(end - start)};
            if (overlaps(stripe, footprint.shape)) // The shared part reaches from the obstacle to the stripe's far end.
                entry = from +
                        Interval{0, length}.clamp(2 * stripe.frame().toLocal(contactPoint(stripe, footprint.shape)).x);
        }
        return entry;
    }

    double acceleration(const VehicleState& state, double station) const override
    {
        const double front = station + task().dynamics.vehicle().length / 2;
        const double desired = std::min(pace(state, station), m_bendSpeeds.at(front));

        std::optional<Leader> leader = m_leader;
        if (leader)
            leader->gap += leader->speed * (state.step - m_observedAt) * task().scenario.dt - front;
        // A drop in the desired speed alone is no emergency.
        const double free = m_idm.acceleration(state.speed, desired, std::nullopt);
        const double eased = std::max(free, -2 * m_idm.comfortableBraking) - free;
        double result = m_idm.acceleration(state.speed, desired, leader) + eased;

        // The road's end is a wall until the goal has opened. After that the run may simply end there.
        if (!route().goal || state.step < route().goal->steps.first)
            if (const double room = route().path.length() - front;
                room < state.speed * secondsUntilGoal(state) + m_idm.standstillGap)
                result = std::min(result, m_idm.acceleration(state.speed, desired, Leader{room, 0}) + eased);
        return result;
    }

    double secondsUntilGoal(const VehicleState& state) const
    {
        return route().goal ? (route().goal->steps.first - state.step) * task().scenario.dt
                            : std::numeric_limits<double>::infinity();
    }

    /// The initial speed, or a town speed for an ego that starts nearly at rest; inside the goal's speeds.
    double cruiseSpeed() const
    {
        constexpr double nearlyAtRest = 2;
        constexpr double townSpeed = 8;
        const double initial = task().problem.initial.speed;
        const double speed = initial < nearlyAtRest ? townSpeed : initial;
        if (!route().goal || !route().goal->speed)
            return speed;
        const Interval allowed = *route().goal->speed;
        const double margin = std::min(allowed.width() / 4, 0.5);
        return Interval{allowed.low + margin, allowed.high - margin}.clamp(speed);
    }

    /// The cruise speed, unless that would pass the goal before it opens or reach it after it closes.
    double pace(const VehicleState& state, double station) const
    {
        if (!route().goalStations || state.step >= route().goal->steps.last)
            return m_cruiseSpeed;
        const Interval stations = *route().goalStations;
        const double margin = std::min(stations.width() / 2, 5.0);
        const double dt = task().scenario.dt;
        const double toReach = (stations.low + margin - station) / ((route().goal->steps.last - state.step) * dt);
        const double speed = std::max(m_cruiseSpeed, std::min(1.2 * toReach, task().dynamics.vehicle().speeds.high));
        const double untilOpen = secondsUntilGoal(state);
        return untilOpen > 0 ? std::min(speed, (stations.high - margin - station) / untilOpen) : speed;
    }

    Idm m_idm;
    double m_cruiseSpeed;
    BendSpeeds m_bendSpeeds;
    TimeStep m_observedAt = 0;
    std::optional<Leader> m_leader; ///< As observed, with the station of its rear in place of the gap.
};

} // namespace

std::unique_ptr<Planner> createIdmPlanner(const PlanningTask& task)
{
    return std::make_unique<IdmPlanner>(task);
}

std::unique_ptr<Planner> createNaivePlanner(const PlanningTask& task)
{
    return std::make_unique<NaivePlanner>(task);
}

} // namespace egoscope

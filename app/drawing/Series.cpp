#include "app/drawing/Series.h"

#include "checker/ObstacleTable.h"
#include "model/geometry/Overlap.h"
#include "planner/lattice/Limits.h"

#include <unordered_set>

namespace egoscope {
namespace {

using Readings = std::vector<Reading>;

/// The change to the next reading, in a second.
Readings ratesOf(const Readings& readings, double dt)
{
    Readings rates;
    for (std::size_t i = 1; i < readings.size(); ++i)
        rates.push_back({readings[i - 1].step, (readings[i].value - readings[i - 1].value) /
                                                   ((readings[i].step - readings[i - 1].step) * dt)});
    return rates;
}

/// For each step that has a state: the way driven by then, and the speed.
std::pair<Readings, Readings> progressOf(const Replay& replay, const Actor& actor)
{
    Readings stations;
    Readings speeds;
    std::optional<Point> before;
    for (const auto& [step, state] : actor.statesBySteps(replay.scenario().dt)) {
        stations.push_back({step, before ? stations.back().value + distance(*before, state.pose.position) : 0});
        before = state.pose.position;
        if (state.speed)
            speeds.push_back({step, *state.speed});
    }
    return {std::move(stations), std::move(speeds)};
}

Readings steeringOf(const Ego& ego)
{
    Readings angles;
    if (!ego.dynamics.isPointMass())
        for (const VehicleState& state : ego.states)
            if (angles.empty() || state.step > angles.back().step)
                angles.push_back({state.step, state.steeringAngle});
    return angles;
}

/// The actor's outline at stations of its path, which goes on straight beyond its end.
std::vector<std::pair<Rectangle, double>> corridorOf(const Replay& replay, const Actor& actor, const Readings& stations)
{
    constexpr double mostOutlines = 2000;
    const double spacing = std::max(0.5, stations.back().value / mostOutlines);
    std::vector<std::pair<Rectangle, double>> outlines;
    for (const Reading& station : stations)
        if (outlines.empty() || station.value >= outlines.back().second + spacing)
            outlines.emplace_back(actor.footprintAt(replay.timeOf(station.step)), station.value);
    while (outlines.back().second < stations.back().value + stationsBeyondEnd) {
        auto [outline, station] = outlines.back();
        outline.centre = outline.centre + spacing * direction(outline.heading);
        outlines.emplace_back(outline, station + spacing);
    }
    return outlines;
}

std::vector<Blockage> blockagesOf(const Replay& replay, const Actor& actor, const Readings& stations,
                                  const ObstacleTable& obstacles)
{
    const std::vector<std::pair<Rectangle, double>> outlines = corridorOf(replay, actor, stations);
    std::vector<Bounds> bounds;
    Bounds corridor;
    for (const auto& [outline, station] : outlines)
        corridor.add(bounds.emplace_back(boundsOf(outline)));
    const BoundsIndex index(bounds);

    // An obstacle that does not move is worked out once, for all of its steps.
    std::vector<Blockage> blockages;
    std::unordered_set<const Footprint*> done;
    const StepRange driven{stations.front().step, stations.back().step};
    for (const Reading& station : stations) {
        for (const Footprint* footprint : obstacles.near(station.step, corridor)) {
            const StepRange steps{std::max(footprint->steps.first, driven.first),
                                  std::min(footprint->steps.last, driven.last)};
            if (steps.first < steps.last && !done.insert(footprint).second)
                continue;
            std::optional<std::size_t> previous;
            for (const std::size_t i : index.meeting(footprint->bounds)) {
                if (!overlaps(outlines[i].first, footprint->shape))
                    continue;
                if (previous != i - 1)
                    blockages.push_back({steps, {outlines[i].second}});
                blockages.back().stations.high = outlines[i].second;
                previous = i;
            }
        }
    }
    return blockages;
}

Curves curvesOf(const Replay& replay, const Actor& actor, const ObstacleTable& obstacles)
{
    using enum Quantity;
    const double dt = replay.scenario().dt;
    Curves curves;
    std::tie(curves[Station].readings, curves[Speed].readings) = progressOf(replay, actor);
    curves[Acceleration].readings = ratesOf(curves[Speed].readings, dt);
    curves[Jerk].readings = ratesOf(curves[Acceleration].readings, dt);
    for (std::size_t i = 0; i < curves[Jerk].readings.size(); ++i) // It belongs to the state between two accelerations.
        curves[Jerk].readings[i].step = curves[Acceleration].readings[i + 1].step;
    for (const Quantity gap : {Clearance, TimeToCollision})
        curves[gap] = {{}, Interval{0, std::numeric_limits<double>::infinity()}, 10};
    curves.blockages = blockagesOf(replay, actor, curves[Station].readings, obstacles);
    if (!actor.vehicle)
        return curves;

    const Vehicle& vehicle = *actor.vehicle;
    const auto either = [](double limit) { return Interval{-limit, limit}; };
    curves[Speed].limits = vehicle.speeds;
    curves[Acceleration].limits = either(vehicle.maxAcceleration);
    curves[Jerk].limits = lattice::Limits().jerk;
    curves[SteeringAngle] = {actor.ego ? steeringOf(*actor.ego) : Readings(), either(vehicle.maxSteeringAngle)};
    curves[SteeringRate] = {ratesOf(curves[SteeringAngle].readings, dt), either(vehicle.maxSteeringRate)};
    for (const Measure& measure : actor.measures)
        for (const Quantity quantity : {Acceleration, Jerk, Clearance, TimeToCollision})
            if (measure.name == quantityNames[std::size_t(quantity)].key)
                curves[quantity].readings = measure.readings;
    return curves;
}

} // namespace

std::optional<double> Series::at(TimeStep step) const
{
    const auto found = std::ranges::lower_bound(readings, step, {}, &Reading::step);
    return found != readings.end() && found->step == step ? std::optional(found->value) : std::nullopt;
}

std::vector<Curves> curvesOf(const Replay& replay)
{
    if (!replay.hasPlans())
        return {};
    const ObstacleTable obstacles(replay.scenario().obstacles, replay.steps());
    std::vector<Curves> curves;
    for (const Actor& actor : replay.actors())
        curves.push_back(curvesOf(replay, actor, obstacles));
    return curves;
}

Polyline plannedAt(const Replay& replay, const Actor& actor, Quantity quantity, TimeStep step, const Series& driven)
{
    const TraceStates plan = actor.track ? actor.planAt(replay.timeOf(step)) : TraceStates();
    const double dt = replay.scenario().dt;
    std::optional<double> station = driven.at(step);
    Polyline points;
    for (std::size_t i = 0; i < plan.size(); ++i) {
        const TraceState& state = plan[i];
        const TraceState& before = plan[i == 0 ? 0 : i - 1];
        const double way = distance(state.pose.position, before.pose.position);
        if (quantity == Quantity::Speed && state.speed)
            points.push_back({state.time / dt, *state.speed});
        else if (quantity == Quantity::Speed && i > 0)
            points.push_back({before.time / dt, way / (state.time - before.time)});
        if (quantity == Quantity::Acceleration && i + 1 < plan.size())
            points.push_back({state.time / dt, state.speed && plan[i + 1].speed ? (*plan[i + 1].speed - *state.speed) /
                                                                                      (plan[i + 1].time - state.time)
                                                                                : accelerationAfter(plan, i)});
        if (quantity == Quantity::Station && station)
            points.push_back({state.time / dt, *station += way});
    }
    return points;
}

} // namespace egoscope

#include "checker/measures/Encroachment.h"

#include "checker/Sweep.h"
#include "checker/measures/Criticality.h"
#include "model/geometry/Overlap.h"

namespace egoscope {
namespace {

/// An obstacle that covers some of a state's ground at another step.
struct Encroachment {
    const Obstacle* obstacle = nullptr;
    TimeStep stepsLater = 0; ///< Negative when it was there first.
};

TimeStep horizonSteps(double dt)
{
    constexpr double mostSteps = 1000;
    return TimeStep(std::min(std::round(criticalityHorizon / dt), mostSteps));
}

StepRange widened(StepRange steps, TimeStep margin)
{
    return {steps.first - margin, steps.last + margin};
}

/// Traffic that runs the ego's way follows it or leads it, which is a matter for time headway.
bool crosses(const Footprint& footprint, const VehicleState& state)
{
    constexpr double narrowestAngle = std::numbers::pi / 6;
    const std::vector<ObstacleState>& states = footprint.obstacle->states;
    if (!footprint.state && states.empty())
        return true;
    // A pedestrian's recorded heading often says nothing about where it walks.
    constexpr double clearMovement = 0.02; // Metres a step.
    const ObstacleState& own = footprint.state ? *footprint.state : states.back();
    const Point movement = footprint.obstacle->movementOf(own, 1);
    const double heading = norm(movement) > clearMovement ? headingOf(movement) : own.pose.heading;
    return std::abs(wrapAngle(heading - state.heading)) >= narrowestAngle;
}

/// For each state, the encroachment that is nearest in time, if there is one.
std::vector<Encroachment> nearestTo(std::span<const VehicleState> states, const Ego& ego, const ObstacleTable& table,
                                    TimeStep horizon)
{
    std::vector<Bounds> bounds;
    Bounds all;
    for (const VehicleState& state : states)
        all.add(bounds.emplace_back(boundsOf(ego.footprint(state))));
    const BoundsIndex index(bounds);

    std::vector<Encroachment> nearest(states.size(), {nullptr, horizon + 1});
    const StepRange steps = widened({states.front().step, states.back().step}, horizon);
    for (TimeStep step = steps.first; step <= steps.last; ++step) {
        for (const Footprint* footprint : table.near(step, all)) {
            if (footprint->obstacle->isFixed())
                continue;
            for (const std::size_t i : index.meeting(footprint->bounds))
                if (std::abs(step - states[i].step) < std::abs(nearest[i].stepsLater) &&
                    crosses(*footprint, states[i]) && overlaps(ego.footprint(states[i]), footprint->shape))
                    nearest[i] = {footprint->obstacle, step - states[i].step};
        }
    }
    return nearest;
}

/// In steps, with the fraction of a step at which the obstacle meets or leaves the state's outline.
double stepsApart(const Encroachment& encroachment, const Ego& ego, const VehicleState& state)
{
    const TimeStep whole = std::abs(encroachment.stepsLater);
    if (whole == 0)
        return 0;
    VehicleState inside = state;
    inside.step += encroachment.stepsLater;
    VehicleState outside = state;
    outside.step = inside.step - encroachment.stepsLater / whole;
    if (!encroachment.obstacle->stateAt(inside.step) || !encroachment.obstacle->stateAt(outside.step))
        return whole;
    const auto touch = firstTouch(ego, outside, inside, *encroachment.obstacle);
    return touch ? whole - 1 + touch->fraction : whole;
}

} // namespace

StepRange encroachmentSteps(const Ego& ego, double dt)
{
    return widened(stepsOf({&ego, 1}), horizonSteps(dt));
}

// One horizon's worth of states at a time, so that an ego that waits is not compared with all that ever passes it.
std::vector<Reading> encroachmentTimes(const Ego& ego, const ObstacleTable& table, double dt)
{
    const TimeStep horizon = horizonSteps(dt);
    std::vector<Reading> readings;
    for (auto first = ego.states.begin(); first != ego.states.end();) {
        const auto end = std::ranges::upper_bound(ego.states, first->step + 2 * horizon, {}, &VehicleState::step);
        for (const Encroachment& encroachment : nearestTo({first, end}, ego, table, horizon)) {
            const VehicleState& state = *first++;
            if (encroachment.obstacle)
                readings.push_back({state.step, stepsApart(encroachment, ego, state) * dt, encroachment.obstacle->id});
        }
    }
    return readings;
}

} // namespace egoscope

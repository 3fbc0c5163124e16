#include "checker/Sweep.h"
#include "checker/checks/Outcome.h"
#include "checker/findings/Kinds.h"
#include "model/geometry/Overlap.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

/// No obstacle moves faster, in m/s. A longer move between two steps is a jump in the recording.
constexpr double fastestObstacle = 100;

/// Whether it is known how a footprint got there from the step before. An obstacle that has just appeared, has jumped
/// or has flipped its heading swept nothing on the way, and one occupancy says nothing about the way to the next.
bool arrivesSteadily(const Footprint& footprint, TimeStep before, double dt)
{
    if (footprint.steps.contains(before))
        return true;
    const ObstacleState* from = footprint.obstacle->stateAt(before);
    return from && footprint.state &&
           distance(from->pose.position, footprint.state->pose.position) <= fastestObstacle * dt &&
           std::abs(wrapAngle(footprint.state->pose.heading - from->pose.heading)) < std::numbers::pi / 2;
}

bool touchesAtStep(const Ego& ego, TimeStep step, const Obstacle& obstacle)
{
    const Rectangle box = ego.footprint(*ego.stateAt(step));
    return std::ranges::any_of(obstacle.regionAt(step), [&box](const Shape& shape) { return overlaps(box, shape); });
}

/// The obstacles that may have met the ego on the way between two consecutive steps.
std::vector<const Obstacle*> passedBetween(const VehicleState& from, const VehicleState& to, const Vehicle& vehicle,
                                           const ObstacleTable& table, double dt)
{
    const double reach = norm({vehicle.length, vehicle.width}) / 2 + fastestObstacle * dt;
    std::vector<const Obstacle*> obstacles;
    for (const Footprint* footprint :
         table.near(to.step, Bounds::of(std::array{from.position, to.position}).grown(reach)))
        if (arrivesSteadily(*footprint, from.step, dt) &&
            (obstacles.empty() || obstacles.back() != footprint->obstacle))
            obstacles.push_back(footprint->obstacle);
    return obstacles;
}

} // namespace

std::vector<Evidence> findSweptContacts(const Scenario& scenario, const ObstacleTable& table, const Ego& ego)
{
    struct Contact {
        const Obstacle* obstacle;
        StepRange steps;
        Touch touch;
    };
    std::vector<Contact> contacts;
    std::unordered_map<const Obstacle*, std::size_t> latest;
    const std::vector<VehicleState> states = steadied(ego).states;
    for (std::size_t i = 1; i < states.size(); ++i) {
        const VehicleState& from = states[i - 1];
        const VehicleState& to = states[i];
        if (to.step != from.step + 1)
            continue;
        for (const Obstacle* obstacle : passedBetween(from, to, ego.dynamics.vehicle(), table, scenario.dt)) {
            const std::optional<Touch> touch = firstTouch(ego, from, to, *obstacle);
            if (!touch || touchesAtStep(ego, from.step, *obstacle) || touchesAtStep(ego, to.step, *obstacle))
                continue;
            if (const auto known = latest.find(obstacle);
                known != latest.end() && contacts[known->second].steps.last == from.step) {
                contacts[known->second].steps.last = to.step;
            } else {
                latest[obstacle] = contacts.size();
                contacts.push_back({obstacle, {from.step, to.step}, *touch});
            }
        }
    }

    std::vector<Evidence> found;
    for (const auto& [obstacle, steps, touch] : contacts) {
        const double time = (steps.first + touch.fraction) * scenario.dt;
        found.push_back({.text = fmt::format("the ego touches {} between steps {} and {}, at {:.2f} s, though at no "
                                             "whole step",
                                             describe(*obstacle), steps.first, steps.last, time),
                         .steps = steps,
                         .obstacleId = obstacle->id,
                         .place = touch.place,
                         .facts = {{"time", time}}});
    }
    return found;
}

} // namespace egoscope

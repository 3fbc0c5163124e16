#include "app/generate/Casting.h"

#include "app/generate/Network.h"
#include "planner/traffic/Crowd.h"
#include "planner/traffic/RoadUsers.h"

#include <map>

namespace egoscope::generate {
namespace {

bool isPlausible(const Obstacle& vehicle, const LaneletGraph& lanes)
{
    constexpr std::size_t shortest = 10;
    constexpr double fastestSlide = 1.5;
    const traffic::Kind& kind = traffic::kindOf(vehicle.type);
    const std::vector<ObstacleState>& states = vehicle.states;
    for (std::size_t i = 1; i < states.size(); ++i) {
        const ObstacleState& state = states[i];
        const Point velocity = LocalFrame(state.pose).vectorToLocal(vehicle.movementOf(state, stepSeconds));
        const double yawRate = wrapAngle(state.pose.heading - states[i - 1].pose.heading) / stepSeconds;
        if (!Interval{-kind.maxBraking, kind.maxAcceleration}.contains(*state.acceleration) ||
            std::abs(yawRate * *state.speed) > kind.maxLateralAcceleration || velocity.x < -0.3 ||
            std::abs(velocity.y) > std::min(fastestSlide + 0.1 * velocity.x, 0.5 + 0.5 * velocity.x) ||
            (i % 2 == 1 && lanes.at(state.pose.position).empty()))
            return false;
    }
    return states.size() > shortest;
}

/// Both have a state at each step from zero.
bool touch(const Obstacle& first, const traffic::Body& body, const Obstacle& second, const traffic::Body& otherBody)
{
    const double reach = body.radius + otherBody.radius;
    for (std::size_t i = 0; i < std::min(first.states.size(), second.states.size()); ++i) {
        const Point gap = first.states[i].pose.position - second.states[i].pose.position;
        if (dot(gap, gap) < reach * reach &&
            body.at(first.states[i].pose).overlaps(otherBody.at(second.states[i].pose)))
            return true;
    }
    return false;
}

double closestApproach(const Obstacle& vehicle, const Obstacle& ego)
{
    double closest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < std::min(vehicle.states.size(), ego.states.size()); ++i)
        closest = std::min(closest, distance(vehicle.states[i].pose.position, ego.states[i].pose.position));
    return closest;
}

} // namespace

std::vector<Obstacle> cast(std::vector<Obstacle> vehicles, const Obstacle& ego, const LaneletGraph& lanes,
                           std::size_t count, std::span<const VehicleShare> mix)
{
    std::multimap<double, Obstacle*> waiting;
    for (Obstacle& vehicle : vehicles)
        if (isPlausible(vehicle, lanes))
            waiting.emplace(closestApproach(vehicle, ego), &vehicle);

    std::vector<Obstacle> chosen;
    std::vector<traffic::Body> bodies;
    const traffic::Body egoBody(ego);
    const auto tryToAdd = [&](Obstacle& vehicle) {
        const traffic::Body body(vehicle);
        for (std::size_t i = 0; i < chosen.size(); ++i)
            if (touch(vehicle, body, chosen[i], bodies[i]))
                return;
        if (touch(vehicle, body, ego, egoBody))
            return;
        bodies.push_back(body);
        chosen.push_back(std::move(vehicle));
    };
    // No type goes beyond its share until the others have run out.
    for (const bool keepsToShares : {true, false}) {
        for (auto next = waiting.begin(); next != waiting.end() && chosen.size() < count;) {
            Obstacle& vehicle = *next->second;
            const double share = std::ranges::find(mix, vehicle.type, &VehicleShare::type)->share;
            if (keepsToShares &&
                double(std::ranges::count(chosen, vehicle.type, &Obstacle::type)) >= share * double(count)) {
                ++next;
                continue;
            }
            tryToAdd(vehicle);
            next = waiting.erase(next);
        }
    }
    return chosen;
}

} // namespace egoscope::generate

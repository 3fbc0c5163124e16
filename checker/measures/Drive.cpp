#include "checker/measures/Drive.h"

namespace egoscope {
namespace {

// Costs are in metres of offset from a lane's centre, held for one metre of driving.
constexpr double radianCost = 3;
constexpr double laneChangeCost = 5;
constexpr double jumpCost = 20; // To a lane with no link, or to none.
constexpr double noLaneCost = 10;

/// One lane that a state may be on, at the end of the cheapest sequence that leads there.
struct Candidate {
    const Lane* lane = nullptr;
    double cost = 0;
    std::size_t previous = 0;
};

/// The lanes between two that follow each other, if a step of `reach` metres can pass over them.
std::optional<std::vector<const Lane*>> lanesBetween(const Lane* from, const Lane* to, double reach, int mostLanes = 3)
{
    if (!from || !to)
        return std::nullopt;
    if (leadsTo(from, to))
        return std::vector<const Lane*>();
    for (const Lane* next : from->successors) {
        if (mostLanes == 0 || next->centre.length() > reach)
            continue;
        if (auto rest = lanesBetween(next, to, reach, mostLanes - 1)) {
            rest->insert(rest->begin(), next);
            return rest;
        }
    }
    return std::nullopt;
}

/// How long a lane can be that the step into a state passes over. The ego may take a bend on the inside.
double reachInto(const Ego& ego, std::size_t index)
{
    return 1 + (index == 0 ? 0 : distance(ego.states[index - 1].position, ego.states[index].position));
}

double switchingCost(const Lane* from, const Lane* to, double reach)
{
    if (from == to || lanesBetween(from, to, reach))
        return 0;
    return from && std::ranges::count(from->neighbours, to) > 0 ? laneChangeCost : jumpCost;
}

/// Each with its cost for one metre. Being on no lane is always among them, so that a lane which the ego merely
/// brushes in a junction is not worth switching to.
std::vector<Candidate> candidatesAt(const LaneLocator& locator, const VehicleState& state)
{
    constexpr double widestAngle = std::numbers::pi / 3;
    constexpr double roundingError = 1e-6;
    std::vector<Candidate> candidates;
    for (const LanePosition& position : locator.around({state.position, travelHeading(state)}))
        if (position.gap <= roundingError && position.headingError <= widestAngle)
            candidates.push_back({position.lane, std::abs(position.offset) + radianCost * position.headingError});
    candidates.push_back({nullptr, noLaneCost});
    return candidates;
}

/// The lane of each state, by Viterbi's algorithm.
std::vector<const Lane*> matchLanes(const LaneLocator& locator, const Ego& ego)
{
    constexpr double leastWeight = 0.01; // Lets a run that never moves find its lane.
    std::vector<std::vector<Candidate>> layers;
    for (std::size_t i = 0; i < ego.states.size(); ++i) {
        std::vector<Candidate> layer = candidatesAt(locator, ego.states[i]);
        const double moved = i == 0 ? 0 : distance(ego.states[i - 1].position, ego.states[i].position);
        for (Candidate& candidate : layer) {
            double cheapest = i == 0 ? 0 : std::numeric_limits<double>::infinity();
            for (std::size_t k = 0; i > 0 && k < layers.back().size(); ++k) {
                const Candidate& before = layers.back()[k];
                if (const double cost = before.cost + switchingCost(before.lane, candidate.lane, reachInto(ego, i));
                    cost < cheapest) {
                    cheapest = cost;
                    candidate.previous = k;
                }
            }
            candidate.cost = cheapest + candidate.cost * std::max(moved, leastWeight);
        }
        layers.push_back(std::move(layer));
    }

    std::vector<const Lane*> lanes(layers.size());
    const Candidate* chosen = nullptr;
    for (std::size_t i = layers.size(); i-- > 0;) {
        chosen = chosen ? &layers[i][chosen->previous] : &*std::ranges::min_element(layers[i], {}, &Candidate::cost);
        lanes[i] = chosen->lane;
    }
    return lanes;
}

} // namespace

Ego steadied(const Ego& ego)
{
    Ego steady = ego;
    std::vector<VehicleState>& states = steady.states;
    states.erase(std::ranges::unique(states, {}, &VehicleState::step).begin(), states.end());
    if (!ego.dynamics.isPointMass())
        return steady;

    std::optional<double> heading;
    if (ego.problem)
        heading = ego.problem->initial.pose.heading;
    for (VehicleState& state : states) {
        if (state.speed < standstillSpeed && heading) {
            state.slipAngle = wrapAngle(state.heading - *heading); // Keeps the velocity as it is.
            state.heading = *heading;
        } else if (heading && std::cos(state.heading - *heading) < 0) { // It reverses, and does not spin round.
            state.heading = wrapAngle(state.heading + std::numbers::pi);
            state.speed = -state.speed;
        }
        heading = state.heading;
    }
    return steady;
}

double travelHeading(const VehicleState& state)
{
    return std::abs(state.travelSpeed()) < standstillSpeed ? state.heading : headingOf(state.velocity());
}

std::vector<LaneVisit> visitsOf(const LaneLocator& locator, const Ego& ego)
{
    const std::vector<const Lane*> lanes = matchLanes(locator, ego);
    std::vector<LaneVisit> visits;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (i > 0 && lanes[i] == lanes[i - 1]) {
            visits.back().end = i + 1;
            continue;
        }
        if (const auto passed = lanesBetween(i > 0 ? lanes[i - 1] : nullptr, lanes[i], reachInto(ego, i)))
            for (const Lane* lane : *passed)
                visits.push_back({lane, i, i});
        visits.push_back({lanes[i], i, i + 1});
    }
    return visits;
}

} // namespace egoscope

#include "checker/findings/Kinds.h"
#include "model/road/Signals.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

/// The moment at which the middle of the ego's front passes a stop line.
struct Crossing {
    StepRange steps; ///< The whole steps on either side.
    Point place;
    double speed = 0;
};

/// The visit's states, and those within a few car lengths of it: the front is ahead of the centre that visits lanes.
std::span<const VehicleState> statesAround(const Ego& ego, const LaneVisit& visit)
{
    constexpr double margin = 10;
    const std::vector<VehicleState>& states = ego.states;
    std::size_t first = visit.begin;
    while (first > 0 && distance(states[first].position, states[visit.begin].position) < margin)
        --first;
    std::size_t last = visit.end - 1;
    while (last + 1 < states.size() && distance(states[last].position, states[visit.end - 1].position) < margin)
        ++last;
    return std::span(states).subspan(first, last + 1 - first);
}

std::optional<Crossing> crossingOf(const Ego& ego, const LaneVisit& visit)
{
    constexpr double rounding = 0.05; // An ego that stops on the line has not passed it.
    const Segment line = stopLineOf(*visit.lane->lanelet);
    const Point middle = between(line.from, line.to, 0.5);
    const Point along = direction(visit.lane->centre.headingAt(visit.lane->centre.project(middle).station));
    const Point normal = leftOf(line.to - line.from);
    const LocalFrame frame({middle, headingOf(dot(normal, along) < 0 ? -1 * normal : normal)});

    const Vehicle& vehicle = ego.dynamics.vehicle();
    const auto frontOf = [&](const VehicleState& state) {
        return frame.toLocal(state.position + vehicle.length / 2 * direction(state.heading));
    };
    const std::span<const VehicleState> states = statesAround(ego, visit);
    for (std::size_t i = 1; i < states.size(); ++i) {
        const Point from = frontOf(states[i - 1]);
        const Point to = frontOf(states[i]);
        if (from.x > rounding || to.x <= rounding)
            continue;
        const double fraction = (rounding - from.x) / (to.x - from.x);
        const Point place = between(from, to, fraction);
        if (std::abs(place.y) > (norm(normal) + vehicle.width) / 2)
            continue;
        const TimeStep before = states[i - 1].step + TimeStep(fraction * (states[i].step - states[i - 1].step));
        return Crossing{{before, before + 1},
                        frame.toWorld({0, place.y}),
                        std::lerp(states[i - 1].travelSpeed(), states[i].travelSpeed(), fraction)};
    }
    return std::nullopt;
}

/// The turns that the ego may be taking out of the first visit's lane: several when the run ends before they part.
std::vector<Turn> turnsAfter(std::span<const LaneVisit> visits, const Ego& ego, const Signals& signals)
{
    const Lane* lane = visits.front().lane;
    const bool goesOn = visits.size() > 1 && leadsTo(lane, visits[1].lane);
    std::vector<Turn> turns;
    for (const Lane* next : lane->successors)
        if (!goesOn || next == visits[1].lane || next->polygon.encloses(ego.states[visits[1].end - 1].position))
            turns.push_back(signals.turnOf(*next));
    return turns.empty() ? std::vector{Turn::Left, Turn::Straight, Turn::Right} : turns;
}

} // namespace

std::vector<Evidence> findRedLights(const Scenario& scenario, const Ego& ego, std::span<const LaneVisit> visits)
{
    const Signals signals(scenario);
    std::vector<Evidence> found;
    for (std::size_t i = 0; i < visits.size(); ++i) {
        if (!visits[i].lane || signals.lightsOf(*visits[i].lane->lanelet).empty())
            continue;
        const Lanelet& lanelet = *visits[i].lane->lanelet;
        const std::optional<Crossing> crossing = crossingOf(ego, visits[i]);
        // An ego that changes lanes at the line crosses it in both.
        if (!crossing || (!found.empty() && found.back().steps->meets(crossing->steps)))
            continue;
        const std::vector<Turn> turns = turnsAfter(visits.subspan(i), ego, signals);
        if (!std::ranges::all_of(turns, [&](Turn turn) {
                return signals.forbidding(lanelet, turn, crossing->steps.first) &&
                       signals.forbidding(lanelet, turn, crossing->steps.last);
            }))
            continue;
        const Id light = signals.forbidding(lanelet, turns.front(), crossing->steps.first)->id;
        found.push_back(
            {.text = fmt::format("the ego runs red light {} on lanelet {} between steps {} and {}, at "
                                 "{:.1f} m/s",
                                 light, lanelet.id, crossing->steps.first, crossing->steps.last, crossing->speed),
             .steps = crossing->steps,
             .place = crossing->place,
             .facts = {{"trafficLightId", light}, {"laneletId", lanelet.id}, {"speed", crossing->speed}}});
    }
    return found;
}

} // namespace egoscope

#include "checker/checks/Outcome.h"
#include "checker/findings/Kinds.h"
#include "checker/findings/Stretch.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

/// The one-way lane that a state's centre moves against, or null. Any other lane close by excuses it: the ego is then
/// on a line, or inside a junction.
const Lane* opposedLane(const LaneLocator& locator, const VehicleState& state)
{
    constexpr double narrowestAngle = 3 * std::numbers::pi / 4;
    const std::vector<LanePosition> lanes = locator.around({state.position, travelHeading(state)});
    if (lanes.empty() || std::ranges::min(lanes, {}, &LanePosition::headingError).headingError < narrowestAngle)
        return nullptr;
    return std::ranges::min(lanes, {}, &LanePosition::gap).lane;
}

} // namespace

std::vector<Evidence> findSpeeding(const Ego& ego, std::span<const LaneVisit> visits)
{
    constexpr double rounding = 0.05; // Of a speed to one decimal, as in 13.9 m/s for 50 km/h.
    constexpr double kilometresPerHour = 3.6;

    std::vector<const Lanelet*> limited(ego.states.size());
    for (const LaneVisit& visit : visits)
        if (visit.lane && visit.lane->lanelet->speedLimit.value_or(0) > 0)
            std::ranges::fill(std::span(limited).subspan(visit.begin, visit.end - visit.begin), visit.lane->lanelet);
    const auto speedAt = [&ego](std::size_t i) { return std::abs(ego.states[i].travelSpeed()); };
    const auto excess = [&](std::size_t i) { return limited[i] ? speedAt(i) - *limited[i]->speedLimit - rounding : 0; };

    std::vector<Evidence> found;
    for (const Stretch& stretch : stretchesOf(ego, excess)) {
        const Lanelet& lanelet = *limited[stretch.worst];
        const double speed = speedAt(stretch.worst);
        const double limit = *lanelet.speedLimit;
        Evidence& evidence = found.emplace_back(stretch.evidence(ego));
        evidence.text =
            fmt::format("the ego reaches {:.2f} m/s at {}, where lanelet {} allows {:.2f} m/s ({:.0f} km/h){}", speed,
                        describe(*evidence.steps), lanelet.id, limit, limit * kilometresPerHour,
                        stretch.first == 0 ? "; the run starts too fast" : "");
        evidence.facts = {{"speed", speed}, {"limit", limit}, {"laneletId", lanelet.id}};
    }
    return found;
}

std::vector<Evidence> findWrongWay(const LaneLocator& locator, const Ego& ego)
{
    constexpr double shortestDistance = 10; // Less is a manoeuvre, or a corner cut.
    std::vector<const Lane*> opposed(ego.states.size());
    std::ranges::transform(ego.states, opposed.begin(),
                           [&locator](const VehicleState& state) { return opposedLane(locator, state); });

    std::vector<Evidence> found;
    for (const Stretch& stretch : stretchesOf(ego, [&opposed](std::size_t i) { return opposed[i] ? 1 : 0; })) {
        double driven = 0;
        for (std::size_t i = stretch.first; i < stretch.last; ++i) {
            // Where the positions contradict the recorded velocity, it is not the direction of travel that is wrong.
            const Point move = ego.states[i + 1].position - ego.states[i].position;
            if (dot(move, direction(travelHeading(ego.states[i]))) > 0)
                driven += norm(move);
        }
        if (driven < shortestDistance)
            continue;
        const Id lanelet = opposed[stretch.first]->lanelet->id;
        Evidence& evidence = found.emplace_back(stretch.evidence(ego));
        evidence.text = fmt::format("the ego {} {} against the direction of lanelet {} at {}",
                                    ego.states[stretch.first].speed < 0 ? "reverses" : "drives", describeLength(driven),
                                    lanelet, describe(*evidence.steps));
        evidence.facts = {{"distance", driven}, {"laneletId", lanelet}};
    }
    return found;
}

} // namespace egoscope

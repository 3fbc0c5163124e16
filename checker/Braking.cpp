#include "checker/Braking.h"

#include "model/geometry/Overlap.h"

namespace egoscope {
namespace {

Course courseOf(const Ego& ego)
{
    std::vector<Pose> poses(ego.states.size());
    std::ranges::transform(ego.states, poses.begin(), &VehicleState::pose);
    const VehicleState& last = ego.states.back();
    return {poses, last.heading + (last.speed < 0 ? std::numbers::pi : 0)};
}

} // namespace

Braking::Braking(const Ego& ego, double dt) : m_ego(ego), m_dt(dt)
{
    if (!ego.states.empty())
        m_course = courseOf(ego);
}

Pose Braking::poseAfter(std::size_t start, TimeStep step) const
{
    const VehicleState& state = m_ego.states[start];
    const Pace pace{std::abs(state.travelSpeed()), m_ego.dynamics.vehicle().maxAcceleration};
    return m_course->at(m_course->stationOf(start) + pace.distanceAt((step - state.step) * m_dt)).pose;
}

const VehicleState* Braking::lastChance(const Obstacle& obstacle, const VehicleState& contact) const
{
    const std::vector<VehicleState>& states = m_ego.states;
    const std::size_t hit = &contact - states.data();
    const auto reach = std::size_t(horizon / m_dt) + 1;
    const std::size_t earliest = hit - std::min(hit, reach);
    const std::size_t count = std::min(states.size(), hit + reach + 1) - earliest;

    std::vector<std::optional<Region>> regions(count);
    const auto touches = [&](std::size_t start, std::size_t index) {
        std::optional<Region>& region = regions[index - earliest];
        if (!region)
            region = obstacle.regionAt(states[index].step);
        return std::ranges::any_of(*region, [&](const Shape& shape) {
            return overlaps(m_ego.dynamics.vehicle().footprint(poseAfter(start, states[index].step)), shape);
        });
    };

    std::size_t suspect = hit; // Where braking a step later still touched, this attempt most likely does too.
    for (std::size_t start = hit; start-- > earliest;) {
        if (touches(start, suspect))
            continue;
        std::size_t index = start + 1;
        while (index < earliest + count && !touches(start, index))
            ++index;
        if (index == earliest + count)
            return &states[start];
        suspect = index;
    }
    return nullptr;
}

} // namespace egoscope

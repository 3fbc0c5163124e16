#include "checker/Braking.h"

#include "checker/Sweep.h"
#include "model/geometry/Overlap.h"

namespace egoscope {

Braking::Braking(const Ego& ego, double dt) : m_ego(ego), m_dt(dt), m_stations(ego.states.size())
{
    for (std::size_t i = 1; i < m_stations.size(); ++i)
        m_stations[i] = m_stations[i - 1] + distance(ego.states[i - 1].position, ego.states[i].position);
}

Pose Braking::poseAfter(std::size_t start, TimeStep step) const
{
    const double speed = std::abs(m_ego.states[start].travelSpeed());
    const double deceleration = m_ego.dynamics.vehicle().maxAcceleration;
    const double time = std::min((step - m_ego.states[start].step) * m_dt, speed / deceleration);
    const double station = m_stations[start] + time * (speed - deceleration * time / 2);

    const std::size_t next = std::ranges::upper_bound(m_stations, station) - m_stations.begin();
    if (next == m_stations.size()) { // Beyond the run's end the path goes straight on.
        const VehicleState& last = m_ego.states.back();
        return {last.position + std::copysign(station - m_stations.back(), last.speed) * direction(last.heading),
                last.heading};
    }
    return between(m_ego.states[next - 1].pose(), m_ego.states[next].pose(),
                   (station - m_stations[next - 1]) / (m_stations[next] - m_stations[next - 1]));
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

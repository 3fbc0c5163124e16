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

Region continuedRegion(const Obstacle& obstacle, TimeStep step, double dt)
{
    if (step <= obstacle.lifetime().last || !obstacle.occupancies.empty())
        return obstacle.regionAt(std::min(step, obstacle.lifetime().last));
    const ObstacleState& last = obstacle.states.back();
    Region region = obstacle.footprint(last);
    for (Shape& shape : region)
        shape = placed(shape, {(step - last.step) * dt * obstacle.velocityOf(last, dt)});
    return region;
}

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
    const auto reach = TimeStep(horizon / m_dt) + 1;
    const auto stepsToStop =
        TimeStep(std::min(horizon, std::abs(contact.travelSpeed()) / m_ego.dynamics.vehicle().maxAcceleration) / m_dt) +
        1;
    const StepRange steps{contact.step - reach, std::min(contact.step + reach, std::max(contact.step + stepsToStop,
                                                                                        obstacle.lifetime().last))};

    std::unordered_map<TimeStep, Region> regions;
    const auto touches = [&](std::size_t start, TimeStep step) {
        const auto [known, isNew] = regions.try_emplace(step);
        if (isNew)
            known->second = continuedRegion(obstacle, step, m_dt);
        return std::ranges::any_of(known->second, [&](const Shape& shape) {
            return overlaps(m_ego.dynamics.vehicle().footprint(poseAfter(start, step)), shape);
        });
    };

    TimeStep suspect = contact.step; // Where braking a step later still touched, this attempt most likely does too.
    for (std::size_t start = &contact - m_ego.states.data(); start-- > 0;) {
        if (!steps.contains(m_ego.states[start].step))
            break;
        if (touches(start, suspect))
            continue;
        TimeStep step = m_ego.states[start].step + 1;
        while (step <= steps.last && !touches(start, step))
            ++step;
        if (step > steps.last)
            return &m_ego.states[start];
        suspect = step;
    }
    return nullptr;
}

} // namespace egoscope

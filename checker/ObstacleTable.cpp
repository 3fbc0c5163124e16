#include "checker/ObstacleTable.h"

#include "model/geometry/Overlap.h"

namespace egoscope {

ObstacleTable::ObstacleTable(std::span<const Obstacle> obstacles, StepRange steps)
{
    for (const Obstacle& obstacle : obstacles) {
        if (!obstacle.isSolid())
            continue;
        for (const ObstacleState& state : obstacle.states)
            if (const StepRange held = obstacle.isFixed() ? obstacle.lifetime() : StepRange{state.step, state.step};
                held.meets(steps))
                add(obstacle, &state, held, obstacle.footprint(state));
        for (const Occupancy& occupancy : obstacle.occupancies)
            if (occupancy.steps.meets(steps))
                add(obstacle, nullptr, occupancy.steps, occupancy.region);
    }

    std::vector<Bounds> bounds(m_lasting.size());
    std::ranges::transform(m_lasting, bounds.begin(), &Footprint::bounds);
    m_lastingIndex = BoundsIndex(bounds);
}

void ObstacleTable::add(const Obstacle& obstacle, const ObstacleState* state, StepRange steps, Region region)
{
    std::vector<Footprint>& list = steps.first == steps.last ? m_byStep[steps.first] : m_lasting;
    for (Shape& shape : region) {
        const Bounds bounds = boundsOf(shape);
        list.push_back({&obstacle, state, steps, std::move(shape), bounds});
    }
}

std::vector<const Footprint*> ObstacleTable::near(TimeStep step, const Bounds& window) const
{
    std::vector<const Footprint*> found;
    if (const auto now = m_byStep.find(step); now != m_byStep.end())
        for (const Footprint& footprint : now->second)
            if (footprint.bounds.meets(window))
                found.push_back(&footprint);
    for (const std::size_t index : m_lastingIndex.meeting(window))
        if (m_lasting[index].steps.contains(step))
            found.push_back(&m_lasting[index]);
    std::ranges::stable_sort(found, {}, &Footprint::obstacle);
    return found;
}

std::vector<const Footprint*> ObstacleTable::touching(TimeStep step, const Rectangle& box) const
{
    constexpr double roundingError = 1e-6;
    std::vector<const Footprint*> found = near(step, boundsOf(box).grown(roundingError));
    std::erase_if(found, [&box](const Footprint* footprint) { return !overlaps(box, footprint->shape); });
    return found;
}

} // namespace egoscope

#include "model/road/LaneletGraph.h"

namespace egoscope {

double Lane::headingError(Pose pose) const
{
    return std::abs(wrapAngle(pose.heading - centre.headingAt(centre.project(pose.position).station)));
}

bool leadsTo(const Lane* lane, const Lane* next)
{
    return lane && std::ranges::count(lane->successors, next) > 0;
}

bool changesTo(const Lane* lane, const Lane* next)
{
    return std::ranges::count(lane->neighbours, next) > 0 && !leadsTo(lane, next);
}

LaneletGraph::LaneletGraph(const Scenario& scenario) : m_lanelets(scenario.lanelets), m_byId(scenario.lanelets)
{
    std::vector<Bounds> bounds;
    m_lanes.reserve(m_lanelets.size());
    for (const Lanelet& lanelet : m_lanelets) {
        m_lanes.push_back({&lanelet, Path(lanelet.centreLine()), lanelet.polygon()});
        bounds.push_back(m_lanes.back().polygon.bounds());
    }
    m_index = BoundsIndex(bounds);

    for (Lane& lane : m_lanes) {
        for (const Id id : lane.lanelet->successors)
            if (const Lane* successor = find(id))
                lane.successors.push_back(successor);
        for (const auto& neighbour : {lane.lanelet->left.neighbour, lane.lanelet->right.neighbour})
            if (neighbour && neighbour->sameDirection && find(neighbour->lanelet))
                lane.neighbours.push_back(find(neighbour->lanelet));
    }
}

const Lane* LaneletGraph::find(Id lanelet) const
{
    const Lanelet* found = m_byId[lanelet];
    return found ? &m_lanes[found - m_lanelets.data()] : nullptr;
}

std::vector<const Lane*> LaneletGraph::near(const Bounds& window) const
{
    std::vector<const Lane*> lanes;
    for (const std::size_t index : m_index.meeting(window))
        lanes.push_back(&m_lanes[index]);
    return lanes;
}

std::vector<const Lane*> LaneletGraph::at(Point point) const
{
    constexpr double roundingError = 1e-9;
    std::vector<const Lane*> lanes = near(Bounds::around(point).grown(roundingError));
    std::erase_if(lanes, [point](const Lane* lane) {
        return distance(lane->polygon.nearestPoint(point), point) > roundingError;
    });
    return lanes;
}

} // namespace egoscope

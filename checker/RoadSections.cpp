#include "checker/RoadSections.h"

#include <unordered_set>

namespace egoscope {
namespace {

/// A lanelet as seen along its section's direction.
struct Member {
    const Lanelet* lanelet;
    bool isReversed;

    const LaneletBound& bound(bool onLeft) const { return onLeft != isReversed ? lanelet->left : lanelet->right; }
    Point start(bool onLeft) const { return isReversed ? bound(onLeft).points.back() : bound(onLeft).points.front(); }
    Point end(bool onLeft) const { return isReversed ? bound(onLeft).points.front() : bound(onLeft).points.back(); }
};

/// The section around a lanelet, from right to left. A link to nothing, or back into the section, ends it.
std::vector<Member> membersAround(const Lanelet& lanelet, const IdLookup<Lanelet>& lanelets)
{
    std::vector<Member> members{{&lanelet, false}};
    std::unordered_set<const Lanelet*> seen{&lanelet};
    for (const bool toLeft : {false, true}) {
        std::ranges::reverse(members);
        while (const std::optional<Neighbour>& link = members.back().bound(toLeft).neighbour) {
            const Lanelet* next = lanelets[link->lanelet];
            if (!next || !seen.insert(next).second)
                break;
            members.push_back({next, members.back().isReversed == link->sameDirection});
        }
    }
    return members;
}

Polygon outlineAround(const std::vector<Member>& members)
{
    Polyline ring;
    const auto appendInnerPoints = [&ring](const Polyline& points, bool backward) {
        if (backward)
            ring.insert(ring.end(), points.rbegin() + 1, points.rend() - 1);
        else
            ring.insert(ring.end(), points.begin() + 1, points.end() - 1);
    };

    ring.push_back(members.front().start(false));
    for (const Member& member : members)
        ring.push_back(member.start(true));
    appendInnerPoints(members.back().bound(true).points, members.back().isReversed);
    for (std::size_t i = members.size(); i-- > 0;)
        ring.push_back(members[i].end(true));
    ring.push_back(members.front().end(false));
    appendInnerPoints(members.front().bound(false).points, !members.front().isReversed);
    return {ring};
}

} // namespace

RoadSections::RoadSections(const Scenario& scenario)
{
    const IdLookup lanelets(scenario.lanelets);
    std::vector<bool> isPlaced(scenario.lanelets.size());
    std::vector<Bounds> bounds;
    // Last to first, like the official checker: the start decides whose end points the outline takes.
    for (std::size_t i = scenario.lanelets.size(); i-- > 0;) {
        const Lanelet& lanelet = scenario.lanelets[i];
        const auto isLinkedBack = [&](const std::optional<Neighbour>& link) {
            const Lanelet* other = link ? lanelets[link->lanelet] : nullptr;
            return !other || other->isBeside(lanelet.id);
        };
        if (isPlaced[i] && isLinkedBack(lanelet.left.neighbour) && isLinkedBack(lanelet.right.neighbour))
            continue;
        const std::vector<Member> members = membersAround(lanelet, lanelets);
        for (const Member& member : members)
            isPlaced[member.lanelet - scenario.lanelets.data()] = true;
        m_outlines.push_back(outlineAround(members));
        bounds.push_back(Bounds::of(m_outlines.back().vertices));
    }
    m_index = BoundsIndex(bounds);
}

std::optional<Point> RoadSections::nearestRoad(Point point) const
{
    const auto nearest =
        m_index.nearest(point, [&](std::size_t i) { return distance(nearestPoint(m_outlines[i], point), point); });
    return nearest ? std::optional(nearestPoint(m_outlines[*nearest], point)) : std::nullopt;
}

} // namespace egoscope

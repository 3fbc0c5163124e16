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
    return Polygon(std::move(ring));
}

bool hasOneSidedLink(const Lanelet& lanelet, const IdLookup<Lanelet>& lanelets)
{
    return std::ranges::any_of(std::array{&lanelet.left, &lanelet.right}, [&](const LaneletBound* side) {
        const Lanelet* other = side->neighbour ? lanelets[side->neighbour->lanelet] : nullptr;
        return other && !lanelet.isNamedBack(*side, *other);
    });
}

} // namespace

RoadSections::RoadSections(const Scenario& scenario)
{
    const IdLookup lanelets(scenario.lanelets);
    std::vector<bool> isPlaced(scenario.lanelets.size());
    // Last to first, like the official checker: the start decides whose end points the outline takes.
    for (std::size_t i = scenario.lanelets.size(); i-- > 0;) {
        const Lanelet& lanelet = scenario.lanelets[i];
        if (isPlaced[i] && !hasOneSidedLink(lanelet, lanelets))
            continue;
        const std::vector<Member> members = membersAround(lanelet, lanelets);
        for (const Member& member : members)
            isPlaced[member.lanelet - scenario.lanelets.data()] = true;
        m_outlines.push_back(outlineAround(members));
        // Links that contradict each other can fold the outline over, and lanelets are road all the same.
        if (std::ranges::any_of(members,
                                [&](const Member& member) { return hasOneSidedLink(*member.lanelet, lanelets); }))
            for (const Member& member : members)
                m_outlines.push_back(member.lanelet->polygon());
    }

    std::vector<Bounds> bounds(m_outlines.size());
    std::ranges::transform(m_outlines, bounds.begin(), [](const Polygon& outline) { return outline.bounds(); });
    m_index = BoundsIndex(bounds);
}

std::optional<Point> RoadSections::nearestRoad(Point point) const
{
    const auto nearest =
        m_index.nearest(point, [&](std::size_t i) { return distance(m_outlines[i].nearestPoint(point), point); });
    return nearest ? std::optional(m_outlines[*nearest].nearestPoint(point)) : std::nullopt;
}

} // namespace egoscope

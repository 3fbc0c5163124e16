#include "model/geometry/BoundsIndex.h"

namespace egoscope {

BoundsIndex::BoundsIndex(std::span<const Bounds> items)
{
    std::vector<Node> leaves;
    leaves.reserve(items.size());
    for (std::size_t item = 0; item < items.size(); ++item)
        if (!items[item].isEmpty())
            leaves.push_back({.bounds = items[item], .item = item});
    m_nodes.reserve(2 * leaves.size());
    if (!leaves.empty())
        build(leaves);
}

void BoundsIndex::build(std::span<Node> leaves)
{
    const std::size_t node = m_nodes.size();
    m_nodes.push_back(leaves.front());
    if (leaves.size() > 1) {
        for (const Node& leaf : leaves)
            m_nodes[node].bounds.add(leaf.bounds);
        const Point size = m_nodes[node].bounds.size();
        const auto axis = size.x > size.y ? &Point::x : &Point::y;
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(leaves, std::next(leaves.begin(), std::ptrdiff_t(half)), {},
                                 [axis](const Node& leaf) { return leaf.bounds.low.*axis + leaf.bounds.high.*axis; });
        build(leaves.first(half));
        build(leaves.subspan(half));
    }
    m_nodes[node].next = m_nodes.size();
}

std::vector<std::size_t> BoundsIndex::meeting(const Bounds& window) const
{
    std::vector<std::size_t> items;
    for (std::size_t node = 0; node < m_nodes.size();) {
        const bool meets = m_nodes[node].bounds.meets(window);
        if (meets && isLeaf(node))
            items.push_back(m_nodes[node].item);
        node = meets ? node + 1 : m_nodes[node].next;
    }
    std::ranges::sort(items);
    return items;
}

std::optional<std::size_t> BoundsIndex::nearest(Point point, const std::function<double(std::size_t)>& distanceTo) const
{
    std::optional<std::size_t> best;
    double bestDistance = std::numeric_limits<double>::infinity();
    std::vector<std::size_t> pending(m_nodes.empty() ? 0 : 1, 0);
    while (!pending.empty()) {
        const std::size_t node = pending.back();
        pending.pop_back();
        if (m_nodes[node].bounds.distanceTo(point) >= bestDistance)
            continue;
        if (!isLeaf(node)) {
            std::size_t closer = node + 1;
            std::size_t further = m_nodes[closer].next;
            if (m_nodes[further].bounds.distanceTo(point) < m_nodes[closer].bounds.distanceTo(point))
                std::swap(closer, further);
            pending.push_back(further);
            pending.push_back(closer);
        } else if (const double itemDistance = distanceTo(m_nodes[node].item); itemDistance < bestDistance) {
            best = m_nodes[node].item;
            bestDistance = itemDistance;
        }
    }
    return best;
}

} // namespace egoscope

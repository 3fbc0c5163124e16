#pragma once

#include "model/geometry/Bounds.h"

#include <functional>
#include <optional>
#include <vector>

namespace egoscope {

/// A fixed tree over boxes. Items are named by their position in the list that it was built from.
class BoundsIndex {
public:
    BoundsIndex() = default;
    explicit BoundsIndex(std::span<const Bounds> items);

    /// The items that meet `window`, ascending.
    [[nodiscard]] std::vector<std::size_t> meeting(const Bounds& window) const;

    /// The item with the least `distanceTo`, which must not be less than the distance from `point` to the item's box,
    /// unless another item has already given that value.
    [[nodiscard]] std::optional<std::size_t> nearest(Point point,
                                                     const std::function<double(std::size_t)>& distanceTo) const;

private:
    /// Nodes are stored depth first: an inner node's first child follows it, and `next` skips the whole subtree.
    struct Node {
        Bounds bounds;
        std::size_t next = 0;
        std::size_t item = 0;
    };

    void build(std::span<Node> leaves);
    [[nodiscard]] bool isLeaf(std::size_t node) const { return m_nodes[node].next == node + 1; }

    std::vector<Node> m_nodes;
};

} // namespace egoscope

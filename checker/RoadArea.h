#pragma once

#include "checker/RoadSections.h"
#include "model/geometry/Segment.h"

namespace egoscope {

/// The road as one area: the union of its sections, grown by 2 µm so that rounding leaves no cracks between them.
/// Holes and the open ends of the map are off the road.
class RoadArea {
public:
    /// Unites only the sections that reach into `windows`. Ask about boxes inside those alone.
    RoadArea(const RoadSections& sections, std::span<const Bounds> windows);

    /// Whether all of the box is on the road.
    [[nodiscard]] bool covers(const Rectangle& box) const;

    /// The parts of the road's edge inside the box. The road lies to the right of each.
    [[nodiscard]] std::vector<Segment> edgesIn(const Rectangle& box) const;

private:
    std::vector<Segment> m_edges;
    BoundsIndex m_index;
};

} // namespace egoscope

#pragma once

#include "model/geometry/BoundsIndex.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// The lanelets of a map, grouped by left and right adjacency. A section's outline runs along its two outermost
/// bounds and across the end points of its members, so gaps between neighbours are road.
class RoadSections {
public:
    explicit RoadSections(const Scenario& scenario);

    [[nodiscard]] const std::vector<Polygon>& outlines() const { return m_outlines; }

    /// Indices of the outlines whose bounding boxes meet `window`.
    [[nodiscard]] std::vector<std::size_t> near(const Bounds& window) const { return m_index.meeting(window); }

    /// `point` itself when it is on the road, else the closest point that is. None when the map is empty.
    [[nodiscard]] std::optional<Point> nearestRoad(Point point) const;

private:
    std::vector<Polygon> m_outlines;
    BoundsIndex m_index;
};

} // namespace egoscope

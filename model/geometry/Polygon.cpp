#include "model/geometry/Polygon.h"

#include <array>

namespace egoscope {

Polygon::Polygon(Polyline vertices) : m_vertices(std::move(vertices)), m_bounds(Bounds::of(m_vertices))
{
    if (m_vertices.size() <= 8 * edgesPerRun)
        return;
    std::vector<Bounds> runs((m_vertices.size() - 1) / edgesPerRun + 1);
    for (std::size_t i = 0; i < m_vertices.size(); ++i) {
        const Segment edge = edgeOf(m_vertices, i);
        runs[i / edgesPerRun].add(Bounds::of(std::array{edge.from, edge.to}));
    }
    m_runs = std::make_shared<const BoundsIndex>(runs);
}

bool Polygon::encloses(Point point) const
{
    bool inside = false;
    if (m_bounds.meets(Bounds::around(point)))
        visitEdgesNear({point, {m_bounds.high.x, point.y}},
                       [&](const Segment& edge) { inside ^= edge.crossesRayFrom(point); });
    return inside;
}

Point Polygon::nearestPoint(Point point) const
{
    if (encloses(point))
        return point;
    Point best = m_vertices.front();
    auto consider = [&](const Segment& edge) {
        if (const Point onEdge = edge.nearest(point);
            dot(onEdge - point, onEdge - point) < dot(best - point, best - point))
            best = onEdge;
    };
    if (m_runs) {
        std::ignore = m_runs->nearest(point, [&](std::size_t run) {
            visitEdges(run * edgesPerRun, edgesPerRun, consider);
            return distance(best, point);
        });
    } else {
        visitEdges(0, m_vertices.size(), consider);
    }
    return best;
}

} // namespace egoscope

#pragma once

#include "model/geometry/BoundsIndex.h"
#include "model/geometry/Segment.h"

#include <memory>

namespace egoscope {

/// A ring in either direction, convex or not. The last vertex joins the first. A large one indexes its edges, so that
/// a question about one place does not take longer on a road of many kilometres.
class Polygon {
public:
    /// Needs one vertex or more.
    explicit Polygon(Polyline vertices);

    [[nodiscard]] const Polyline& vertices() const { return m_vertices; }
    [[nodiscard]] const Bounds& bounds() const { return m_bounds; }

    /// Whether the ring winds an odd number of times around `point`. A point on the edge may fall either way.
    [[nodiscard]] bool encloses(Point point) const;

    /// `point` itself when it is inside, else the closest point of the edge.
    [[nodiscard]] Point nearestPoint(Point point) const;

    /// Calls `visit` with each edge that meets `window`, and perhaps with others.
    template <typename Visitor>
    void visitEdgesNear(const Bounds& window, Visitor visit) const
    {
        if (!m_runs)
            visitEdges(0, m_vertices.size(), visit);
        else
            for (const std::size_t run : m_runs->meeting(window))
                visitEdges(run * edgesPerRun, edgesPerRun, visit);
    }

    bool operator==(const Polygon& other) const { return m_vertices == other.m_vertices; }

private:
    static constexpr std::size_t edgesPerRun = 16;

    template <typename Visitor>
    void visitEdges(std::size_t first, std::size_t count, Visitor& visit) const
    {
        for (std::size_t i = first; i < std::min(first + count, m_vertices.size()); ++i)
            visit(edgeOf(m_vertices, i));
    }

    Polyline m_vertices;
    Bounds m_bounds;
    std::shared_ptr<const BoundsIndex> m_runs; ///< Of consecutive edges. Null for a small polygon.
};

} // namespace egoscope

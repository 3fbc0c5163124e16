#include "checker/RoadArea.h"

#include "model/geometry/Box.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <set>

namespace egoscope {
namespace {

constexpr double crackWidth = 2e-6;

/// Unites polygons with GEOS, about a local origin so that map coordinates cost no precision.
class Uniter {
public:
    explicit Uniter(Point origin) : m_origin(origin) {}

    void add(const Polygon& polygon)
    {
        std::vector<double> coordinates;
        for (std::size_t i = 0; i <= polygon.vertices().size(); ++i) {
            const Point local = polygon.vertices()[i % polygon.vertices().size()] - m_origin;
            coordinates.insert(coordinates.end(), {local.x, local.y});
        }
        GEOSCoordSequence* ring =
            GEOSCoordSeq_copyFromBuffer_r(geos(), coordinates.data(), unsigned(coordinates.size() / 2), 0, 0);
        Geometry area = own(GEOSGeom_createPolygon_r(geos(), GEOSGeom_createLinearRing_r(geos(), ring), nullptr, 0));
        if (GEOSisValid_r(geos(), area.get()) != 1) // Bounds that cross, as on the inside of tight bends.
            area = own(GEOSMakeValid_r(geos(), area.get()));
        m_parts.push_back(
            own(GEOSBufferWithStyle_r(geos(), area.get(), crackWidth, 1, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 2)));
    }

    /// The edges of the union of all that was added.
    std::vector<Segment> edges()
    {
        std::vector<GEOSGeometry*> parts;
        parts.reserve(m_parts.size());
        for (Geometry& part : m_parts)
            parts.push_back(part.release());
        const Geometry all =
            own(GEOSGeom_createCollection_r(geos(), GEOS_GEOMETRYCOLLECTION, parts.data(), unsigned(parts.size())));
        const Geometry united = own(GEOSUnaryUnion_r(geos(), all.get()));
        GEOSNormalize_r(geos(), united.get()); // Outlines run clockwise, and holes the other way.

        std::vector<Segment> edges;
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), united.get()); ++i) {
            const GEOSGeometry* polygon = GEOSGetGeometryN_r(geos(), united.get(), i);
            if (GEOSGeomTypeId_r(geos(), polygon) != GEOS_POLYGON)
                continue;
            appendEdges(GEOSGetExteriorRing_r(geos(), polygon), edges);
            for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos(), polygon); ++hole)
                appendEdges(GEOSGetInteriorRingN_r(geos(), polygon, hole), edges);
        }
        return edges;
    }

private:
    using Geometry = std::unique_ptr<GEOSGeometry, std::function<void(GEOSGeometry*)>>;

    GEOSContextHandle_t geos() const { return m_context.get(); }

    Geometry own(GEOSGeometry* geometry) const
    {
        if (!geometry)
            throw std::runtime_error("GEOS could not unite the lanelets of this map");
        return {geometry, [context = geos()](GEOSGeometry* owned) { GEOSGeom_destroy_r(context, owned); }};
    }

    void appendEdges(const GEOSGeometry* ring, std::vector<Segment>& edges) const
    {
        const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), ring);
        Point previous;
        for (int i = 0, count = GEOSGeomGetNumPoints_r(geos(), ring); i < count; ++i) {
            Point local;
            GEOSCoordSeq_getXY_r(geos(), sequence, i, &local.x, &local.y);
            if (i > 0)
                edges.push_back({previous + m_origin, local + m_origin});
            previous = local;
        }
    }

    std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> m_context{GEOS_init_r(), GEOS_finish_r};
    Point m_origin;
    std::vector<Geometry> m_parts;
};

} // namespace

RoadArea::RoadArea(const RoadSections& sections, std::span<const Bounds> windows)
{
    std::set<std::size_t> needed;
    for (const Bounds& window : windows)
        std::ranges::copy(sections.near(window.grown(crackWidth)), std::inserter(needed, needed.end()));
    if (needed.empty())
        return;

    Uniter uniter(sections.outlines()[*needed.begin()].vertices().front());
    for (const std::size_t section : needed)
        uniter.add(sections.outlines()[section]);
    m_edges = uniter.edges();

    std::vector<Bounds> bounds;
    bounds.reserve(m_edges.size());
    for (const Segment& edge : m_edges)
        bounds.push_back(Bounds::of(std::array{edge.from, edge.to}));
    m_index = BoundsIndex(bounds);
}

bool RoadArea::covers(const Rectangle& box) const
{
    if (!edgesIn(box).empty())
        return false;
    bool isInside = false;
    for (const std::size_t edge :
         m_index.meeting({box.centre, {std::numeric_limits<double>::infinity(), box.centre.y}}))
        isInside ^= m_edges[edge].crossesRayFrom(box.centre);
    return isInside;
}

std::vector<Segment> RoadArea::edgesIn(const Rectangle& box) const
{
    const Box prepared(box);
    std::vector<Segment> inside;
    for (const std::size_t edge : m_index.meeting(boundsOf(box)))
        if (const std::optional<Segment> part = prepared.clip(m_edges[edge]))
            inside.push_back(*part);
    return inside;
}

} // namespace egoscope

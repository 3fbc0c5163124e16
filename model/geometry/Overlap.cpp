#include "model/geometry/Overlap.h"

#include "model/geometry/Box.h"

namespace egoscope {

bool overlaps(const Rectangle& box, const Shape& shape)
{
    const Box prepared(box);
    if (const auto* other = std::get_if<Rectangle>(&shape))
        return prepared.overlaps(Box(*other));
    if (const auto* circle = std::get_if<Circle>(&shape))
        return prepared.distanceTo(circle->centre) <= circle->radius;
    const auto& polygon = std::get<Polygon>(shape);
    bool crossesEdge = false;
    polygon.visitEdgesNear(boundsOf(box),
                           [&](const Segment& edge) { crossesEdge = crossesEdge || prepared.clip(edge); });
    return crossesEdge || polygon.encloses(box.centre);
}

double clearance(const Rectangle& box, const Shape& shape)
{
    if (overlaps(box, shape))
        return 0;
    const Box prepared(box);
    if (const auto* circle = std::get_if<Circle>(&shape))
        return prepared.distanceTo(circle->centre) - circle->radius;

    // Between separate polygons the gap is least at a vertex of one of them.
    double gap = std::numeric_limits<double>::infinity();
    for (const Point corner : box.corners())
        gap = std::min(gap, distance(corner, nearestPoint(shape, corner)));
    const auto consider = [&](Point vertex) { gap = std::min(gap, prepared.distanceTo(vertex)); };
    if (const auto* polygon = std::get_if<Polygon>(&shape))
        polygon->visitEdgesNear(boundsOf(box).grown(gap), [&](const Segment& edge) { consider(edge.from); });
    else
        std::ranges::for_each(std::get<Rectangle>(shape).corners(), consider);
    return gap;
}

Point contactPoint(const Rectangle& box, const Shape& shape)
{
    const Box prepared(box);
    const LocalFrame frame = box.frame();
    const Polyline ring = outlineOf(shape);
    Bounds shared;
    for (std::size_t i = 0; i < ring.size(); ++i)
        if (const auto inside = prepared.clip(edgeOf(ring, i)))
            shared.add(Bounds::of(std::array{frame.toLocal(inside->from), frame.toLocal(inside->to)}));
    for (const Point corner : box.corners())
        if (contains(shape, corner))
            shared.add(Bounds::around(frame.toLocal(corner)));
    return shared.isEmpty() ? nearestPoint(box, centreOf(shape)) : frame.toWorld(shared.centre());
}

} // namespace egoscope

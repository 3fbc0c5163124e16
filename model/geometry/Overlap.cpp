#include "model/geometry/Overlap.h"

namespace egoscope {
namespace {

/// A rectangle with its sine and cosine worked out, for tests against many edges.
class Box {
public:
    explicit Box(const Rectangle& box) : m_frame(box.frame()), m_half{box.length / 2, box.width / 2} {}

    /// Liang–Barsky clipping in the box's own frame.
    std::optional<Segment> clip(const Segment& segment) const
    {
        const Point from = m_frame.toLocal(segment.from);
        const Point along = m_frame.vectorToLocal(segment.to - segment.from);
        double enter = 0;
        double leave = 1;
        for (const auto axis : {&Point::x, &Point::y}) {
            if (along.*axis == 0) {
                if (std::abs(from.*axis) > m_half.*axis)
                    return std::nullopt;
                continue;
            }
            const double side = std::copysign(m_half.*axis, along.*axis);
            enter = std::max(enter, (-side - from.*axis) / along.*axis);
            leave = std::min(leave, (side - from.*axis) / along.*axis);
        }
        if (enter > leave)
            return std::nullopt;
        return Segment{between(segment.from, segment.to, enter), between(segment.from, segment.to, leave)};
    }

    double distanceTo(Point point) const { return Bounds{-1 * m_half, m_half}.distanceTo(m_frame.toLocal(point)); }

    /// Whether one of this box's two axes separates it from `other`.
    bool separates(const Rectangle& other, Point otherAhead) const
    {
        const Point offset = m_frame.toLocal(other.centre);
        const Point ahead = m_frame.vectorToLocal(otherAhead);
        const double cosine = std::abs(ahead.x);
        const double sine = std::abs(ahead.y);
        return std::abs(offset.x) > m_half.x + (cosine * other.length + sine * other.width) / 2 ||
               std::abs(offset.y) > m_half.y + (sine * other.length + cosine * other.width) / 2;
    }

private:
    LocalFrame m_frame;
    Point m_half;
};

} // namespace

std::optional<Segment> clipped(const Segment& segment, const Rectangle& box)
{
    return Box(box).clip(segment);
}

bool overlaps(const Rectangle& box, const Shape& shape)
{
    const Box prepared(box);
    if (const auto* other = std::get_if<Rectangle>(&shape))
        return !prepared.separates(*other, direction(other->heading)) &&
               !Box(*other).separates(box, direction(box.heading));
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

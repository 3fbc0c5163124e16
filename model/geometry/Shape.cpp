#include "model/geometry/Shape.h"

namespace egoscope {

std::array<Point, 4> Rectangle::corners() const
{
    const LocalFrame local = frame();
    const double x = length / 2;
    const double y = width / 2;
    return {local.toWorld({x, y}), local.toWorld({-x, y}), local.toWorld({-x, -y}), local.toWorld({x, -y})};
}

Bounds boundsOf(const Shape& shape)
{
    if (const auto* rectangle = std::get_if<Rectangle>(&shape))
        return Bounds::of(rectangle->corners());
    if (const auto* circle = std::get_if<Circle>(&shape))
        return Bounds::around(circle->centre).grown(circle->radius);
    return std::get<Polygon>(shape).bounds();
}

Bounds boundsOf(const Region& region)
{
    Bounds bounds;
    for (const Shape& shape : region)
        bounds.add(boundsOf(shape));
    return bounds;
}

// Both sums are taken about the first vertex, which keeps their precision at UTM coordinates.
double signedArea(const Polyline& ring)
{
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

Point centreOf(const Shape& shape)
{
    if (const auto* rectangle = std::get_if<Rectangle>(&shape))
        return rectangle->centre;
    if (const auto* circle = std::get_if<Circle>(&shape))
        return circle->centre;
    const Polyline& ring = std::get<Polygon>(shape).vertices();
    const double area = signedArea(ring);
    if (std::abs(area) < 1e-12)
        return Bounds::of(ring).centre();
    Point moment;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        const Point a = ring[i - 1] - ring[0];
        const Point b = ring[i] - ring[0];
        moment = moment + cross(a, b) * (a + b);
    }
    return ring[0] + 1 / (6 * area) * moment;
}

Polyline outlineOf(const Shape& shape)
{
    if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
        const auto corners = rectangle->corners();
        return {corners.begin(), corners.end()};
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        constexpr int vertexCount = 32;
        Polyline ring(vertexCount);
        for (int i = 0; i < vertexCount; ++i)
            ring[i] = circle->centre + circle->radius * direction(2 * std::numbers::pi * i / vertexCount);
        return ring;
    }
    return std::get<Polygon>(shape).vertices();
}

Polyline closedOutlineOf(const Shape& shape)
{
    Polyline line = outlineOf(shape);
    line.push_back(line.front());
    return line;
}

Shape placed(const Shape& shape, Pose pose)
{
    const Point centre = centreOf(shape);
    if (const auto* rectangle = std::get_if<Rectangle>(&shape))
        return Rectangle{rectangle->length, rectangle->width, centre + pose.position,
                         rectangle->heading + pose.heading};
    if (const auto* circle = std::get_if<Circle>(&shape))
        return Circle{circle->radius, centre + pose.position};
    const LocalFrame frame({centre + pose.position, pose.heading});
    Polyline ring = std::get<Polygon>(shape).vertices();
    for (Point& vertex : ring)
        vertex = frame.toWorld(vertex - centre);
    return Polygon(std::move(ring));
}

Point nearestPoint(const Shape& shape, Point point)
{
    if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
        const LocalFrame frame = rectangle->frame();
        const Point local = frame.toLocal(point);
        const Point clamped{std::clamp(local.x, -rectangle->length / 2, rectangle->length / 2),
                            std::clamp(local.y, -rectangle->width / 2, rectangle->width / 2)};
        return clamped == local ? point : frame.toWorld(clamped);
    }
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        const double fromCentre = distance(circle->centre, point);
        return fromCentre <= circle->radius ? point : between(circle->centre, point, circle->radius / fromCentre);
    }
    return std::get<Polygon>(shape).nearestPoint(point);
}

Point nearestPoint(const Region& region, Point point)
{
    Point best = nearestPoint(region.front(), point);
    for (const Shape& shape : std::span(region).subspan(1))
        if (const Point candidate = nearestPoint(shape, point); distance(candidate, point) < distance(best, point))
            best = candidate;
    return best;
}

bool contains(const Shape& shape, Point point)
{
    constexpr double roundingError = 1e-9;
    return boundsOf(shape).distanceTo(point) <= roundingError &&
           distance(nearestPoint(shape, point), point) <= roundingError;
}

bool contains(const Region& region, Point point)
{
    return std::ranges::any_of(region, [point](const Shape& shape) { return contains(shape, point); });
}

} // namespace egoscope

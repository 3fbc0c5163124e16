#pragma once

#include "model/geometry/Polygon.h"

#include <array>
#include <variant>

namespace egoscope {

struct Rectangle {
    double length = 0; ///< Along the heading.
    double width = 0;
    Point centre;
    double heading = 0;

    [[nodiscard]] LocalFrame frame() const { return LocalFrame({centre, heading}); }

    /// Counter-clockwise from the front left.
    [[nodiscard]] std::array<Point, 4> corners() const;

    bool operator==(const Rectangle&) const = default;
};

struct Circle {
    double radius = 0;
    Point centre;

    bool operator==(const Circle&) const = default;
};

using Shape = std::variant<Rectangle, Circle, Polygon>;

/// The union of some shapes.
using Region = std::vector<Shape>;

[[nodiscard]] Bounds boundsOf(const Shape& shape);
[[nodiscard]] Bounds boundsOf(const Region& region);

/// A polygon's centre is its centroid.
[[nodiscard]] Point centreOf(const Shape& shape);

/// Positive when the ring runs counter-clockwise.
[[nodiscard]] double signedArea(const Polyline& ring);

/// The shape's edge as a ring. A circle is inscribed with 32 vertices.
[[nodiscard]] Polyline outlineOf(const Shape& shape);

/// The same as a line that ends where it starts.
[[nodiscard]] Polyline closedOutlineOf(const Shape& shape);

/// CommonRoad's placement: the shape turns about its own centre by the heading, then moves by the position.
[[nodiscard]] Shape placed(const Shape& shape, Pose pose);

/// `point` itself when it is inside, else the closest point of the edge.
[[nodiscard]] Point nearestPoint(const Shape& shape, Point point);

/// The same for a region, which must not be empty.
[[nodiscard]] Point nearestPoint(const Region& region, Point point);

/// The edge counts, to within a nanometre.
[[nodiscard]] bool contains(const Shape& shape, Point point);
[[nodiscard]] bool contains(const Region& region, Point point);

} // namespace egoscope

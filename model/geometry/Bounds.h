#pragma once

#include "model/geometry/Point.h"

#include <algorithm>
#include <limits>
#include <span>

namespace egoscope {

/// An axis-aligned box. The default one is empty and meets nothing.
struct Bounds {
    Point low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Point high{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

    [[nodiscard]] static Bounds around(Point point) { return {point, point}; }

    [[nodiscard]] static Bounds of(std::span<const Point> points)
    {
        Bounds bounds;
        for (const Point point : points)
            bounds.add(around(point));
        return bounds;
    }

    void add(const Bounds& other)
    {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }

    [[nodiscard]] bool isEmpty() const { return low.x > high.x; }
    [[nodiscard]] Point centre() const { return between(low, high, 0.5); }
    [[nodiscard]] Point size() const { return high - low; }
    [[nodiscard]] Bounds grown(double margin) const
    {
        return {low - Point{margin, margin}, high + Point{margin, margin}};
    }

    /// Touching counts.
    [[nodiscard]] bool meets(const Bounds& other) const
    {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }

    /// Zero inside.
    [[nodiscard]] double distanceTo(Point point) const
    {
        return norm(
            {std::max({low.x - point.x, 0.0, point.x - high.x}), std::max({low.y - point.y, 0.0, point.y - high.y})});
    }
};

} // namespace egoscope

#pragma once

#include "model/geometry/Segment.h"
#include "model/geometry/Shape.h"

#include <optional>

namespace egoscope {

/// A rectangle with its sine and cosine worked out, for inner loops. Touching counts in every test.
class Box {
public:
    Box(LocalFrame frame, Point halfSize) : m_frame(frame), m_half(halfSize) {}
    explicit Box(const Rectangle& box) : Box(box.frame(), {box.length / 2, box.width / 2}) {}

    [[nodiscard]] const LocalFrame& frame() const { return m_frame; }
    [[nodiscard]] Point centre() const { return m_frame.origin(); }
    [[nodiscard]] Point halfSize() const { return m_half; }
    [[nodiscard]] Rectangle rectangle() const
    {
        return {2 * m_half.x, 2 * m_half.y, centre(), headingOf(m_frame.ahead())};
    }

    /// Half of its extent along the axes of another frame.
    [[nodiscard]] Point halfSizeIn(const LocalFrame& other) const
    {
        const Point ahead = other.vectorToLocal(m_frame.ahead());
        const double cosine = std::abs(ahead.x);
        const double sine = std::abs(ahead.y);
        return {cosine * m_half.x + sine * m_half.y, sine * m_half.x + cosine * m_half.y};
    }

    [[nodiscard]] bool overlaps(const Box& other) const { return !separates(other) && !other.separates(*this); }

    [[nodiscard]] double distanceTo(Point point) const
    {
        return Bounds{-1 * m_half, m_half}.distanceTo(m_frame.toLocal(point));
    }

    /// The part of a segment inside, by Liang–Barsky clipping.
    [[nodiscard]] std::optional<Segment> clip(const Segment& segment) const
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

private:
    /// Whether one of this box's two axes separates it from `other`.
    [[nodiscard]] bool separates(const Box& other) const
    {
        const Point offset = m_frame.toLocal(other.centre());
        const Point reach = other.halfSizeIn(m_frame);
        return std::abs(offset.x) > m_half.x + reach.x || std::abs(offset.y) > m_half.y + reach.y;
    }

    LocalFrame m_frame;
    Point m_half;
};

} // namespace egoscope

#include "ui/map/Camera.h"

#include "model/scene/Ranges.h"

#include <array>

namespace egoscope {
namespace {

constexpr Interval scales{0.01, 400};

} // namespace

Camera Camera::fitting(const Bounds& bounds, QSizeF size)
{
    if (bounds.isEmpty())
        return {};
    constexpr double filled = 0.92;
    const Point extent = bounds.grown(1).size();
    return {bounds.centre(), scales.clamp(filled * std::min(size.width() / extent.x, size.height() / extent.y))};
}

Camera Camera::zoomed(double factor, Point fixed) const
{
    const double closer = scales.clamp(scale * factor);
    return {between(fixed, centre, scale / closer), closer};
}

Point Camera::toWorld(QPointF offset) const
{
    const QPointF metres = transform().inverted().map(offset);
    return {metres.x(), metres.y()};
}

Bounds Camera::visible(QSizeF size) const
{
    const Point half = toWorld({size.width() / 2, size.height() / 2});
    return Bounds::of(std::array{centre - half, centre + half});
}

} // namespace egoscope

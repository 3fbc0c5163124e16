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

Camera Camera::on(Pose ego, Following following, QSizeF size) const
{
    if (following != Following::EgoHeadingUp)
        return {ego.position, scale};
    constexpr double belowMiddle = 0.2;
    return {ego.position + belowMiddle * size.height() / scale * direction(ego.heading), scale,
            ego.heading - std::numbers::pi / 2};
}

Camera Camera::carried(Pose from, Pose to, Following following) const
{
    if (following == Following::EgoHeadingUp)
        return {LocalFrame(to).toWorld(LocalFrame(from).toLocal(centre)), scale, to.heading - std::numbers::pi / 2};
    return {following == Following::Ego ? centre + (to.position - from.position) : centre, scale, turn};
}

Camera Camera::zoomed(double factor, Point fixed) const
{
    const double closer = scales.clamp(scale * factor);
    return {between(fixed, centre, scale / closer), closer, turn};
}

Bounds Projection::worldIn(const QRectF& area) const
{
    return Bounds::of(std::array{worldAt(area.topLeft()), worldAt(area.topRight()), worldAt(area.bottomLeft()),
                                 worldAt(area.bottomRight())});
}

} // namespace egoscope

#include "app/drawing/Look.h"

namespace egoscope::look {

Style bodyOf(const Obstacle& obstacle)
{
    if (obstacle.isFixed())
        return obstacle.role == ObstacleRole::Environment || obstacle.type == "roadBoundary" ? scenery : fixedObstacle;
    return obstacle.type == "pedestrian" || obstacle.type == "bicycle" ? vulnerable : vehicle;
}

Stroke plan(double acceleration)
{
    constexpr std::array stops{rgb(0xff6a2b), rgb(0xffc14d), rgb(0xbfdcf7), rgb(0x62e6a8), rgb(0x00b86b)};
    const double fraction = std::isnan(acceleration) ? 0 : std::clamp(acceleration / accelerationScale, -1.0, 1.0);
    const double position = (fraction + 1) / 2 * (stops.size() - 1);
    const std::size_t below = std::min(std::size_t(position), stops.size() - 2);
    const auto mixed = [&](std::uint8_t Colour::* channel) {
        return std::uint8_t(
            std::lround(std::lerp(stops[below].*channel, stops[below + 1].*channel, position - double(below))));
    };
    return {{mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue), 255}, 0.45, 2.5, true};
}

} // namespace egoscope::look

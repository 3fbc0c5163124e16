#include "app/drawing/Look.h"

namespace egoscope::look {

namespace {

/// The colour at a fraction of the way through evenly spaced ones.
Colour onScale(std::span<const Colour> stops, double fraction)
{
    const double position = fraction * double(stops.size() - 1);
    const std::size_t below = std::min(std::size_t(position), stops.size() - 2);
    const auto mixed = [&](std::uint8_t Colour::* channel) {
        return std::uint8_t(
            std::lround(std::lerp(stops[below].*channel, stops[below + 1].*channel, position - double(below))));
    };
    return {mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue), 255};
}

} // namespace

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
    return {onScale(stops, (fraction + 1) / 2), 0.45, 2.5, true};
}

Stroke light(LightColour colour)
{
    constexpr std::array colours{rgb(0x6b7480), rgb(0xff4040), rgb(0xff8c2b), rgb(0x2ee06f), rgb(0xffd633)};
    return {colours[std::size_t(colour)], 0.6, 3};
}

Stroke ghost(const Style& body, int seconds)
{
    return {body.fill.withAlpha(std::uint8_t(210 / seconds))};
}

Stroke ranked(double rank)
{
    constexpr std::array stops{rgb(0xfde725), rgb(0x35c9a0), rgb(0x7c8cff)};
    return {onScale(stops, rank).withAlpha(210)};
}

Stroke rejected(std::string_view outcome, std::size_t place)
{
    constexpr std::array colours{rgb(0xb79cf2), rgb(0xf5c542), rgb(0xff9d5c), rgb(0xa6d854),
                                 rgb(0xffb3c7), rgb(0x7c8cff), rgb(0xe5d8bd), rgb(0x35c9a0)};
    const bool isCollision = outcome.ends_with("collision") || outcome.ends_with("obstacle");
    return {(isCollision ? alarm : colours[place % colours.size()]).withAlpha(190)};
}

Colour inDaylight(Colour colour)
{
    constexpr std::array<std::pair<Colour, Colour>, 7> changes{{{ground, rgb(0xe9edf1)},
                                                                {road.fill, rgb(0x6c7581)},
                                                                {sidewalk.fill, rgb(0xc6cdc9)},
                                                                {scenery.fill, rgb(0xd5dbe2)},
                                                                {roadEdge.colour, rgb(0x4a525d)},
                                                                {impliedMarking.colour, rgb(0xb9c1cb)},
                                                                {fixedObstacle.fill, rgb(0xb5a891)}}};
    const auto* change = std::ranges::find(changes, colour, &std::pair<Colour, Colour>::first);
    return change == changes.end() ? colour : change->second;
}

} // namespace egoscope::look

#pragma once

#include "model/geometry/Shape.h"

#include <cstdint>
#include <string>

namespace egoscope {

/// The default is transparent.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    [[nodiscard]] constexpr bool isVisible() const { return alpha > 0; }
    [[nodiscard]] constexpr Colour withAlpha(std::uint8_t opacity) const { return {red, green, blue, opacity}; }
    bool operator==(const Colour&) const = default;
};

/// The opaque colour `0xRRGGBB`.
constexpr Colour rgb(std::uint32_t value)
{
    return {std::uint8_t(value >> 16), std::uint8_t(value >> 8), std::uint8_t(value), 255};
}

/// A line is as wide as the larger of its two widths, so that it grows with the map and never vanishes.
struct Stroke {
    Colour colour;
    double metres = 0;
    double pixels = 1;
    bool hasRoundEnds = false;

    bool operator==(const Stroke&) const = default;
};

struct Style {
    Colour fill;
    Stroke stroke;

    bool operator==(const Style&) const = default;
};

/// A ring when its style has a fill, else an open line. In world coordinates.
struct Figure {
    Polyline points;
    Style style;
};

/// Upright plain text of a fixed size on screen.
struct Label {
    std::string text;
    Polyline subject; ///< The label goes between these points when there is room to spare, else beside them.
    Colour background;
    bool isEssential = false; ///< Shown at any zoom, and before the labels that it would overlap.
};

/// A picture of a scene that any output can paint: its figures from back to front, then its labels.
struct Drawing {
    std::vector<Figure> figures;
    std::vector<Label> labels;

    void addLine(Polyline points, Stroke stroke) { figures.push_back({std::move(points), {{}, stroke}}); }

    void addRegion(const Region& region, Style style)
    {
        for (const Shape& shape : region)
            figures.push_back({outlineOf(shape), style});
    }
};

/// The points around a region, as the subject of a label.
inline Polyline pointsOf(const Region& region)
{
    Polyline points;
    for (const Shape& shape : region)
        std::ranges::copy(outlineOf(shape), std::back_inserter(points));
    return points;
}

} // namespace egoscope

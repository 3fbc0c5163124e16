#include "ui/export/GifPalette.h"

#include <span>

namespace egoscope {
namespace {

int squaredDistance(QRgb a, QRgb b)
{
    const auto squared = [](int value) { return value * value; };
    return squared(qRed(a) - qRed(b)) + squared(qGreen(a) - qGreen(b)) + squared(qBlue(a) - qBlue(b));
}

/// Calls `visit(colour, length)` for each run of equal pixels.
void forEachRun(const QImage& image, const auto& visit)
{
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb));
    for (auto start = pixels.begin(); start != pixels.end();) {
        const auto end = std::find_if(start, pixels.end(), [colour = *start](QRgb pixel) { return pixel != colour; });
        visit(*start, std::size_t(end - start));
        start = end;
    }
}

} // namespace

void GifPalette::learn(const QImage& image)
{
    forEachRun(image, [this](QRgb colour, std::size_t length) { m_counts[colour] += length; });
}

std::vector<std::uint8_t> GifPalette::choose()
{
    // Each next colour is the one that adds most to the error so far. The last index is left for transparency.
    constexpr std::size_t most = 255;
    struct Seen {
        QRgb colour;
        std::size_t count;
        int error = squaredDistance(0, 0xffffff);
    };
    std::vector<Seen> seen;
    seen.reserve(m_counts.size());
    for (const auto& [colour, count] : m_counts)
        seen.push_back({colour, count});

    std::vector<std::uint8_t> channels;
    while (m_colours.size() < std::min(most, seen.size())) {
        const QRgb next = std::ranges::max(seen, {}, [](const Seen& one) {
                              return std::pair(one.count * one.error, one.colour);
                          }).colour;
        m_colours.push_back(next);
        channels.insert(channels.end(),
                        {std::uint8_t(qRed(next)), std::uint8_t(qGreen(next)), std::uint8_t(qBlue(next))});
        for (Seen& one : seen)
            one.error = std::min(one.error, squaredDistance(one.colour, next));
    }
    return channels;
}

std::vector<std::uint8_t> GifPalette::indicesOf(const QImage& image)
{
    std::vector<std::uint8_t> indices;
    indices.reserve(image.sizeInBytes() / sizeof(QRgb));
    forEachRun(image, [&](QRgb colour, std::size_t length) {
        const auto [nearest, isNew] = m_nearest.try_emplace(colour);
        if (isNew)
            nearest->second =
                std::uint8_t(std::ranges::min_element(m_colours, {},
                                                      [colour](QRgb other) { return squaredDistance(colour, other); }) -
                             m_colours.begin());
        indices.insert(indices.end(), length, nearest->second);
    });
    return indices;
}

} // namespace egoscope

#pragma once

#include <QImage>

#include <unordered_map>

namespace egoscope {

/// Up to 255 colours for pictures of the map. Flat areas keep their colour exactly, and edges take the nearest.
class GifPalette {
public:
    void learn(const QImage& image);

    /// Red, green and blue of each colour. Call it once, between `learn` and `indicesOf`.
    [[nodiscard]] std::vector<std::uint8_t> choose();

    /// Row by row.
    [[nodiscard]] std::vector<std::uint8_t> indicesOf(const QImage& image);

private:
    std::unordered_map<QRgb, std::size_t> m_counts;
    std::vector<QRgb> m_colours;
    std::unordered_map<QRgb, std::uint8_t> m_nearest;
};

} // namespace egoscope

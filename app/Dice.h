#pragma once

#include <cmath>
#include <random>
#include <span>

namespace egoscope {

/// Seeded draws that are the same on every platform, which those of the standard's distributions are not.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    [[nodiscard]] double between(double low, double high)
    {
        return std::lerp(low, high, double(m_engine()) / double(std::mt19937::max()));
    }

    /// `count` must not be zero.
    [[nodiscard]] std::size_t below(std::size_t count) { return m_engine() % count; }

    /// An index, with a chance in proportion to its weight. There must be one.
    [[nodiscard]] std::size_t weighted(std::span<const double> weights)
    {
        double total = 0;
        for (const double weight : weights)
            total += weight;
        std::size_t index = 0;
        for (double rest = between(0, total); index + 1 < weights.size() && rest >= weights[index]; ++index)
            rest -= weights[index];
        return index;
    }

private:
    std::mt19937 m_engine;
};

} // namespace egoscope

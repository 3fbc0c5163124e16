#pragma once

#include "model/geometry/Point.h"

#include <random>

namespace egoscope::test {

/// Seeded numbers for property tests.
class Random {
public:
    explicit Random(unsigned seed) : m_engine(seed) {}

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_engine); }
    double within(double limit) { return between(-limit, limit); }
    Point point(double limit) { return {within(limit), within(limit)}; }
    Pose pose(double limit) { return {point(limit), within(std::numbers::pi)}; }

private:
    std::mt19937 m_engine;
};

} // namespace egoscope::test

#pragma once

#include "model/geometry/Point.h"

#include <algorithm>
#include <cstdint>

namespace egoscope {

/// The id of a lanelet, sign, light, intersection, obstacle or planning problem.
using Id = std::int64_t;

/// A count of the scenario's `dt`. Times in seconds are always doubles.
using TimeStep = int;

/// No state lies beyond this step, so sums and differences of two steps cannot overflow.
constexpr TimeStep lastPossibleStep = 1'000'000'000;

/// No coordinate, size or speed may be larger than this in a file, so that products of them stay finite.
constexpr double largestNumber = 1e9;

/// Both ends count.
struct StepRange {
    TimeStep first = 0;
    TimeStep last = 0;

    [[nodiscard]] bool contains(TimeStep step) const { return first <= step && step <= last; }
    [[nodiscard]] bool meets(StepRange other) const { return first <= other.last && other.first <= last; }
    [[nodiscard]] StepRange joined(StepRange other) const
    {
        return {std::min(first, other.first), std::max(last, other.last)};
    }
    bool operator==(const StepRange&) const = default;
};

/// Both ends count. An exact value is an interval of no width.
struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] double middle() const { return low + width() / 2; }
    [[nodiscard]] double clamp(double value) const { return std::clamp(value, low, high); }
    [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }

    /// Zero inside, negative below, positive above.
    [[nodiscard]] double excess(double value) const { return value - clamp(value); }

    /// The same for an angle, modulo 2π.
    [[nodiscard]] double angleExcess(double angle) const
    {
        if (contains(angle) || width() >= 2 * std::numbers::pi)
            return 0;
        return excess(middle() + wrapAngle(angle - middle()));
    }

    bool operator==(const Interval&) const = default;
};

} // namespace egoscope

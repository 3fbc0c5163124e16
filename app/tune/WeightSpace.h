#pragma once

#include "model/run/Trace.h"

#include <span>

namespace egoscope {

/// The weights that are searched, as coordinates from 0 to 1. A coordinate is logarithmic in its weight but linear near
/// zero, so that a term can be switched on and off. A weight keeps its sign.
class WeightSpace {
public:
    /// It searches those in `only`, or all if that is empty, except those in `kept`. Letter case plays no part. Throws
    /// `InputError` for an unknown name, or when none is left.
    WeightSpace(NamedValues start, std::span<const std::string> only, std::span<const std::string> kept);

    [[nodiscard]] std::vector<double> start() const;

    /// All the weights. Those that have moved are rounded to three digits.
    [[nodiscard]] NamedValues at(std::span<const double> point) const;

private:
    struct Axis {
        std::size_t weight;
        double unit;
        double length;
        double start;
    };

    NamedValues m_start;
    std::vector<Axis> m_axes;
};

} // namespace egoscope

#pragma once

#include "model/scene/Ranges.h"

#include <vector>

namespace egoscope {

/// Steps laid out along a row of pixels, the first at its low end and the last at its high end.
struct TimeAxis {
    StepRange steps;
    Interval pixels;

    /// Also between steps, and beyond the ends.
    [[nodiscard]] double xOf(double step) const;

    /// The nearest step that there is.
    [[nodiscard]] TimeStep stepAt(double x) const;

    /// The pixels that are nearest to some steps, cut to the axis and then widened to at least `leastWidth`.
    [[nodiscard]] Interval extentOf(StepRange span, double leastWidth) const;

    /// The multiples of 1, 2 or 5 times a power of ten that lie at least `leastGap` pixels apart.
    [[nodiscard]] std::vector<TimeStep> ticks(double leastGap) const;

private:
    [[nodiscard]] double pixelsPerStep() const;
};

} // namespace egoscope

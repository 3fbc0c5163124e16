#include "ui/timeline/TimeAxis.h"

namespace egoscope {

double TimeAxis::xOf(double step) const
{
    return pixels.low + (step - steps.first) * pixelsPerStep();
}

TimeStep TimeAxis::stepAt(double x) const
{
    return TimeStep(
        std::clamp<double>(steps.first + std::round((x - pixels.low) / pixelsPerStep()), steps.first, steps.last));
}

Interval TimeAxis::extentOf(StepRange span, double leastWidth) const
{
    const double half = pixelsPerStep() / 2;
    const Interval exact{pixels.clamp(xOf(span.first) - half), pixels.clamp(xOf(span.last) + half)};
    const double growth = std::max(0.0, leastWidth - exact.width()) / 2;
    return {exact.low - growth, exact.high + growth};
}

std::vector<TimeStep> TimeAxis::ticks(double leastGap) const
{
    const double least = std::max(1.0, leastGap / pixelsPerStep());
    const double decade = std::pow(10, std::floor(std::log10(least)));
    std::int64_t stride = 0;
    for (const double factor : {10, 5, 2, 1})
        if (factor * decade >= least)
            stride = std::llround(factor * decade);

    std::vector<TimeStep> marks;
    for (std::int64_t step = steps.first / stride * stride; step <= steps.last; step += stride)
        if (step >= steps.first)
            marks.push_back(TimeStep(step));
    return marks;
}

double TimeAxis::pixelsPerStep() const
{
    return std::max(1.0, pixels.width()) / std::max(1, steps.last - steps.first);
}

} // namespace egoscope

#pragma once

#include <span>
#include <vector>

/// Calculus on values that are `dt` seconds apart, by the rules that the benchmark costs are defined with.
namespace egoscope::cost {

using Samples = std::vector<double>;

/// Simpson's rule. An odd interval at the end lies under the parabola through the last three values; two values make
/// a trapezoid, and fewer have no area.
[[nodiscard]] double integral(std::span<const double> values, double dt);
[[nodiscard]] double integralOfSquares(Samples values, double dt);

/// The slope between each value and the next, so one fewer than were given.
[[nodiscard]] Samples differences(std::span<const double> values, double dt);

/// The slope at each of two or more values: central inside, one-sided at the ends.
[[nodiscard]] Samples gradient(std::span<const double> values, double dt);

/// A Savitzky-Golay filter: each value moves onto the cubic that best fits the 11 around it. The window shrinks for
/// fewer than 18 values, and fewer than 9 stay as they are.
[[nodiscard]] Samples smoothed(Samples values);

} // namespace egoscope::cost

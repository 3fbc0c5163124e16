#include "checker/cost/Samples.h"

#include <algorithm>
#include <array>

namespace egoscope::cost {
namespace {

/// The least-squares cubic through the values, at one of their indices. It is a sum over the discrete Chebyshev
/// polynomials, which are orthogonal on evenly spaced points.
double fittedCubicAt(std::span<const double> values, std::size_t index)
{
    const auto count = double(values.size());
    const auto basisAt = [count](std::size_t i) {
        const double x = double(i) - (count - 1) / 2;
        return std::array{1.0, x, x * x - (count * count - 1) / 12, x * (x * x - (3 * count * count - 7) / 20)};
    };
    double fitted = 0;
    for (std::size_t degree = 0; degree <= 3; ++degree) {
        double projection = 0;
        double squaredNorm = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double basis = basisAt(i)[degree];
            projection += basis * values[i];
            squaredNorm += basis * basis;
        }
        fitted += projection / squaredNorm * basisAt(index)[degree];
    }
    return fitted;
}

} // namespace

double integral(std::span<const double> values, double dt)
{
    const std::size_t count = values.size();
    if (count < 3)
        return count == 2 ? dt * (values[0] + values[1]) / 2 : 0;
    double sum = 0;
    for (std::size_t i = 2; i < count; i += 2)
        sum += (values[i - 2] + 4 * values[i - 1] + values[i]) / 3;
    if (count % 2 == 0)
        sum += (5 * values[count - 1] + 8 * values[count - 2] - values[count - 3]) / 12;
    return dt * sum;
}

double integralOfSquares(Samples values, double dt)
{
    for (double& value : values)
        value *= value;
    return integral(values, dt);
}

Samples differences(std::span<const double> values, double dt)
{
    Samples slopes;
    for (std::size_t i = 1; i < values.size(); ++i)
        slopes.push_back((values[i] - values[i - 1]) / dt);
    return slopes;
}

Samples gradient(std::span<const double> values, double dt)
{
    Samples slopes(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t before = i == 0 ? 0 : i - 1;
        const std::size_t after = std::min(i + 1, values.size() - 1);
        slopes[i] = (values[after] - values[before]) / (dt * double(after - before));
    }
    return slopes;
}

Samples smoothed(Samples values)
{
    constexpr std::size_t fewestValues = 9;
    constexpr std::size_t widestReach = 5;
    if (values.size() < fewestValues)
        return values;
    const std::size_t reach = std::min(widestReach, values.size() / 3 - 1);
    const std::size_t window = 2 * reach + 1;
    Samples result(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t first = std::min(std::max(i, reach) - reach, values.size() - window);
        result[i] = fittedCubicAt(std::span(values).subspan(first, window), i - first);
    }
    return result;
}

} // namespace egoscope::cost

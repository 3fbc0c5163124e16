#include "app/tune/WeightSpace.h"

#include "app/WeightsFile.h"
#include "model/io/Diagnostic.h"

#include <QString>

#include <algorithm>
#include <cmath>

namespace egoscope {
namespace {

/// The geometric mean of the sizes that are not zero.
double typicalOf(const NamedValues& weights)
{
    double sum = 0;
    int count = 0;
    for (const auto& [name, value] : weights)
        if (value != 0) {
            sum += std::log(std::abs(value));
            ++count;
        }
    return count > 0 ? std::exp(sum / count) : 1;
}

} // namespace

WeightSpace::WeightSpace(NamedValues start, std::span<const std::string> only, std::span<const std::string> kept)
    : m_start(std::move(start))
{
    // `setWeight` does the marking, so that names are matched and refused as they are for `--set`.
    NamedValues isSearched = m_start;
    for (auto& [name, mark] : isSearched)
        mark = only.empty() ? 1 : 0;
    for (const std::string& name : only)
        setWeight(isSearched, name, "1");
    for (const std::string& name : kept)
        setWeight(isSearched, name, "0");

    constexpr double reachDown = 10;
    constexpr double reachUp = 100;
    const double typical = typicalOf(m_start);
    for (std::size_t i = 0; i < m_start.size(); ++i) {
        if (isSearched[i].second == 0)
            continue;
        const double size = std::abs(m_start[i].second);
        const double unit = (size > 0 ? std::min(size, typical) : typical) / reachDown;
        const double most = std::clamp(reachUp * std::max(size, typical), size, std::max(size, CostWeights::largest));
        const double length = std::asinh(most / unit);
        m_axes.push_back({i, unit, length, std::asinh(size / unit) / length});
    }
    if (m_axes.empty())
        throw InputError({.problem = "no weight is left to tune", .remedy = "name fewer in --keep"});
}

std::vector<double> WeightSpace::start() const
{
    std::vector<double> point(m_axes.size());
    std::ranges::transform(m_axes, point.begin(), &Axis::start);
    return point;
}

NamedValues WeightSpace::at(std::span<const double> point) const
{
    constexpr double roundingError = 1e-9;
    NamedValues weights = m_start;
    for (std::size_t i = 0; i < m_axes.size(); ++i) {
        const Axis& axis = m_axes[i];
        if (std::abs(point[i] - axis.start) < roundingError)
            continue;
        double& weight = weights[axis.weight].second;
        const double size = QString::number(axis.unit * std::sinh(axis.length * point[i]), 'g', 3).toDouble();
        weight = size < axis.unit / 2 ? 0 : std::copysign(size, weight);
    }
    return weights;
}

} // namespace egoscope

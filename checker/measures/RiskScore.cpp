#include "checker/measures/RiskScore.h"

namespace egoscope {
namespace {

int gapScore(double metres)
{
    constexpr std::array thresholds{0.3, 0.8, 1.3, 3.0, 5.0};
    return int(std::ranges::upper_bound(thresholds, metres) - thresholds.begin());
}

int timeScore(double seconds)
{
    constexpr double imminent = 0.15;
    constexpr std::array thresholds{0.65, 1.15, 3.0, 5.0};
    return seconds < imminent ? 0 : 1 + int(std::ranges::lower_bound(thresholds, seconds) - thresholds.begin());
}

struct Axis {
    double gap;
    int score; ///< The sum of those for the gap and for the time to close it.
};

Axis axisOf(double offset, double relativeSpeed, double size)
{
    const double gap = std::max(0.0, std::abs(offset) - size);
    if (gap == 0)
        return {0, 0};
    const double closing = offset > 0 ? -relativeSpeed : relativeSpeed;
    return {gap, gapScore(gap) + timeScore(closing > 0 ? gap / closing : std::numeric_limits<double>::infinity())};
}

} // namespace

std::optional<int> riskScore(const VehicleState& ego, const Footprint& obstacle, double dt)
{
    constexpr double range = 30;
    constexpr Point carSize{4.508, 1.610}; // The score takes every road user for a BMW 320i.

    const Point towards = centreOf(obstacle.shape) - ego.position;
    if (norm(towards) > range)
        return std::nullopt;
    const LocalFrame frame(ego.pose());
    const Point offset = frame.vectorToLocal(towards);
    const Point velocity = obstacle.state ? frame.vectorToLocal(obstacle.velocity(dt) - ego.velocity()) : Point{};
    const Axis along = axisOf(offset.x, velocity.x, carSize.x);
    const Axis across = axisOf(offset.y, velocity.y, carSize.y);
    if (across.gap == 0)
        return along.score / 2;
    return along.gap == 0 ? across.score / 2 : (along.score + across.score) / 4;
}

} // namespace egoscope

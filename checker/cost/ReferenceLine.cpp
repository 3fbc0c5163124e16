#include "checker/cost/ReferenceLine.h"

namespace egoscope::cost {
namespace {

/// NumPy's `isclose`, whose tolerance grows with the coordinates.
bool isClose(Point a, Point b)
{
    const auto isCloseOnAxis = [](double u, double v) { return std::abs(u - v) <= 1e-8 + 1e-5 * std::abs(v); };
    return isCloseOnAxis(a.x, b.x) && isCloseOnAxis(a.y, b.y);
}

/// One round of Chaikin's algorithm, which keeps both ends.
Polyline withCornersCut(const Polyline& points)
{
    Polyline cut{points.front()};
    for (std::size_t i = 1; i < points.size(); ++i)
        cut.insert(cut.end(), {between(points[i - 1], points[i], 0.25), between(points[i - 1], points[i], 0.75)});
    cut.push_back(points.back());
    return cut;
}

/// Extended by `extension` metres at both ends, rounded, and cut into equal segments of at most `spacing` metres.
Polyline refined(Polyline points, double extension, double spacing)
{
    const Path centre(points);
    points.insert(points.begin(), centre.pointAt(-extension));
    points.push_back(centre.pointAt(centre.length() + extension));
    const Path rounded(withCornersCut(withCornersCut(withCornersCut(points))));

    constexpr double maxSegments = 100'000; // However long the lanes are.
    const int count = int(std::min(std::ceil(rounded.length() / spacing), maxSegments));
    Polyline even;
    for (int i = 0; i <= count; ++i)
        even.push_back(rounded.pointAt(rounded.length() * i / count));
    return even;
}

} // namespace

Path measuringLine(std::span<const Lane* const> lanes)
{
    constexpr double extension = 10;
    constexpr double spacing = 2.5;
    Polyline points;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Lanelet& lanelet = *lanes[i]->lanelet;
        const Polyline centre = lanelet.centreLine();
        const bool sharesStart = i > 0 && isClose(lanes[i - 1]->lanelet->left.points.back(), lanelet.left.points[0]);
        points.insert(points.end(), centre.begin() + (sharesStart ? 1 : 0), centre.end());
    }
    return Path(refined(std::move(points), extension, spacing));
}

Path matchingLine(std::span<const Lane* const> lanes)
{
    constexpr double extension = 2;
    constexpr double spacing = 2;
    constexpr int straightSegments = 3; // Added at both ends after the rounding.
    Polyline points;
    for (const Lane* lane : lanes)
        std::ranges::copy(lane->lanelet->centreLine(), std::back_inserter(points));
    points = refined(std::move(points), extension, spacing);
    for (int i = 0; i < straightSegments; ++i) {
        points.insert(points.begin(), between(points[1], points[0], 2));
        points.push_back(between(points[points.size() - 2], points.back(), 2));
    }
    return Path(points);
}

} // namespace egoscope::cost

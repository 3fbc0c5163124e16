#include "app/generate/Borders.h"

#include "model/scene/Road.h"

#include <numeric>

namespace egoscope::generate {
namespace {

/// Corners are mitred, so that the border is parallel to each segment.
Polyline shifted(const Polyline& line, double left)
{
    const auto normalOf = [&line](std::size_t segment) {
        return leftOf(direction(headingOf(line[segment + 1] - line[segment])));
    };
    Polyline border(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Point before = normalOf(i > 0 ? i - 1 : 0);
        const Point after = normalOf(std::min(i, line.size() - 2));
        border[i] = line[i] + left / std::max(1.0, 1 + dot(before, after)) * (before + after);
    }
    return border;
}

/// Points that would run backward are spread between those that do not.
Polyline untangled(Polyline border, const Polyline& line)
{
    std::vector<std::size_t> kept(line.size());
    std::iota(kept.begin(), kept.end(), 0);
    const auto runsBackward = [&](std::size_t from, std::size_t to) {
        const Point along = line[to] - line[from];
        return dot(border[to] - border[from], along) < 0.1 * dot(along, along);
    };
    for (auto pair = std::ranges::adjacent_find(kept, runsBackward); pair != kept.end() && kept.size() > 2;
         pair = std::ranges::adjacent_find(kept, runsBackward))
        kept.erase(std::max(pair, kept.begin() + 1), std::min(pair + 2, kept.end() - 1));
    for (std::size_t k = 0; k + 1 < kept.size(); ++k)
        for (std::size_t i = kept[k] + 1; i < kept[k + 1]; ++i)
            border[i] =
                between(border[kept[k]], border[kept[k + 1]], double(i - kept[k]) / double(kept[k + 1] - kept[k]));
    return border;
}

} // namespace

bool intersect(const Polyline& first, const Polyline& second)
{
    const auto separates = [](const Segment& line, const Segment& other) {
        return cross(line.to - line.from, other.from - line.from) * cross(line.to - line.from, other.to - line.from) <
               0;
    };
    if (!Bounds::of(first).meets(Bounds::of(second)))
        return false;
    for (std::size_t i = 0; i + 1 < first.size(); ++i)
        for (std::size_t j = 0; j + 1 < second.size(); ++j)
            if (separates(edgeOf(first, i), edgeOf(second, j)) && separates(edgeOf(second, j), edgeOf(first, i)))
                return true;
    return false;
}

bool isTwisted(const Polyline& left, const Polyline& right)
{
    const Polyline outline = closedOutlineOf(Lanelet{.left = {left}, .right = {right}}.polygon());
    return intersect(outline, outline) || signedArea(outline) <= 0;
}

Polyline sliceOf(const Path& path, Interval stations)
{
    constexpr double closest = 0.4;
    Polyline points{path.pointAt(stations.low)};
    double last = stations.low;
    std::vector<double> all = path.stations();
    for (const double station : path.stations())
        if (std::abs(path.curvatureAt(station, 1)) > 0.5) // So that what is cut across at a kink is short.
            for (const double aside : {-12, -7, -3, 3, 7, 12})
                all.push_back(station + aside);
    std::ranges::sort(all);
    for (const double station : all) {
        if (station > last + closest && station < stations.high - closest) {
            points.push_back(path.pointAt(station));
            last = station;
        }
    }
    points.push_back(path.pointAt(stations.high));
    return points;
}

Polyline borderOf(const Polyline& line, double left)
{
    return untangled(shifted(line, left), line);
}

Polyline borderBetween(const Polyline& line, double left, Point first, Point last)
{
    Polyline border = shifted(line, left);
    const Point atFirst = first - border.front();
    const Point atLast = last - border.back();
    for (std::size_t i = 0; i < border.size(); ++i)
        border[i] = border[i] + between(atFirst, atLast, double(i) / double(border.size() - 1));
    return untangled(std::move(border), line);
}

} // namespace egoscope::generate

#include "app/sketch/Sketch.h"

#include "app/QtPaths.h"
#include "app/sketch/Alignment.h"
#include "model/io/Diagnostic.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace egoscope {
namespace {

Point toDecimetres(Point point)
{
    return {std::round(10 * point.x) / 10 + 0.0, std::round(10 * point.y) / 10 + 0.0};
}

} // namespace

std::vector<Polyline> roadsOf(RoadShape shape, int speedLimit)
{
    const double unit = std::max(15, (3 * speedLimit + 5) / 10);
    if (shape == RoadShape::Straight)
        return {{{0, 0}, {12 * unit, 0}}};
    if (shape == RoadShape::Bend)
        return {{{0, 0}, {7 * unit, unit}, {11 * unit, 6 * unit}}};
    return {{{0, 0}, {11 * unit, 0}}, {{5 * unit, -4 * unit}, {5 * unit, 4 * unit}}};
}

std::vector<RoadHandle> handlesOf(const Sketch& sketch)
{
    std::vector<RoadHandle> handles;
    for (std::size_t road = 0; road < sketch.roads.size(); ++road) {
        const Spline spline(sketch.roads[road]);
        for (std::size_t i = 0; i < sketch.roads[road].size(); ++i) {
            handles.push_back({road, i, false, sketch.roads[road][i]});
            if (i > 0)
                handles.push_back({road, i, true, spline.poseAt(i - 1, 0.5).position});
        }
    }
    std::ranges::stable_sort(handles, {}, &RoadHandle::isNew);
    return handles;
}

RoadHandle newHandleAt(const Sketch& sketch, Point point)
{
    std::pair<double, RoadHandle> best{largestNumber, {.isNew = true, .position = point}};
    for (std::size_t road = 0; road < sketch.roads.size(); ++road) {
        const Polyline& points = sketch.roads[road];
        for (std::size_t i = 0; i <= points.size(); ++i) {
            const Point before = i > 0 ? points[i - 1] : point;
            const Point after = i < points.size() ? points[i] : point;
            const double replaced = i > 0 && i < points.size() ? distance(before, after) : 0;
            if (const double detour = distance(before, point) + distance(point, after) - replaced; detour < best.first)
                best = {detour, {road, i, true, point}};
        }
    }
    return best.second;
}

Sketch withPoint(Sketch sketch, const RoadHandle& handle, Point place)
{
    Polyline& points = sketch.roads.at(handle.road);
    if (handle.isNew)
        points.emplace(points.begin() + std::ptrdiff_t(handle.index));
    points.at(handle.index) = toDecimetres(place);
    return sketch;
}

Sketch withoutPoint(Sketch sketch, const RoadHandle& handle)
{
    Polyline& points = sketch.roads.at(handle.road);
    points.erase(points.begin() + std::ptrdiff_t(handle.index));
    return sketch;
}

std::string describePoints(const Polyline& points)
{
    std::vector<std::string> words(points.size());
    std::ranges::transform(points, words.begin(), [](Point point) { return fmt::format("{},{}", point.x, point.y); });
    return fmt::to_string(fmt::join(words, " "));
}

Polyline readPoints(std::string_view text)
{
    static const QRegularExpression aroundComma(R"(\s*,\s*)");
    static const QRegularExpression pair(R"(^([-+]?\d{1,9}(?:\.\d*)?),([-+]?\d{1,9}(?:\.\d*)?)$)");
    Polyline points;
    for (const QString& word : textOf(text).simplified().replace(aroundComma, ",").split(' ', Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = pair.match(word);
        if (!match.hasMatch())
            throw InputError(
                {.problem = inQuotes(word.toStdString()) + " is no point", .remedy = "write them like 0,0 80,12.5"});
        points.push_back(toDecimetres({match.captured(1).toDouble(), match.captured(2).toDouble()}));
    }
    return points;
}

std::string describe(const Sketch& sketch)
{
    std::vector<std::string> roads(sketch.roads.size());
    std::ranges::transform(sketch.roads, roads.begin(), describePoints);
    return fmt::format("lanes={} oncoming={} limit={} road={}", sketch.lanes, sketch.oncomingLanes, sketch.speedLimit,
                       fmt::join(roads, " road="));
}

Sketch readSketch(std::string_view text)
{
    static const QRegularExpression whole(R"(^lanes=(\d) oncoming=(\d) limit=(\d{1,3}) road=(.*)$)");
    const QRegularExpressionMatch match = whole.match(textOf(text));
    if (!match.hasMatch())
        throw InputError({.problem = inQuotes(text) + " describes no road"});
    Sketch sketch{{}, match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()};
    for (const QString& road : match.captured(4).split(" road="))
        sketch.roads.push_back(readPoints(road.toStdString()));
    return sketch;
}

} // namespace egoscope

#include "app/generate/Stretches.h"

#include "model/geometry/Box.h"

namespace egoscope::generate {
namespace {

/// A parabola that cuts a corner by up to 3 m, or the corner itself where it is slight.
Polyline roundedCorner(Point before, Point corner, Point after)
{
    constexpr double slightest = 0.12;
    const double angle = std::abs(wrapAngle(headingOf(after - corner) - headingOf(corner - before)));
    const double room = 0.45 * std::min(distance(before, corner), distance(corner, after));
    if (angle < slightest || room < 0.5)
        return {corner};
    const double cut = std::min({room, 6 / std::sin(angle / 2), 25.0});
    const Point from = between(corner, before, cut / distance(corner, before));
    const Point to = between(corner, after, cut / distance(corner, after));
    const double pieces = std::max(1.0, std::min(std::ceil(angle / slightest), std::floor(cut)));
    Polyline points;
    for (int i = 0; i <= pieces; ++i)
        points.push_back(between(between(from, corner, i / pieces), between(corner, to, i / pieces), i / pieces));
    return points;
}

class Cutting {
public:
    Cutting(const OsmMap& map, std::span<const std::string_view> classes)
        : m_area(map.area.grown(0.01)), m_result{map.nodes}
    {
        std::vector<Stretch> pieces;
        for (const OsmWay& way : map.ways)
            if (std::ranges::count(classes, way.roadClass) > 0)
                clip(way, pieces);
        std::vector<int> uses(m_result.nodes.size());
        for (const Stretch& piece : pieces)
            for (const std::size_t node : piece.nodes)
                ++uses[node];
        for (const Stretch& piece : pieces) {
            for (auto first = piece.nodes.begin(); first + 1 != piece.nodes.end();) {
                const auto last = std::find_if(first + 1, piece.nodes.end() - 1,
                                               [&uses](std::size_t node) { return uses[node] > 1; });
                add(rounded({piece.way, {first, last + 1}}));
                first = last;
            }
        }
    }

    Stretches take() && { return std::move(m_result); }

private:
    [[nodiscard]] Point placeOf(std::size_t node) const { return m_result.nodes[node].position; }

    std::size_t newNode(Point position)
    {
        m_result.nodes.push_back({position});
        return m_result.nodes.size() - 1;
    }

    void clip(const OsmWay& way, std::vector<Stretch>& pieces)
    {
        const Box box(LocalFrame({m_area.centre()}), 0.5 * m_area.size());
        const auto nodeAt = [this](std::size_t node, Point cut) {
            return m_area.distanceTo(placeOf(node)) == 0 ? node : newNode(cut);
        };
        for (std::size_t i = 1; i < way.nodes.size(); ++i) {
            const std::optional<Segment> inside = box.clip({placeOf(way.nodes[i - 1]), placeOf(way.nodes[i])});
            if (!inside)
                continue;
            if (pieces.empty() || pieces.back().way != &way || pieces.back().nodes.back() != way.nodes[i - 1])
                pieces.push_back({&way, {nodeAt(way.nodes[i - 1], inside->from)}});
            pieces.back().nodes.push_back(nodeAt(way.nodes[i], inside->to));
        }
    }

    /// Lights stay where they are.
    Stretch rounded(const Stretch& rough)
    {
        Stretch stretch{rough.way, {rough.nodes.front()}};
        for (std::size_t i = 1; i + 1 < rough.nodes.size(); ++i) {
            const OsmNode node = m_result.nodes[rough.nodes[i]];
            stretch.givesWay |= node.givesWay;
            if (node.hasSignals)
                stretch.nodes.push_back(rough.nodes[i]);
            else
                for (const Point point :
                     roundedCorner(placeOf(rough.nodes[i - 1]), node.position, placeOf(rough.nodes[i + 1])))
                    stretch.nodes.push_back(newNode(point));
        }
        stretch.nodes.push_back(rough.nodes.back());
        return stretch;
    }

    void add(const Stretch& stretch)
    {
        constexpr double partLength = 100;
        Polyline points;
        std::ranges::transform(stretch.nodes, std::back_inserter(points),
                               [this](std::size_t node) { return placeOf(node); });
        const Path path(points);
        if (stretch.way->isRoundabout || bendSpeedOf(path, {0, path.length()}) >= stretch.way->speedLimit) {
            m_result.all.push_back(stretch);
            return;
        }
        const int parts = std::max(1, int(path.length() / partLength));
        Stretch part{stretch.way, {stretch.nodes.front()}, stretch.givesWay, 1};
        double station = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            station += distance(points[i - 1], points[i]);
            for (; part.bendPart < parts && station > path.length() * part.bendPart / parts + 1; ++part.bendPart) {
                const Point cut = path.pointAt(path.length() * part.bendPart / parts);
                if (distance(cut, placeOf(part.nodes.back())) > 1.5)
                    part.nodes.push_back(newNode(cut));
                m_result.all.push_back(part);
                part.nodes = {part.nodes.back()};
            }
            part.nodes.push_back(stretch.nodes[i]);
        }
        m_result.all.push_back(std::move(part));
    }

    Bounds m_area;
    Stretches m_result;
};

} // namespace

double bendSpeedOf(const Path& path, Interval stations)
{
    constexpr double lateralAcceleration = 4;
    constexpr double slowest = 5;
    constexpr double chord = 6;
    double curvature = 1e-6;
    for (int metres = 0; metres < stations.width(); metres += 2)
        curvature = std::max(curvature, std::abs(path.curvatureAt(stations.low + metres, chord)));
    return std::max(slowest, std::sqrt(lateralAcceleration / curvature));
}

Stretches stretchesOf(const OsmMap& map, std::span<const std::string_view> classes)
{
    return Cutting(map, classes).take();
}

} // namespace egoscope::generate

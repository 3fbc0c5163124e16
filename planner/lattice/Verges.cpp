#include "planner/lattice/Verges.h"

#include <ranges>

namespace egoscope::lattice {
namespace {

constexpr int stretchLength = 4;

/// For each stretch, all that a vehicle with its rear axle there can cover.
std::vector<Rectangle> areasAlong(const ReferenceLine& line, double reach)
{
    std::vector<Rectangle> areas;
    for (int first = 0; first <= line.length(); first += stretchLength) {
        const LinePoint middle = line.at(first + stretchLength / 2.0);
        const double outerLength = stretchLength * (1 + std::abs(middle.curvature) * reach);
        areas.push_back(Box(middle.frame, {outerLength / 2 + bodyReach, reach + bodyReach}).rectangle());
    }
    return areas;
}

} // namespace

RoadArea roadAlong(const RoadSections& road, const ReferenceLine& line, double from, double reach, double slack)
{
    std::vector<Bounds> windows;
    for (const Rectangle& area : areasAlong(line, reach) | std::views::drop(int(from / stretchLength)))
        windows.push_back(boundsOf(area).grown(slack));
    return {road, windows};
}

Verges::Verges(const RoadArea& road, const ReferenceLine& line, double reach, const Box& start) : m_reach(reach)
{
    for (const Rectangle& rectangle : areasAlong(line, reach)) {
        Stretch& stretch = m_stretches.emplace_back(Stretch{rectangle.frame()});
        for (const Segment& edge : road.edgesIn(rectangle))
            if (!start.clip(edge))
                stretch.edges.push_back(
                    {edge, Bounds::of(std::array{stretch.frame.toLocal(edge.from), stretch.frame.toLocal(edge.to)})});
    }
}

const Verges::Stretch& Verges::stretchAt(double station) const
{
    return m_stretches[std::size_t(Interval{0, double(m_stretches.size() - 1)}.clamp(station / stretchLength))];
}

bool Verges::touch(const Box& box, double station) const
{
    const Stretch& stretch = stretchAt(station);
    const Point centre = stretch.frame.toLocal(box.centre());
    const Point half = box.halfSizeIn(stretch.frame);
    const Bounds window{centre - half, centre + half};
    return std::ranges::any_of(stretch.edges,
                               [&](const Edge& edge) { return edge.local.meets(window) && box.clip(edge.segment); });
}

Verges::Flanks Verges::flanksOf(const Vehicle& vehicle, const LocalFrame& axle, double station) const
{
    constexpr double deepest = 0.3;  // An edge further beyond the middle than this is the far side of something else.
    constexpr double overhang = 0.1; // At each end, for what lies between the places that are asked about.
    const double length = vehicle.length + 2 * overhang;
    const double rear = vehicle.centreToRearAxle - length / 2;
    const double quarter = length / 4;
    Flanks flanks;
    flanks.right.fill({0, -m_reach});
    flanks.left.fill({0, m_reach});
    for (const Edge& edge : stretchAt(station).edges) {
        Point from = axle.toLocal(edge.segment.from);
        Point to = axle.toLocal(edge.segment.to);
        // The road is on an edge's right, so one that runs forward is a left verge.
        const double side = to.x > from.x ? 1 : -1;
        if (side < 0)
            std::swap(from, to);
        if (to.x <= rear || from.x >= rear + length || to.x == from.x)
            continue;
        const double slope = (to.y - from.y) / (to.x - from.x);
        for (std::size_t i = 0; i < flanks.left.size(); ++i) {
            const Interval part{std::max(from.x, rear + double(i) * quarter),
                                std::min(to.x, rear + double(i + 1) * quarter)};
            if (part.width() < 0)
                continue;
            const auto sideways = [&](double x) { return side * (from.y + slope * (x - from.x)); };
            const double x = side * slope > 0 ? part.low : part.high;
            Point& nearest = (side > 0 ? flanks.left : flanks.right)[i];
            if (sideways(x) < side * nearest.y && sideways(part.low + part.high - x) > -deepest)
                nearest = {x, side * std::max(sideways(x), -deepest)};
        }
    }
    return flanks;
}

} // namespace egoscope::lattice

#include "app/drawing/RoadEdges.h"

#include "app/drawing/PathPieces.h"

namespace egoscope {
namespace {

/// Surveyed lanes rarely meet exactly. A gap narrower than this, in metres, is no edge.
constexpr double widestSeam = 0.2;

/// One bound of a lane, and the side on which the lane ends: 1 for the left, -1 for the right.
struct Bound {
    const LaneletGraph& graph;
    Path path;
    double outwards;

    [[nodiscard]] bool isRoad(Point point) const
    {
        return std::ranges::any_of(graph.near(Bounds::around(point)), [point](const Lane* lane) {
            return lane->polygon.encloses(point) && lane->lanelet->isForVehicles();
        });
    }

    [[nodiscard]] bool isEdgeAt(double station) const
    {
        const Point here = path.pointAt(station);
        const Point seam = outwards * widestSeam * leftOf(direction(path.headingAt(station)));
        return !isRoad(here + seam) && !isRoad(here + 0.2 * seam);
    }

    /// Where an edge starts or ends, between two stations that differ in that.
    [[nodiscard]] double changeWithin(Interval stations) const
    {
        const bool startsAsEdge = isEdgeAt(stations.low);
        for (int halving = 0; halving < 5; ++halving)
            (isEdgeAt(stations.middle()) == startsAsEdge ? stations.low : stations.high) = stations.middle();
        return stations.middle();
    }

    void addEdgesTo(std::vector<Polyline>& edges) const
    {
        const int count = pieceCount(path, 1.5);
        const double spacing = path.length() / count;
        bool wasEdge = isEdgeAt(spacing / 2);
        double start = 0;
        for (int piece = 1; piece < count; ++piece) {
            const double station = (piece + 0.5) * spacing;
            if (isEdgeAt(station) == wasEdge)
                continue;
            const double change = changeWithin({station - spacing, station});
            if (wasEdge)
                edges.push_back(stretchOf(path, {start, change}));
            start = change;
            wasEdge = !wasEdge;
        }
        if (wasEdge)
            edges.push_back(stretchOf(path, {start, path.length()}));
    }
};

} // namespace

std::vector<Polyline> roadEdges(const LaneletGraph& graph)
{
    std::vector<Polyline> edges;
    for (const Lane& lane : graph.lanes()) {
        if (!lane.lanelet->isForVehicles())
            continue;
        // Some maps have their left and right bounds the wrong way round.
        const double leftwards = signedArea(lane.polygon.vertices()) < 0 ? -1 : 1;
        const auto addEdgesOf = [&](const LaneletBound& bound, double outwards) {
            const Lane* neighbour = bound.neighbour ? graph.find(bound.neighbour->lanelet) : nullptr;
            if (!neighbour || !neighbour->lanelet->isForVehicles())
                Bound{graph, Path(bound.points), outwards}.addEdgesTo(edges);
        };
        addEdgesOf(lane.lanelet->left, leftwards);
        addEdgesOf(lane.lanelet->right, -leftwards);
    }
    return edges;
}

} // namespace egoscope

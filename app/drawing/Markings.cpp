#include "app/drawing/Markings.h"

#include "app/drawing/Look.h"
#include "app/drawing/PathPieces.h"

namespace egoscope {
namespace {

bool isPainted(LineMarking marking)
{
    return marking != LineMarking::Unknown && marking != LineMarking::None;
}

/// Few files say which lanelets make up a junction, so a short lane that another one crosses counts too.
bool isInJunction(const Lane& lane, const LaneletGraph& graph)
{
    constexpr double longestConnector = 70;
    constexpr double leastCrossingAngle = 0.35;
    if (std::ranges::count(lane.lanelet->types, "intersection") > 0)
        return true;
    if (lane.centre.length() > longestConnector)
        return false;

    const int count = pieceCount(lane.centre, 2);
    for (int piece = 0; piece < count; ++piece) {
        const double station = (piece + 0.5) * lane.centre.length() / count;
        const Pose pose{lane.centre.pointAt(station), lane.centre.headingAt(station)};
        for (const Lane* other : graph.at(pose.position))
            if (other != &lane && other->lanelet->isForVehicles() && other->headingError(pose) > leastCrossingAngle)
                return true;
    }
    return false;
}

void addDashes(Drawing& drawing, const Polyline& line, Stroke stroke)
{
    const Path path(line);
    const int count = pieceCount(path, 9);
    const double period = path.length() / count;
    for (int dash = 0; dash < count; ++dash)
        drawing.addLine(stretchOf(path, {dash * period + period / 3, (dash + 1) * period - period / 3}), stroke);
}

Polyline shiftedLeft(const Polyline& line, double offset)
{
    const Path path(line);
    Polyline shifted;
    for (const double station : path.stations())
        shifted.push_back(path.pointAt(station) + offset * leftOf(direction(path.headingAt(station))));
    return shifted;
}

void addPainted(Drawing& drawing, const LaneletBound& bound)
{
    using enum LineMarking;
    const auto add = [&drawing](const Polyline& line, bool isDashed, Stroke stroke) {
        if (isDashed)
            addDashes(drawing, line, stroke);
        else
            drawing.addLine(line, stroke);
    };
    const LineMarking marking = bound.marking;
    if (marking == Dashed || marking == Solid) {
        add(bound.points, marking == Dashed, look::marking);
    } else if (marking == BroadDashed || marking == BroadSolid) {
        add(bound.points, marking == BroadDashed, look::broadMarking);
    } else if (marking == Curb || marking == LoweredCurb) {
        add(bound.points, marking == LoweredCurb, look::kerb);
    } else {
        const double offset = look::marking.metres;
        add(shiftedLeft(bound.points, offset), marking == DashedDashed || marking == DashedSolid, look::marking);
        add(shiftedLeft(bound.points, -offset), marking == DashedDashed || marking == SolidDashed, look::marking);
    }
}

/// The neighbour's own record of the bound that it shares with `lanelet`, or null.
const LaneletBound* sharedBound(const Lanelet& neighbour, Id lanelet)
{
    for (const LaneletBound* bound : {&neighbour.left, &neighbour.right})
        if (bound->neighbour && bound->neighbour->lanelet == lanelet)
            return bound;
    return nullptr;
}

/// `noneIsMeant` says whether to believe a bound that claims to have no marking.
void addBound(Drawing& drawing, const LaneletGraph& graph, const Lane& lane, const LaneletBound& bound,
              bool noneIsMeant)
{
    const Lane* neighbour = bound.neighbour ? graph.find(bound.neighbour->lanelet) : nullptr;
    const LaneletBound* shared = neighbour ? sharedBound(*neighbour->lanelet, lane.lanelet->id) : nullptr;
    const LineMarking theirs = shared ? shared->marking : LineMarking::Unknown;
    const bool neighbourGoesFirst = shared && neighbour->lanelet->id < lane.lanelet->id;

    if (isPainted(bound.marking)) {
        if (!neighbourGoesFirst || !isPainted(theirs))
            addPainted(drawing, bound);
        return;
    }
    if (!neighbour || neighbourGoesFirst || isPainted(theirs))
        return;
    if (noneIsMeant && (bound.marking == LineMarking::None || theirs == LineMarking::None))
        return;
    for (const Lane* side : {&lane, neighbour})
        if (!side->lanelet->isForVehicles() || isInJunction(*side, graph))
            return;
    if (bound.neighbour->sameDirection)
        addDashes(drawing, bound.points, look::impliedMarking);
    else
        drawing.addLine(bound.points, look::impliedMarking);
}

} // namespace

void addMarkings(Drawing& drawing, const LaneletGraph& graph)
{
    // Map converters write `no_marking` on every bound when they know of none.
    const bool noneIsMeant = std::ranges::any_of(graph.lanes(), [](const Lane& lane) {
        return isPainted(lane.lanelet->left.marking) || isPainted(lane.lanelet->right.marking);
    });
    for (const Lane& lane : graph.lanes()) {
        addBound(drawing, graph, lane, lane.lanelet->left, noneIsMeant);
        addBound(drawing, graph, lane, lane.lanelet->right, noneIsMeant);
        if (const std::optional<StopLine>& stop = lane.lanelet->stopLine)
            drawing.addLine({stop->line.from, stop->line.to}, look::stopLine);
    }
}

} // namespace egoscope

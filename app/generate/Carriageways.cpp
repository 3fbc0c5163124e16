#include "app/generate/Carriageways.h"

#include "app/generate/Borders.h"

#include <set>

namespace egoscope::generate {
namespace {

Point middleOf(const Segment& segment)
{
    return between(segment.from, segment.to, 0.5);
}

/// The driving direction at a line from a lane's left to its right.
Point aheadOf(const Segment& across)
{
    return direction(headingOf(leftOf(across.to - across.from)));
}

/// The stations of an edge's inner lane that are on the stage, and that its twin runs beside.
Interval stationsOf(const Edge& edge, Interval span)
{
    const Path& path = edge.inner();
    const Interval own{span.low / edge.length * path.length(), span.high / edge.length * path.length()};
    if (!edge.twin)
        return own;
    constexpr double near = 15;
    const Interval both{
        std::max(own.low, path.project(edge.twin->inner().points().back(), 0, near).station),
        std::min(own.high, path.project(edge.twin->inner().points().front(), path.length() - near).station)};
    return both.width() > 0.1 ? both : own;
}

} // namespace

Carriageways::Carriageways(const Network& network, const Stage& stage) : m_stage(stage), m_inward(network.inward())
{
    for (const auto& [edge, span] : stage)
        if (!m_roads.contains(edge->twin))
            draw(m_roads[edge] = {edge, stationsOf(*edge, span)});
    constexpr int rounds = 16;
    for (int round = 0; round < rounds; ++round) {
        std::set<std::pair<const Edge*, bool>> cramped;
        for (const auto& [edge, span] : stage) {
            for (const Link* link : linksOf(*edge))
                if (!hasRoom(*edge, *link))
                    cramped.insert({{edge, true}, {link->to, false}});
            if (isTwisted(left(*edge, 0), right(*edge, 0))) // By a kink close to an end.
                cramped.insert({{edge, true}, {edge, false}});
        }
        if (cramped.empty())
            break;
        for (const auto& [edge, atEnd] : cramped)
            shorten(*edge, atEnd);
    }
}

const Polyline& Carriageways::left(const Edge& edge, std::size_t lane) const
{
    return m_borders.at(&edge)[lane + (m_inward > 0 ? 1 : 0)];
}

const Polyline& Carriageways::right(const Edge& edge, std::size_t lane) const
{
    return m_borders.at(&edge)[lane + (m_inward > 0 ? 0 : 1)];
}

Segment Carriageways::entryOf(const Edge& edge, std::size_t lane) const
{
    return {left(edge, lane).front(), right(edge, lane).front()};
}

Segment Carriageways::exitOf(const Edge& edge, std::size_t lane) const
{
    return {left(edge, lane).back(), right(edge, lane).back()};
}

std::vector<const Link*> Carriageways::linksOf(const Edge& edge) const
{
    std::vector<const Link*> links;
    for (const Link& link : edge.links)
        if (hasEndOf(m_stage, edge) && hasStartOf(m_stage, *link.to))
            links.push_back(&link);
    return links;
}

/// Both sides must advance, and further than the lane moves sideways.
bool Carriageways::hasRoom(const Edge& edge, const Link& link) const
{
    const Segment from = exitOf(edge, link.fromLane);
    const Segment to = entryOf(*link.to, link.toLane);
    const LocalFrame frame({{}, headingOf(aheadOf(from) + aheadOf(to))});
    const double sideways = std::abs(frame.toLocal(middleOf(to) - middleOf(from)).y);
    const bool isStraight = dot(aheadOf(from), aheadOf(to)) > 0.9;
    return dot(aheadOf(from), aheadOf(to)) < -0.9 ||
           std::min(frame.toLocal(to.from - from.from).x, frame.toLocal(to.to - from.to).x) >
               0.5 + (isStraight ? 1.5 * sideways : 0);
}

void Carriageways::shorten(const Edge& edge, bool atEnd)
{
    constexpr double step = 0.3;
    const bool isLeading = m_roads.contains(&edge);
    Road& road = m_roads.at(isLeading ? &edge : edge.twin);
    if (road.stations.width() < 1 + step)
        return;
    if (atEnd == isLeading)
        road.stations.high -= step;
    else
        road.stations.low += step;
    draw(road);
}

void Carriageways::draw(const Road& road)
{
    const Polyline line = sliceOf(road.edge->inner(), road.stations);
    for (const Edge* edge : {road.edge, road.edge->twin}) {
        if (!edge)
            continue;
        std::vector<Polyline>& borders = m_borders[edge] = {};
        for (std::size_t i = 0; i <= edge->lanes.size(); ++i) {
            const double outward = (edge == road.edge ? -1 : 1) * double(edge->lanes.size() - i);
            borders.push_back(borderOf(line, m_inward * laneWidth * (0.5 + outward)));
            if (edge != road.edge)
                std::ranges::reverse(borders.back());
        }
    }
}

std::pair<Polyline, Polyline> Carriageways::boundsOf(const Edge& edge, const Link& link) const
{
    const Segment from = exitOf(edge, link.fromLane);
    const Segment to = entryOf(*link.to, link.toLane);
    const Path& before = edge.lanes[link.fromLane];
    const Path& after = link.to->lanes[link.toLane];

    // SUMO's line, from where our edge ends to where the next one starts.
    Polyline points{middleOf(from)};
    const auto append = [&points, &to](const Polyline& more) {
        for (const Point point : more)
            if (distance(point, points.back()) > 0.3 && distance(point, middleOf(to)) > 0.3)
                points.push_back(point);
    };
    if (const double station = before.project(middleOf(from)).station; station < before.length())
        append(sliceOf(before, {station, before.length()}));
    if (link.shape.size() > 2 || Path(link.shape).length() > 1)
        append(link.shape);
    if (const double station = after.project(middleOf(to)).station; station > 0)
        append(sliceOf(after, {0, station}));
    points.push_back(middleOf(to));
    const Path path(points);

    const double gap = distance(middleOf(exitOf(edge, 0)), middleOf(entryOf(*link.to, 0)));
    const int pieces = std::clamp(int(gap / 0.8), 2, 16);
    Polyline centre(pieces + 1);
    for (int i = 0; i <= pieces; ++i)
        centre[i] = path.pointAt(path.length() * i / pieces);
    for (int pass = 0; pass < 2; ++pass) {
        const Polyline rough = centre;
        for (int i = 1; i < pieces; ++i)
            centre[i] = between(rough[i], between(rough[i - 1], rough[i + 1], 0.5), 0.5);
    }
    return {borderBetween(centre, laneWidth / 2, from.from, to.from),
            borderBetween(centre, -laneWidth / 2, from.to, to.to)};
}

} // namespace egoscope::generate

#include "app/generate/Lanelets.h"

#include "app/generate/Borders.h"
#include "app/generate/Carriageways.h"
#include "model/road/Signals.h"

namespace egoscope::generate {
namespace {

bool leadsOntoMotorway(const Edge* edge)
{
    for (int hops = 0; hops < 10 && edge->way->isRamp() && !edge->links.empty(); ++hops)
        edge = edge->links.front().to;
    return edge->way->isMotorway;
}

std::vector<std::string> typesOf(const Edge& edge)
{
    if (edge.way->isMotorway)
        return {"highway", "mainCarriageWay"};
    if (edge.way->isRamp())
        return {"highway", leadsOntoMotorway(&edge) ? "accessRamp" : "exitRamp"};
    return {edge.way->isUrban ? "urban" : "country"};
}

bool coincide(const Polyline& first, const Polyline& second)
{
    return std::ranges::equal(first, second, [](Point a, Point b) { return distance(a, b) < 0.5; });
}

class RoadMaker {
public:
    RoadMaker(RoadBuilder& builder, const Network& network, const Stage& stage, const LightOffsets& offsets)
        : m_builder(builder), m_stage(stage), m_drivesOnLeft(network.drivesOnLeft), m_offsets(offsets),
          m_carriageways(network, stage)
    {
    }

    void make()
    {
        for (const auto& [edge, span] : m_stage)
            addLanes(*edge);
        std::map<std::string_view, std::vector<Id>> crossings;
        for (const auto& [edge, span] : m_stage) {
            const std::vector<Id> inner = addLinks(*edge);
            if (edge->endsAtCrossing && !edge->way->isMotorway)
                std::ranges::copy(inner, std::back_inserter(crossings[edge->to]));
            for (std::size_t lane = 0; lane < edge->lanes.size() && !inner.empty(); ++lane)
                addRules(*edge, lane);
        }
        for (const auto& [edge, span] : m_stage)
            if (edge->way->isMotorway || edge->isInRoundabout)
                crossings.erase(edge->to);
        for (const auto& [junction, inner] : crossings)
            m_builder.addIntersection(inner);
        m_builder.roundOffEnds();
        m_builder.weld(0.01);
    }

private:
    Id add(const Edge& edge, Polyline left, Polyline right, LineMarking marking)
    {
        const Id id = m_builder.add({.left = {std::move(left), marking},
                                     .right = {std::move(right), marking},
                                     .types = typesOf(edge),
                                     .oneWayUsers = {"vehicle"}});
        m_builder.limitSpeed(id, edge.way->speedLimit);
        return id;
    }

    LaneletBound& innerSide(Id lanelet) { return m_drivesOnLeft ? m_builder[lanelet].right : m_builder[lanelet].left; }
    LaneletBound& outerSide(Id lanelet) { return m_drivesOnLeft ? m_builder[lanelet].left : m_builder[lanelet].right; }

    void setSideBySide(Id outer, Id inner, LineMarking marking)
    {
        m_builder.setSideBySide(m_drivesOnLeft ? outer : inner, m_drivesOnLeft ? inner : outer);
        innerSide(outer).marking = outerSide(inner).marking = marking;
    }

    void addLanes(const Edge& edge)
    {
        std::vector<Id>& ids = m_lanelets[&edge];
        for (std::size_t lane = 0; lane < edge.lanes.size(); ++lane) {
            ids.push_back(
                add(edge, m_carriageways.left(edge, lane), m_carriageways.right(edge, lane), LineMarking::Solid));
            if (lane > 0)
                setSideBySide(ids[lane - 1], ids[lane], LineMarking::Dashed);
        }
        if (!m_lanelets.contains(edge.twin))
            return;
        const std::vector<Id>& oncoming = m_lanelets.at(edge.twin);
        m_builder.setOncoming(ids.back(), oncoming.back(), !m_drivesOnLeft);
        if (ids.size() == 1 && oncoming.size() == 1)
            innerSide(ids.back()).marking = innerSide(oncoming.back()).marking = LineMarking::Dashed;
    }

    std::vector<Id> addLinks(const Edge& edge)
    {
        std::vector<const Link*> links;
        std::vector<Id> ids;
        for (const Link* link : m_carriageways.linksOf(edge)) {
            auto [left, right] = m_carriageways.boundsOf(edge, *link);
            if (isTwisted(left, right)) // SUMO has some hairpins that no lane fits around.
                continue;
            links.push_back(link);
            ids.push_back(add(edge, std::move(left), std::move(right), LineMarking::None));
            m_builder.link(m_lanelets.at(&edge)[link->fromLane], ids.back());
            m_builder.link(ids.back(), m_lanelets.at(link->to)[link->toLane]);
        }
        for (std::size_t i = 0; i < links.size(); ++i)
            for (std::size_t j = 0; j < links.size(); ++j)
                if (links[i]->to == links[j]->to && links[i]->fromLane + 1 == links[j]->fromLane &&
                    links[i]->toLane + 1 == links[j]->toLane &&
                    coincide(innerSide(ids[i]).points, outerSide(ids[j]).points)) {
                    outerSide(ids[j]).points = innerSide(ids[i]).points;
                    setSideBySide(ids[i], ids[j],
                                  edge.endsAtCrossing && !edge.isFast() ? LineMarking::None : LineMarking::Dashed);
                }
        return ids;
    }

    /// One light for all the turns that show the same, or else a sign if all of the lane's links yield.
    void addRules(const Edge& edge, std::size_t lane)
    {
        std::vector<std::pair<std::vector<LightPhase>, unsigned>> cycles; // With a bit for each `Turn`.
        std::string letters;
        std::string_view program;
        for (const Link& link : edge.links) {
            if (link.fromLane != lane)
                continue;
            letters += link.rightOfWay;
            program = std::max(program, link.program);
            auto entry = std::ranges::find(cycles, link.cycle, [](const auto& each) { return each.first; });
            if (!link.cycle.empty())
                (entry == cycles.end() ? cycles.emplace_back(link.cycle, 0) : *entry).second |=
                    1U << unsigned(turnBy(turnBetween(edge, *link.to)));
        }
        constexpr std::array directions{"",      "left",      "straight",      "leftStraight",
                                        "right", "leftRight", "straightRight", "all"};
        const Id lanelet = m_lanelets.at(&edge)[lane];
        for (const auto& [cycle, turns] : cycles) {
            m_builder.addLight(lanelet, {.cycle = cycle,
                                         .offset = m_offsets.of(program),
                                         .direction = cycles.size() == 1 ? "all" : directions.at(turns)});
        }
        if (edge.endsAtCrossing && !edge.way->isMotorway && !letters.empty() &&
            letters.find_first_not_of('m') == std::string::npos)
            m_builder.addSign(lanelet, "205");
    }

    RoadBuilder& m_builder;
    const Stage& m_stage;
    bool m_drivesOnLeft;
    const LightOffsets& m_offsets;
    Carriageways m_carriageways;
    std::map<const Edge*, std::vector<Id>> m_lanelets;
};

} // namespace

void buildRoad(RoadBuilder& builder, const Network& network, const Stage& stage, const LightOffsets& offsets)
{
    RoadMaker(builder, network, stage, offsets).make();
}

} // namespace egoscope::generate

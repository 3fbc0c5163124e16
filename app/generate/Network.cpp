#include "app/generate/Network.h"

#include "app/generate/Sumo.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

#include <map>
#include <set>

namespace egoscope::generate {
namespace {

std::vector<std::string> split(std::string_view text, const char* separator)
{
    std::vector<std::string> words;
    return boost::split(words, text, boost::is_any_of(separator));
}

Polyline shapeOf(pugi::xml_node lane)
{
    Polyline points;
    for (const std::string& point : split(lane.attribute("shape").value(), " ")) {
        const std::vector<std::string> numbers = split(point, ",");
        points.push_back({parseNumber(numbers.at(0)).value(), parseNumber(numbers.at(1)).value()});
    }
    return points;
}

std::vector<LightPhase> cycleOf(pugi::xml_node program, std::size_t link)
{
    std::vector<LightPhase> cycle;
    for (const pugi::xml_node phase : program.children("phase")) {
        using enum LightColour;
        const char letter = std::string_view(phase.attribute("state").value()).at(link);
        const LightColour colour = letter == 'r'                    ? Red
                                   : letter == 'u'                  ? RedYellow
                                   : letter == 'y' || letter == 'Y' ? Yellow
                                                                    : Green;
        if (cycle.empty() || cycle.back().colour != colour)
            cycle.push_back({colour});
        cycle.back().duration +=
            TimeStep(std::round(parseNumber(phase.attribute("duration").value()).value() / stepSeconds));
    }
    return cycle;
}

FileContent convert(const Extract& extract, bool isLeftHand, const std::stop_token& stop)
{
    const std::string arguments = fmt::format(
        "--osm-files map.osm -t types.xml -o out.xml --default.lanewidth {} --lefthand {} --precision 3 "
        "--geometry.remove "
        "--osm.turn-lanes --roundabouts.guess --ramps.guess --junctions.join --no-turnarounds --rectangular-lane-cut "
        "--default.junctions.radius 5 --junctions.internal-link-detail 12 --junctions.limit-turn-speed 3.5 "
        "--junctions.scurve-stretch 0.7 "
        "--tls.guess-signals --tls.discard-simple --tls.default-type static --tls.cycle.time 60",
        laneWidth, isLeftHand);
    return runSumo("netconvert", std::array{&extract.file, &extract.types}, arguments, stop);
}

class NetworkReader {
public:
    NetworkReader(Network& network, const Extract& extract) : m_network(network), m_extract(extract) {}

    void read()
    {
        const pugi::xml_node root = m_network.xml.root();
        for (const pugi::xml_node edge : root.children("edge"))
            addEdge(edge);
        for (Edge& edge : m_network.edges)
            m_edges[edge.id] = &edge;
        for (const pugi::xml_node program : root.children("tlLogic"))
            m_programs[program.attribute("id").value()] = program;
        for (const pugi::xml_node link : root.children("connection"))
            m_onward[fmt::format("{}_{}", link.attribute("from").value(), link.attribute("fromLane").value())] =
                link.attribute("via").value();
        for (const pugi::xml_node link : root.children("connection"))
            if (m_edges.contains(link.attribute("from").value()))
                addLink(link);
        for (const pugi::xml_node ring : root.children("roundabout"))
            for (const std::string& id : split(ring.attribute("edges").value(), " "))
                m_edges.at(id)->isInRoundabout = true;
        findCrossingsAndTwins();
    }

private:
    void addEdge(pugi::xml_node element)
    {
        if (element.attribute("function")) {
            for (const pugi::xml_node lane : element.children("lane"))
                m_innerLanes[lane.attribute("id").value()] = lane;
            return;
        }
        // An id starts with its way's, which is negative for the other direction.
        Edge edge{.id = element.attribute("id").value(),
                  .from = element.attribute("from").value(),
                  .to = element.attribute("to").value(),
                  .way = m_extract.ways.at(std::abs(element.attribute("id").as_llong()) - 1),
                  .length = parseNumber(element.child("lane").attribute("length").value()).value()};
        edge.isInRoundabout = edge.way->isRoundabout;
        for (const pugi::xml_node lane : element.children("lane"))
            edge.lanes.emplace_back(shapeOf(lane));
        m_network.edges.push_back(std::move(edge));
    }

    void addLink(pugi::xml_node element)
    {
        Edge& from = *m_edges.at(element.attribute("from").value());
        Edge& to = *m_edges.at(element.attribute("to").value());
        Link& link = from.links.emplace_back(Link{.fromLane = element.attribute("fromLane").as_uint(),
                                                  .to = &to,
                                                  .toLane = element.attribute("toLane").as_uint(),
                                                  .rightOfWay = *element.attribute("state").value(),
                                                  .program = element.attribute("tl").value()});
        for (std::string via = element.attribute("via").value(); !via.empty(); via = m_onward.at(via))
            std::ranges::copy(shapeOf(m_innerLanes.at(via)), std::back_inserter(link.shape));
        if (const pugi::xml_attribute index = element.attribute("linkIndex"); index && index.as_int() >= 0)
            link.cycle = cycleOf(m_programs.at(std::string(link.program)), index.as_uint());
        if (std::ranges::count(to.sources, &from) == 0)
            to.sources.push_back(&from);
    }

    bool liesBeside(const Edge& edge, const Edge& other) const
    {
        const auto [station, offset] = edge.inner().project(other.inner().pointAt(other.inner().length() / 2));
        return std::abs(offset - m_network.inward() * laneWidth) < 0.3 && station > 0 &&
               station < edge.inner().length();
    }

    void findCrossingsAndTwins()
    {
        std::multimap<std::pair<std::string_view, std::string_view>, Edge*> byEnds;
        for (Edge& edge : m_network.edges) {
            for (auto [other, end] = byEnds.equal_range({edge.to, edge.from}); other != end; ++other)
                if (!edge.twin && !other->second->twin && liesBeside(edge, *other->second) &&
                    liesBeside(*other->second, edge))
                    std::tie(edge.twin, other->second->twin) = std::pair(other->second, &edge);
            byEnds.emplace(std::pair(edge.from, edge.to), &edge);
        }
        std::map<std::string_view, double> arms;
        for (const Edge& edge : m_network.edges)
            for (const std::string_view end : {edge.from, edge.to})
                arms[end] += byEnds.contains({edge.to, edge.from}) ? 0.5 : 1;
        for (Edge& edge : m_network.edges)
            edge.endsAtCrossing = arms[edge.to] >= 3;
    }

    Network& m_network;
    const Extract& m_extract;

    std::map<std::string, Edge*> m_edges;
    std::map<std::string, pugi::xml_node> m_innerLanes;
    std::map<std::string, pugi::xml_node> m_programs;
    std::map<std::string, std::string> m_onward; ///< The lane inside a junction that follows another, or nothing.
};

} // namespace

Pose Edge::poseAt(double position) const
{
    const double station = position / length * inner().length();
    return {inner().pointAt(station), inner().headingAt(station)};
}

std::vector<const Edge*> Edge::targets() const
{
    std::set<const Edge*> all;
    for (const Link& link : links)
        all.insert(link.to);
    return {all.begin(), all.end()};
}

double turnBetween(const Edge& from, const Edge& to)
{
    return wrapAngle(to.poseAt(0).heading - from.poseAt(from.length).heading);
}

Network::Network(const Extract& extract, bool isLeftHand, const std::stop_token& stop)
    : file(convert(extract, isLeftHand, stop)), xml(file, "net", "a SUMO network"), drivesOnLeft(isLeftHand)
{
    NetworkReader(*this, extract).read();
}

} // namespace egoscope::generate

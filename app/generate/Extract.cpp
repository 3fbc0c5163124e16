#include "app/generate/Extract.h"

#include "model/geometry/Box.h"
#include "model/io/ElementWriter.h"

#include <fmt/core.h>

#include <map>

namespace egoscope::generate {
namespace {

void appendTag(pugi::xml_node element, std::string_view key, std::string_view value)
{
    pugi::xml_node tag = element.append_child("tag");
    tag.append_attribute("k").set_value(key.data(), key.size());
    tag.append_attribute("v").set_value(value.data(), value.size());
}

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

class Extracting {
public:
    Extracting(const OsmMap& map, std::span<const std::string_view> classes)
        : m_map(map), m_nodes(map.nodes), m_root(m_document.append_child("osm"))
    {
        for (const OsmWay& way : map.ways)
            if (std::ranges::count(classes, way.roadClass) > 0)
                clip(way);
        m_uses.resize(m_nodes.size());
        for (const Piece& piece : m_pieces)
            for (const std::size_t node : piece.nodes)
                ++m_uses[node];
    }

    /// netconvert wants the nodes first, then the ways, then the relations.
    Extract write() &&
    {
        Extract extract;
        for (Piece& piece : m_pieces)
            roundCorners(piece);
        for (std::size_t i = 0; i < m_nodes.size(); ++i)
            if (i >= m_uses.size() || m_uses[i] > 0)
                appendNode(i);
        for (const Piece& piece : m_pieces) {
            extract.ways.push_back(piece.way);
            appendWay(piece, extract.ways.size());
        }
        for (const TurnRule& rule : m_map.turnRules)
            appendRule(rule);
        TextWriter output;
        m_document.save(output, "");
        extract.file = {"map.osm", std::move(output.text)};
        return extract;
    }

private:
    struct Piece {
        const OsmWay* way = nullptr;
        std::vector<std::size_t> nodes;
    };

    std::size_t newNode(Point position)
    {
        m_nodes.push_back({position});
        return m_nodes.size() - 1;
    }

    void clip(const OsmWay& way)
    {
        const Bounds area = m_map.area.grown(0.01);
        const Box box(LocalFrame({area.centre()}), 0.5 * area.size());
        const auto nodeAt = [&](std::size_t node, Point cut) {
            return area.distanceTo(m_nodes[node].position) == 0 ? node : newNode(cut);
        };
        for (std::size_t i = 1; i < way.nodes.size(); ++i) {
            const std::optional<Segment> inside =
                box.clip({m_nodes[way.nodes[i - 1]].position, m_nodes[way.nodes[i]].position});
            if (!inside)
                continue;
            if (m_pieces.empty() || m_pieces.back().way != &way || m_pieces.back().nodes.back() != way.nodes[i - 1]) {
                m_piecesOfWays.emplace(way.id, m_pieces.size());
                m_pieces.push_back({&way, {nodeAt(way.nodes[i - 1], inside->from)}});
            }
            m_pieces.back().nodes.push_back(nodeAt(way.nodes[i], inside->to));
        }
    }

    /// Junctions and lights stay where they are.
    void roundCorners(Piece& piece)
    {
        std::vector nodes{piece.nodes.front()};
        for (std::size_t i = 1; i < piece.nodes.size(); ++i) {
            const std::size_t node = piece.nodes[i];
            if (i + 1 == piece.nodes.size() || m_uses[node] > 1 || m_nodes[node].hasSignals)
                nodes.push_back(node);
            else
                for (const Point point : roundedCorner(m_nodes[piece.nodes[i - 1]].position, m_nodes[node].position,
                                                       m_nodes[piece.nodes[i + 1]].position))
                    nodes.push_back(newNode(point));
        }
        piece.nodes = std::move(nodes);
    }

    pugi::xml_node appendElement(const char* name, std::size_t id)
    {
        pugi::xml_node element = m_root.append_child(name);
        element.append_attribute("id") = id;
        return element;
    }

    void appendNode(std::size_t index)
    {
        pugi::xml_node node = appendElement("node", index + 1);
        const GeoPoint place = m_map.projection.toGeo(m_nodes[index].position);
        node.append_attribute("lat") = fmt::format("{:.9f}", place.latitude).c_str();
        node.append_attribute("lon") = fmt::format("{:.9f}", place.longitude).c_str();
        if (m_nodes[index].hasSignals)
            appendTag(node, "highway", "traffic_signals");
    }

    void appendWay(const Piece& piece, std::size_t id)
    {
        const OsmWay& way = *piece.way;
        pugi::xml_node element = appendElement("way", id);
        for (const std::size_t node : piece.nodes)
            element.append_child("nd").append_attribute("ref") = node + 1;
        // SUMO keeps cars off service roads and tracks.
        const bool isClosed = way.roadClass == "service" || way.roadClass == "track";
        const bool hasLinks = std::ranges::count(std::span(roadClasses).first(5), way.roadClass) > 0;
        appendTag(
            element, "highway",
            fmt::format("{}{}", isClosed ? "living_street" : way.roadClass, way.isLink && hasLinks ? "_link" : ""));
        appendTag(element, "maxspeed", fmt::format("{:.2f}", 3.6 * way.speedLimit));
        if (way.isRoundabout)
            appendTag(element, "junction", "roundabout");
        for (const auto& [key, value] : way.laneTags)
            appendTag(element, key, value);
    }

    /// Zero when that way is left out there.
    std::size_t pieceAt(Id way, std::size_t node) const
    {
        for (auto [piece, end] = m_piecesOfWays.equal_range(way); piece != end; ++piece)
            if (std::ranges::count(m_pieces[piece->second].nodes, node) > 0)
                return piece->second + 1;
        return 0;
    }

    void appendRule(const TurnRule& rule)
    {
        const std::size_t from = pieceAt(rule.from, rule.via);
        const std::size_t to = pieceAt(rule.to, rule.via);
        if (from == 0 || to == 0)
            return;
        pugi::xml_node relation = appendElement("relation", &rule - m_map.turnRules.data() + 1);
        for (const auto& [type, id, role] :
             {std::tuple("way", from, "from"), std::tuple("node", rule.via + 1, "via"), std::tuple("way", to, "to")}) {
            pugi::xml_node member = relation.append_child("member");
            member.append_attribute("type") = type;
            member.append_attribute("ref") = id;
            member.append_attribute("role") = role;
        }
        appendTag(relation, "type", "restriction");
        appendTag(relation, "restriction", rule.restriction);
    }

    const OsmMap& m_map;
    std::vector<OsmNode> m_nodes;
    std::vector<int> m_uses;
    std::vector<Piece> m_pieces;
    std::multimap<Id, std::size_t> m_piecesOfWays;
    pugi::xml_document m_document;
    pugi::xml_node m_root;
};

} // namespace

Extract extractOf(const OsmMap& map, std::span<const std::string_view> classes)
{
    return Extracting(map, classes).write();
}

} // namespace egoscope::generate

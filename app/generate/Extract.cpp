#include "app/generate/Extract.h"

#include "app/generate/Stretches.h"
#include "model/io/ElementWriter.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace egoscope::generate {
namespace {

void appendTag(pugi::xml_node element, std::string_view key, std::string_view value)
{
    pugi::xml_node tag = element.append_child("tag");
    tag.append_attribute("k").set_value(key.data(), key.size());
    tag.append_attribute("v").set_value(value.data(), value.size());
}

/// The higher has the right of way. A sign counts for more than the class of the road.
int priorityOf(const Stretch& stretch)
{
    const auto rank = int(roadClasses.end() - std::ranges::find(roadClasses, stretch.way->roadClass));
    return 2 * rank - (stretch.way->isLink ? 1 : 0) + (stretch.givesWay ? 0 : 2 * int(roadClasses.size()));
}

class Extracting {
public:
    Extracting(const OsmMap& map, std::span<const std::string_view> classes)
        : m_map(map), m_stretches(stretchesOf(map, classes)), m_root(m_document.append_child("osm"))
    {
    }

    /// netconvert wants the nodes first, then the ways, then the relations.
    Extract write() &&
    {
        Extract extract;
        std::set<std::size_t> nodes;
        for (const Stretch& stretch : m_stretches.all)
            nodes.insert(stretch.nodes.begin(), stretch.nodes.end());
        for (const std::size_t node : nodes)
            appendNode(node);
        for (const Stretch& stretch : m_stretches.all) {
            extract.ways.push_back(stretch.way);
            appendWay(stretch, extract.ways.size());
        }
        for (const TurnRule& rule : m_map.turnRules)
            appendRule(rule);
        TextWriter output;
        m_document.save(output, "");
        extract.file = {"map.osm", std::move(output.text)};
        extract.types = {"types.xml", "<types>\n"};
        for (const auto& [name, attributes] : m_types)
            extract.types.bytes += fmt::format("<type id=\"highway.{}\" {}/>\n", name, attributes);
        extract.types.bytes += "</types>\n";
        return extract;
    }

private:
    pugi::xml_node appendElement(const char* name, std::size_t id)
    {
        pugi::xml_node element = m_root.append_child(name);
        element.append_attribute("id") = id;
        return element;
    }

    void appendNode(std::size_t index)
    {
        pugi::xml_node node = appendElement("node", index + 1);
        const GeoPoint place = m_map.projection.toGeo(m_stretches.nodes[index].position);
        node.append_attribute("lat") = fmt::format("{:.9f}", place.latitude).c_str();
        node.append_attribute("lon") = fmt::format("{:.9f}", place.longitude).c_str();
        if (m_stretches.nodes[index].hasSignals)
            appendTag(node, "highway", "traffic_signals");
    }

    void appendWay(const Stretch& stretch, std::size_t id)
    {
        const OsmWay& way = *stretch.way;
        pugi::xml_node element = appendElement("way", id);
        for (const std::size_t node : stretch.nodes)
            element.append_child("nd").append_attribute("ref") = node + 1;
        for (const std::size_t end : {stretch.nodes.front(), stretch.nodes.back()})
            m_waysByEnd[{way.id, end}] = id;

        const int lanes = way.isMotorway ? 2 : 1;
        const std::string type = fmt::format("rank{}by{}", priorityOf(stretch), lanes);
        m_types[type] =
            fmt::format(R"(priority="{}" numLanes="{}" speed="14" oneway="false")", priorityOf(stretch), lanes);
        appendTag(element, "highway", type);
        appendTag(element, "oneway", way.isOneWay ? "yes" : "no");
        // netconvert joins stretches unless they differ, as by a trifle in their limits.
        const double trifle = stretch.bendPart == 0 ? 0 : 0.1 * (1 + stretch.bendPart % 2);
        appendTag(element, "maxspeed", fmt::format("{:.2f}", 3.6 * way.speedLimit - trifle));
        if (way.isRoundabout)
            appendTag(element, "junction", "roundabout");
        for (const auto& [key, value] : way.laneTags)
            appendTag(element, key, value);
    }

    void appendRule(const TurnRule& rule)
    {
        const auto from = m_waysByEnd.find({rule.from, rule.via});
        const auto to = m_waysByEnd.find({rule.to, rule.via});
        if (from == m_waysByEnd.end() || to == m_waysByEnd.end())
            return;
        pugi::xml_node relation = appendElement("relation", &rule - m_map.turnRules.data() + 1);
        for (const auto& [type, id, role] :
             {std::tuple("way", from->second, "from"), std::tuple("node", rule.via + 1, "via"),
              std::tuple("way", to->second, "to")}) {
            pugi::xml_node member = relation.append_child("member");
            member.append_attribute("type") = type;
            member.append_attribute("ref") = id;
            member.append_attribute("role") = role;
        }
        appendTag(relation, "type", "restriction");
        appendTag(relation, "restriction", rule.restriction);
    }

    const OsmMap& m_map;
    Stretches m_stretches;
    std::map<std::pair<Id, std::size_t>, std::size_t> m_waysByEnd; ///< By the map's way and a node.
    std::map<std::string, std::string> m_types;
    pugi::xml_document m_document;
    pugi::xml_node m_root;
};

} // namespace

Extract extractOf(const OsmMap& map, std::span<const std::string_view> classes)
{
    return Extracting(map, classes).write();
}

} // namespace egoscope::generate

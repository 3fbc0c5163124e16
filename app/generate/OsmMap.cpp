#include "app/generate/OsmMap.h"

#include "app/QtPaths.h"
#include "app/generate/DrivingSide.h"
#include "model/io/Fingerprint.h"
#include "model/io/XmlFile.h"

#include <QRegularExpression>

#include <fmt/core.h>

#include <set>
#include <unordered_map>

namespace egoscope {
namespace {

constexpr double kmh = 1 / 3.6;

std::string_view tagOf(pugi::xml_node element, const char* key)
{
    return element.find_child_by_attribute("tag", "k", key).attribute("v").value();
}

bool isOneOf(std::string_view value, std::initializer_list<std::string_view> values)
{
    return std::ranges::count(values, value) > 0;
}

/// Editors keep what was deleted in the file.
bool isDeleted(pugi::xml_node element)
{
    return isOneOf(element.attribute("action").value(), {"delete"}) || !element.attribute("visible").as_bool(true);
}

std::optional<double> limitIn(std::string_view tag)
{
    static const QRegularExpression amount(R"(^(?:[A-Z]{2}:zone:?)?\s*(\d+(?:\.\d+)?)\s*(mph)?)");
    const QRegularExpressionMatch match = amount.match(textOf(tag));
    const double limit = match.captured(1).toDouble() * (match.captured(2).isEmpty() ? kmh : 0.44704);
    if (Interval{1, 70}.contains(limit))
        return limit;
    for (const auto& [word, meaning] : {std::pair("walk", 10), {"living_street", 10}, {"urban", 50}, {"none", 130}})
        if (tag.ends_with(word))
            return meaning * kmh;
    return std::nullopt;
}

/// The lowest of those for either direction; zero when there is none.
double taggedLimitOf(pugi::xml_node way)
{
    double lowest = 0;
    for (const char* key : {"maxspeed", "maxspeed:forward", "maxspeed:backward"})
        if (const std::optional<double> limit = limitIn(tagOf(way, key)); limit && (lowest == 0 || *limit < lowest))
            lowest = *limit;
    return lowest;
}

/// By the most particular tag that it has.
bool admitsCars(pugi::xml_node way)
{
    for (const char* key : {"motorcar", "motor_vehicle", "vehicle", "access"})
        if (!tagOf(way, key).empty())
            return tagOf(way, key) != "no";
    return true;
}

/// A lane for turning in both directions is left out, as are counts that make no sense.
std::vector<std::pair<std::string, std::string>> laneTagsOf(pugi::xml_node way)
{
    const auto countOf = [way](const char* key) { return textOf(tagOf(way, key)).toInt(); };
    std::vector<std::pair<std::string, std::string>> tags;
    for (const auto& [key, count] : {std::pair("lanes", countOf("lanes") - countOf("lanes:both_ways")),
                                     {"lanes:forward", countOf("lanes:forward")},
                                     {"lanes:backward", countOf("lanes:backward")}})
        if (count > 0 && count <= 16)
            tags.emplace_back(key, std::to_string(count));
    for (const char* key : {"turn:lanes", "turn:lanes:forward", "turn:lanes:backward"})
        if (!tagOf(way, key).empty())
            tags.emplace_back(key, tagOf(way, key));
    return tags;
}

double usualLimitOf(const OsmWay& way)
{
    if (way.isRamp())
        return 70 * kmh;
    if (way.roadClass == "motorway")
        return 130 * kmh;
    if (isOneOf(way.roadClass, {"living_street", "service", "track"}))
        return 20 * kmh;
    if (way.isUrban && !way.isMotorway)
        return 50 * kmh;
    return (isOneOf(way.roadClass, {"trunk", "primary", "secondary"}) ? 100 : 70) * kmh;
}

/// The squares of the map in which something is mapped that belongs to a town.
class Town {
public:
    void mark(Point point) { m_cells.insert(cellOf(point)); }

    [[nodiscard]] bool isNear(Point point) const
    {
        const auto [column, row] = cellOf(point);
        for (int i = 0; i < 9; ++i)
            if (m_cells.contains({column + i % 3 - 1, row + i / 3 - 1}))
                return true;
        return false;
    }

private:
    static std::pair<int, int> cellOf(Point point)
    {
        constexpr double side = 100;
        return {int(std::floor(point.x / side)), int(std::floor(point.y / side))};
    }

    std::set<std::pair<int, int>> m_cells;
};

class OsmReader {
public:
    explicit OsmReader(const FileContent& file) : m_xml(file, "osm", "an OpenStreetMap file")
    {
        m_map.name = file.path.stem();
        m_map.fingerprint = fingerprintOf(file.bytes);
    }

    OsmMap read() &&
    {
        const pugi::xml_node root = m_xml.root();
        if (const pugi::xml_node remark = root.child("remark"); textOf(remark).find("error") != std::string::npos)
            m_xml.fail(remark, "Overpass did not finish: " + oneLine(textOf(remark).substr(0, 200)),
                       "fetch a smaller box, or try again later");
        for (const pugi::xml_node node : root.children("node"))
            if (!isDeleted(node))
                addNode(m_xml.id(node, "id"), node);
        for (const pugi::xml_node way : root.children("way"))
            if (!isDeleted(way) && !tagOf(way, "highway").empty())
                addWay(way);
        if (m_map.ways.empty())
            m_xml.fail(root, "there is no road for cars in it", "choose another area, with the nodes of its ways");
        for (const pugi::xml_node relation : root.children("relation"))
            addTurnRule(relation);
        for (OsmWay& way : m_map.ways)
            complete(way);
        m_map.area = boundsOfRoads(m_map);
        m_map.drivesOnLeft = drivesOnLeft(m_map);
        return std::move(m_map);
    }

private:
    double degrees(pugi::xml_node node, const char* name, double limit) const
    {
        const std::string_view text = node.attribute(name).value();
        const std::optional<double> value = parseNumber(text);
        if (!value || !Interval{-limit, limit}.contains(*value))
            m_xml.fail(
                node, fmt::format("the {} of <{}> is {}", name, node.name(), text.empty() ? "missing" : inQuotes(text)),
                fmt::format("give degrees from -{0} to {0}, with a decimal point", limit));
        return *value;
    }

    void addNode(Id id, pugi::xml_node node)
    {
        const GeoPoint place{degrees(node, "lat", 90), degrees(node, "lon", 180)};
        if (m_map.nodes.empty())
            m_map.projection = GeoProjection(place);
        const std::string_view use = tagOf(node, "highway");
        if (m_nodes.try_emplace(id, m_map.nodes.size()).second)
            m_map.nodes.push_back(
                {m_map.projection.toPlane(place), use == "traffic_signals", isOneOf(use, {"stop", "give_way"})});
        if (isOneOf(use, {"traffic_signals", "crossing", "street_lamp"}))
            m_town.mark(m_map.projection.toPlane(place));
    }

    /// An extract may lack some of a way's nodes, and Overpass may put their places into the way itself.
    std::vector<std::vector<std::size_t>> piecesOf(pugi::xml_node way)
    {
        std::vector<std::vector<std::size_t>> pieces(1);
        for (const pugi::xml_node reference : way.children("nd")) {
            const Id id = m_xml.id(reference, "ref");
            if (reference.attribute("lat"))
                addNode(id, reference);
            if (const auto node = m_nodes.find(id); node == m_nodes.end())
                pieces.emplace_back();
            else if (pieces.back().empty() || pieces.back().back() != node->second)
                pieces.back().push_back(node->second);
        }
        std::erase_if(pieces, [](const auto& piece) { return piece.size() < 2; });
        return pieces;
    }

    static OsmWay describe(pugi::xml_node element, std::string_view roadClass)
    {
        const std::string_view oneWay = tagOf(element, "oneway");
        const std::string_view junction = tagOf(element, "junction");
        OsmWay way{.roadClass = roadClass,
                   .isLink = tagOf(element, "highway").ends_with("_link"),
                   .isOneWay = oneWay.empty() ? roadClass == "motorway" || junction == "roundabout"
                                              : isOneOf(oneWay, {"yes", "true", "1", "-1", "reversible"}),
                   .isUrban = tagOf(element, "lit") == "yes",
                   .speedLimit = taggedLimitOf(element),
                   .laneTags = laneTagsOf(element)};
        way.isRoundabout = way.isOneWay && isOneOf(junction, {"roundabout", "circular"});
        const bool isFastTrunk = roadClass == "trunk" && way.isOneWay &&
                                 (way.speedLimit >= 80 * kmh || tagOf(element, "motorroad") == "yes");
        way.isMotorway = !way.isLink && !way.isRoundabout && (roadClass == "motorway" || isFastTrunk);
        return way;
    }

    void addWay(pugi::xml_node element)
    {
        const std::string_view use = tagOf(element, "highway");
        const auto* roadClass = std::ranges::find(roadClasses, use.substr(0, use.rfind("_link")));
        const bool isOpen = roadClass != roadClasses.end() && tagOf(element, "area") != "yes" && admitsCars(element);
        for (std::vector<std::size_t>& piece : piecesOf(element)) {
            if (isOneOf(use, {"residential", "living_street", "pedestrian"}) || tagOf(element, "footway") == "sidewalk")
                for (const std::size_t node : piece)
                    m_town.mark(m_map.nodes[node].position);
            if (!isOpen)
                continue;
            OsmWay& way = m_map.ways.emplace_back(describe(element, *roadClass));
            way.id = m_xml.id(element, "id");
            way.nodes = std::move(piece);
            if (tagOf(element, "oneway") == "-1")
                std::ranges::reverse(way.nodes);
            if (!way.isMotorway && !way.isRamp() && !isOneOf(use, {"service", "track"}))
                m_slowNodes.insert(way.nodes.begin(), way.nodes.end());
        }
    }

    void addTurnRule(pugi::xml_node relation)
    {
        const auto member = [relation](const char* role) {
            return relation.find_child_by_attribute("member", "role", role);
        };
        const auto idOf = [&member](const char* role) { return Id(member(role).attribute("ref").as_llong()); };
        const auto via = m_nodes.find(idOf("via"));
        if (!isDeleted(relation) && !tagOf(relation, "restriction").empty() && via != m_nodes.end() &&
            isOneOf(member("via").attribute("type").value(), {"node"}))
            m_map.turnRules.push_back(
                {idOf("from"), via->second, idOf("to"), std::string(tagOf(relation, "restriction"))});
    }

    void complete(OsmWay& way)
    {
        const auto isLevelJunction = [this](std::size_t node) {
            return m_map.nodes[node].hasSignals || m_slowNodes.contains(node);
        };
        if (way.roadClass == "trunk" && std::ranges::any_of(way.nodes, isLevelJunction))
            way.isMotorway = false;
        std::size_t inTown = 0;
        for (const std::size_t node : way.nodes)
            inTown += m_town.isNear(m_map.nodes[node].position);
        if (way.speedLimit > 0)
            way.isUrban = way.speedLimit < 51 * kmh || (way.speedLimit < 75 * kmh && 2 * inTown >= way.nodes.size());
        else
            way.isUrban = way.isUrban || 2 * inTown >= way.nodes.size();
        if (way.speedLimit == 0)
            way.speedLimit = usualLimitOf(way);
    }

    XmlFile m_xml;
    OsmMap m_map;
    std::unordered_map<Id, std::size_t> m_nodes;
    std::set<std::size_t> m_slowNodes; ///< Those of public roads that are no motorways or ramps.
    Town m_town;
};

} // namespace

Bounds boundsOfRoads(const OsmMap& map)
{
    Bounds bounds;
    for (const OsmWay& way : map.ways)
        for (const std::size_t node : way.nodes)
            bounds.add(Bounds::around(map.nodes[node].position));
    return bounds;
}

OsmMap readOsm(const FileContent& file)
{
    if (isOneOf(file.path.extension().native(), {".pbf", ".gz", ".bz2"}))
        throw InputError({file.path, 0, "is packed, and only OpenStreetMap's plain XML is read",
                          "convert it with: osmium cat FILE -o map.osm"});
    return OsmReader(file).read();
}

} // namespace egoscope

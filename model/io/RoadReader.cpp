#include "model/io/RoadReader.h"

#include "model/io/RoadNames.h"

namespace egoscope {
namespace {

/// `names` are in the order of the enumeration, whose first value stands for any other word.
template <typename Enumeration, std::size_t Count>
Enumeration named(pugi::xml_node element, const std::array<std::string_view, Count>& names)
{
    const auto* found = std::ranges::find(names, textOf(element));
    return found == names.end() ? Enumeration{} : Enumeration(found - names.begin());
}

LineMarking readMarking(pugi::xml_node parent)
{
    return named<LineMarking>(parent.child("lineMarking"), markingNames);
}

bool readFlag(pugi::xml_node element, bool whenAbsent)
{
    return element ? textOf(element).find_first_of("1tT") == 0 : whenAbsent;
}

LaneletBound readBound(const ScenarioElements& xml, pugi::xml_node bound, pugi::xml_node adjacent)
{
    LaneletBound result{xml.points(bound, 2), readMarking(bound)};
    if (adjacent)
        result.neighbour = {xml.id(adjacent, "ref"),
                            adjacent.attribute("drivingDir").value() == std::string_view("same")};
    return result;
}

StopLine readStopLine(ScenarioElements& xml, pugi::xml_node element, const Lanelet& lanelet)
{
    Polyline ends;
    for (const pugi::xml_node point : element.children("point")) {
        const std::optional<double> x = xml.inessential(point.child("x"));
        const std::optional<double> y = xml.inessential(point.child("y"));
        if (x && y)
            ends.push_back({*x, *y});
    }
    if (ends.size() < 2)
        ends = {lanelet.left.points.back(), lanelet.right.points.back()};
    return {{ends.front(), ends.back()},
            readMarking(element),
            xml.references(element, "trafficSignRef"),
            xml.references(element, "trafficLightRef")};
}

Lanelet readLanelet(ScenarioElements& xml, pugi::xml_node element)
{
    Lanelet lanelet{.id = xml.id(element, "id"),
                    .left = readBound(xml, xml.child(element, "leftBound"), element.child("adjacentLeft")),
                    .right = readBound(xml, xml.child(element, "rightBound"), element.child("adjacentRight")),
                    .predecessors = xml.references(element, "predecessor"),
                    .successors = xml.references(element, "successor"),
                    .types = ScenarioElements::texts(element, "laneletType"),
                    .oneWayUsers = ScenarioElements::texts(element, "userOneWay"),
                    .bidirectionalUsers = ScenarioElements::texts(element, "userBidirectional"),
                    .signs = xml.references(element, "trafficSignRef"),
                    .lights = xml.references(element, "trafficLightRef"),
                    .speedLimit = xml.inessential(element.child("speedLimit"))};
    if (const pugi::xml_node stopLine = element.child("stopLine"))
        lanelet.stopLine = readStopLine(xml, stopLine, lanelet);
    return lanelet;
}

TrafficSign readSign(ScenarioElements& xml, pugi::xml_node element)
{
    TrafficSign sign{.id = xml.id(element, "id"),
                     .position = xml.inessentialPoint(element.child("position")),
                     .isVirtual = readFlag(element.child("virtual"), false)};
    for (const pugi::xml_node part : element.children("trafficSignElement"))
        sign.elements.push_back(
            {std::string(textOf(part.child("trafficSignID"))), ScenarioElements::texts(part, "additionalValue")});
    return sign;
}

TrafficLight readLight(ScenarioElements& xml, pugi::xml_node element)
{
    const pugi::xml_node cycle = element.child("cycle");
    TrafficLight light{.id = xml.id(element, "id"),
                       .offset = TimeStep(xml.inessential(cycle.child("timeOffset")).value_or(0)),
                       .position = xml.inessentialPoint(element.child("position")),
                       .active = readFlag(element.child("active"), true)};
    if (const pugi::xml_node direction = element.child("direction"))
        light.direction = textOf(direction);
    for (const pugi::xml_node phase : cycle.children("cycleElement"))
        light.cycle.push_back({named<LightColour>(phase.child("color"), colourNames),
                               std::max(0, TimeStep(xml.inessential(phase.child("duration")).value_or(0)))});
    return light;
}

Intersection readIntersection(const ScenarioElements& xml, pugi::xml_node element)
{
    Intersection intersection{.id = xml.id(element, "id")};
    for (const pugi::xml_node part : element.children("incoming")) {
        Incoming incoming{xml.id(part, "id"), xml.references(part, "incomingLanelet"),
                          xml.references(part, "successorsRight"), xml.references(part, "successorsStraight"),
                          xml.references(part, "successorsLeft")};
        if (const pugi::xml_node leftOf = part.child("isLeftOf"))
            incoming.isLeftOf = xml.id(leftOf, "ref");
        intersection.incomings.push_back(std::move(incoming));
    }
    for (const pugi::xml_node crossing : element.children("crossing"))
        std::ranges::copy(xml.references(crossing, "crossingLanelet"), std::back_inserter(intersection.crossings));
    return intersection;
}

void applySpeedLimit(const TrafficSign& sign, Lanelet& lanelet)
{
    for (const SignElement& element : sign.elements)
        if (element.isSpeedLimit() && !element.values.empty())
            if (const std::optional<double> limit = parseNumber(element.values.front());
                limit && *limit > 0 && std::isfinite(*limit))
                lanelet.speedLimit = std::min(*limit, lanelet.speedLimit.value_or(*limit));
}

} // namespace

void readRoad(ScenarioElements& xml, Scenario& scenario)
{
    for (const pugi::xml_node element : xml.root().children()) {
        const std::string_view name = element.name();
        if (name == "lanelet")
            scenario.lanelets.push_back(readLanelet(xml, element));
        else if (name == "trafficSign")
            scenario.signs.push_back(readSign(xml, element));
        else if (name == "trafficLight")
            scenario.lights.push_back(readLight(xml, element));
        else if (name == "intersection")
            scenario.intersections.push_back(readIntersection(xml, element));
    }

    const IdLookup signs(scenario.signs);
    for (Lanelet& lanelet : scenario.lanelets)
        for (const Id id : lanelet.signs)
            if (const TrafficSign* sign = signs[id])
                applySpeedLimit(*sign, lanelet);
}

} // namespace egoscope

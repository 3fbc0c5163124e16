#include "model/io/ScenarioWriter.h"

#include "model/io/ElementWriter.h"
#include "model/io/RoadNames.h"

namespace egoscope {
namespace {

void appendText(pugi::xml_node parent, const char* name, std::string_view text)
{
    parent.append_child(name).text().set(text.data(), text.size());
}

void appendTexts(pugi::xml_node parent, const char* name, const std::vector<std::string>& texts)
{
    for (const std::string& text : texts)
        appendText(parent, name, text);
}

pugi::xml_node appendWithId(pugi::xml_node parent, const char* name, Id id)
{
    pugi::xml_node element = parent.append_child(name);
    element.append_attribute("id") = id;
    return element;
}

void appendPosition(pugi::xml_node parent, std::optional<Point> position)
{
    if (position)
        setPoint(parent.append_child("position").append_child("point"), *position);
}

void appendLine(pugi::xml_node element, const Polyline& points, LineMarking marking)
{
    for (const Point point : points)
        setPoint(element.append_child("point"), point);
    appendText(element, "lineMarking", markingNames.at(std::size_t(marking)));
}

void appendNeighbour(pugi::xml_node parent, const char* name, std::optional<Neighbour> neighbour)
{
    if (!neighbour)
        return;
    appendReferences(parent, name, {neighbour->lanelet});
    parent.last_child().append_attribute("drivingDir") = neighbour->sameDirection ? "same" : "opposite";
}

void append(pugi::xml_node root, const Lanelet& lanelet)
{
    pugi::xml_node element = appendWithId(root, "lanelet", lanelet.id);
    appendLine(element.append_child("leftBound"), lanelet.left.points, lanelet.left.marking);
    appendLine(element.append_child("rightBound"), lanelet.right.points, lanelet.right.marking);
    appendReferences(element, "predecessor", lanelet.predecessors);
    appendReferences(element, "successor", lanelet.successors);
    appendNeighbour(element, "adjacentLeft", lanelet.left.neighbour);
    appendNeighbour(element, "adjacentRight", lanelet.right.neighbour);
    if (const std::optional<StopLine>& stop = lanelet.stopLine) {
        const pugi::xml_node line = element.append_child("stopLine");
        appendLine(line, {stop->line.from, stop->line.to}, stop->marking);
        appendReferences(line, "trafficSignRef", stop->signs);
        appendReferences(line, "trafficLightRef", stop->lights);
    }
    appendTexts(element, "laneletType", lanelet.types.empty() ? std::vector<std::string>{"unknown"} : lanelet.types);
    appendTexts(element, "userOneWay", lanelet.oneWayUsers);
    appendTexts(element, "userBidirectional", lanelet.bidirectionalUsers);
    appendReferences(element, "trafficSignRef", lanelet.signs);
    appendReferences(element, "trafficLightRef", lanelet.lights);
}

void append(pugi::xml_node root, const TrafficSign& sign)
{
    pugi::xml_node element = appendWithId(root, "trafficSign", sign.id);
    for (const SignElement& part : sign.elements) {
        const pugi::xml_node node = element.append_child("trafficSignElement");
        appendText(node, "trafficSignID", part.code);
        appendTexts(node, "additionalValue", part.values);
    }
    appendPosition(element, sign.position);
    element.append_child("virtual").text() = sign.isVirtual;
}

void append(pugi::xml_node root, const TrafficLight& light)
{
    pugi::xml_node element = appendWithId(root, "trafficLight", light.id);
    pugi::xml_node cycle = element.append_child("cycle");
    for (const LightPhase& phase : light.cycle) {
        pugi::xml_node node = cycle.append_child("cycleElement");
        node.append_child("duration").text() = phase.duration;
        appendText(node, "color", colourNames.at(std::size_t(phase.colour)));
    }
    if (light.offset != 0)
        cycle.append_child("timeOffset").text() = light.offset;
    appendPosition(element, light.position);
    appendText(element, "direction", light.direction);
    element.append_child("active").text() = light.active;
}

void append(pugi::xml_node root, const Intersection& intersection)
{
    pugi::xml_node element = appendWithId(root, "intersection", intersection.id);
    for (const Incoming& incoming : intersection.incomings) {
        const pugi::xml_node node = appendWithId(element, "incoming", incoming.id);
        appendReferences(node, "incomingLanelet", incoming.lanelets);
        appendReferences(node, "successorsRight", incoming.successorsRight);
        appendReferences(node, "successorsStraight", incoming.successorsStraight);
        appendReferences(node, "successorsLeft", incoming.successorsLeft);
        if (incoming.isLeftOf)
            appendReferences(node, "isLeftOf", {*incoming.isLeftOf});
    }
    if (!intersection.crossings.empty())
        appendReferences(element.append_child("crossing"), "crossingLanelet", intersection.crossings);
}

void appendHeader(pugi::xml_node root, const Scenario& scenario)
{
    root.append_attribute("commonRoadVersion") = "2020a";
    root.append_attribute("benchmarkID") = scenario.id.c_str();
    root.append_attribute("date") = scenario.date.c_str();
    root.append_attribute("author") = scenario.author.c_str();
    root.append_attribute("affiliation") = scenario.affiliation.c_str();
    root.append_attribute("source") = scenario.source.c_str();
    root.append_attribute("timeStepSize") = decimalOf(scenario.dt).c_str();

    // CommonRoad's values for a place that is not known.
    const pugi::xml_node location = root.append_child("location");
    appendText(location, "geoNameId", std::to_string(scenario.location.geoNameId.value_or(-999)));
    appendText(location, "gpsLatitude", decimalOf(scenario.location.latitude.value_or(999)));
    appendText(location, "gpsLongitude", decimalOf(scenario.location.longitude.value_or(999)));
    pugi::xml_node tags = root.append_child("scenarioTags");
    for (const std::string& tag : scenario.tags)
        tags.append_child(tag.c_str());
}

} // namespace

std::string writeScenario(const Scenario& scenario)
{
    pugi::xml_document document;
    const pugi::xml_node root = document.append_child("commonRoad");
    appendHeader(root, scenario);
    const auto appendAll = [root](const auto& elements) {
        for (const auto& element : elements)
            append(root, element);
    };
    appendAll(scenario.lanelets);
    appendAll(scenario.signs);
    appendAll(scenario.lights);
    appendAll(scenario.intersections);

    const ElementWriter writer("2020a", scenario.dt);
    for (const ObstacleRole role : {ObstacleRole::Static, ObstacleRole::Dynamic})
        for (const Obstacle& obstacle : scenario.obstacles)
            if (obstacle.role == role)
                writer.appendObstacle(root, obstacle);
    for (const PlanningProblem& problem : scenario.problems)
        writer.appendProblem(root, problem);

    TextWriter output;
    document.save(output, " ");
    return std::move(output.text);
}

} // namespace egoscope

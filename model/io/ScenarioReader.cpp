#include "model/io/ScenarioReader.h"

#include "model/io/Fingerprint.h"
#include "model/io/ObstacleReader.h"
#include "model/io/RoadReader.h"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

namespace egoscope {
namespace {

std::vector<std::string> readTags(pugi::xml_node root)
{
    std::istringstream words(root.attribute("tags").value());
    std::vector<std::string> tags(std::istream_iterator<std::string>(words), {});
    for (const pugi::xml_node tag : root.child("scenarioTags").children())
        if (tag.type() == pugi::node_element)
            tags.emplace_back(tag.name());
    return tags;
}

/// The format marks an unknown place by -999 and 999.
Location readLocation(ScenarioElements& xml)
{
    const pugi::xml_node element = xml.root().child("location");
    Location location;
    if (const std::optional<double> id = xml.inessential(element.child("geoNameId")); id && *id > 0)
        location.geoNameId = Id(*id);
    const std::optional<double> latitude = xml.inessential(element.child("gpsLatitude"));
    const std::optional<double> longitude = xml.inessential(element.child("gpsLongitude"));
    if (latitude && longitude && std::abs(*latitude) <= 90 && std::abs(*longitude) <= 180) {
        location.latitude = latitude;
        location.longitude = longitude;
    }
    return location;
}

InitialState readInitialState(ScenarioElements& xml, pugi::xml_node element)
{
    const auto value = [&](const char* name) { return xml.interval(xml.child(element, name)).middle(); };
    const auto valueOrZero = [&](const char* name) { return element.child(name) ? value(name) : 0; };
    return {.step = xml.steps(xml.child(element, "time")).first,
            .pose = {xml.point(xml.child(xml.child(element, "position"), "point")), value("orientation")},
            .speed = value("velocity"),
            .yawRate = valueOrZero("yawRate"),
            .slipAngle = valueOrZero("slipAngle"),
            .acceleration = xml.inessential(element.child("acceleration"))};
}

GoalState readGoal(const ScenarioElements& xml, pugi::xml_node element, const IdLookup<Lanelet>& lanelets)
{
    GoalState goal{.steps = xml.steps(xml.child(element, "time"))};
    if (const pugi::xml_node heading = element.child("orientation"))
        goal.heading = xml.condition(heading);
    if (const pugi::xml_node speed = element.child("velocity"))
        goal.speed = xml.condition(speed);

    const pugi::xml_node position = element.child("position");
    if (!position)
        return goal;
    for (const pugi::xml_node part : xml.ungrouped(position)) {
        if (std::optional<Shape> shape = xml.shape(part)) {
            goal.region.push_back(std::move(*shape));
        } else if (part.name() == std::string_view("lanelet")) {
            const Id id = goal.lanelets.emplace_back(xml.id(part, "ref"));
            if (!lanelets[id])
                xml.fail(part, fmt::format("the goal is lanelet {}, which does not exist", id),
                         "name a lanelet of this scenario");
            goal.region.emplace_back(lanelets[id]->polygon());
        } else {
            xml.fail(part, fmt::format("a goal's position cannot be <{}>", part.name()),
                     "use a rectangle, a circle, a polygon or a lanelet");
        }
    }
    return goal;
}

std::vector<PlanningProblem> readProblems(ScenarioElements& xml, const std::vector<Lanelet>& laneletList)
{
    const IdLookup lanelets(laneletList);
    std::vector<PlanningProblem> problems;
    for (const pugi::xml_node element : xml.root().children("planningProblem")) {
        PlanningProblem problem{xml.id(element, "id"), readInitialState(xml, xml.child(element, "initialState"))};
        for (const pugi::xml_node goal : element.children("goalState"))
            problem.goals.push_back(readGoal(xml, goal, lanelets));
        for (const pugi::xml_node goal : element.child("goalRegion").children("state")) // Before 2018a.
            problem.goals.push_back(readGoal(xml, goal, lanelets));
        problems.push_back(std::move(problem));
    }
    return problems;
}

} // namespace

Scenario readScenario(const FileContent& file)
{
    ScenarioElements xml(file);
    const pugi::xml_node root = xml.root();
    Scenario scenario{.id = root.attribute("benchmarkID").value(),
                      .version = root.attribute("commonRoadVersion").value(),
                      .author = root.attribute("author").value(),
                      .affiliation = root.attribute("affiliation").value(),
                      .source = root.attribute("source").value(),
                      .date = root.attribute("date").value(),
                      .dt = xml.dt(),
                      .location = readLocation(xml),
                      .tags = readTags(root),
                      .fingerprint = fingerprintOf(file.bytes)};
    readRoad(xml, scenario);
    scenario.obstacles = readObstacles(xml);
    scenario.problems = readProblems(xml, scenario.lanelets);
    scenario.warnings = xml.warnings();
    return scenario;
}

} // namespace egoscope

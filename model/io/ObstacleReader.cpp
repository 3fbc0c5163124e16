#include "model/io/ObstacleReader.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

std::optional<ObstacleRole> roleOf(const ScenarioElements& xml, pugi::xml_node element)
{
    const std::string_view name = element.name();
    if (name == "obstacle") {
        const pugi::xml_node role = xml.child(element, "role");
        if (textOf(role) != "static" && textOf(role) != "dynamic")
            xml.fail(role, fmt::format("<role> is {}", inQuotes(textOf(role))), "write static or dynamic");
        return textOf(role) == "static" ? ObstacleRole::Static : ObstacleRole::Dynamic;
    }
    constexpr std::array<std::string_view, 4> names{"staticObstacle", "dynamicObstacle", "environmentObstacle",
                                                    "phantomObstacle"};
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(ObstacleRole(found - names.begin()));
}

BodyPart readTractor(const ScenarioElements& xml, pugi::xml_node truck)
{
    const pugi::xml_node sizes = xml.child(truck, "truckDims");
    return {.shape = Rectangle{xml.size(sizes, "length"), xml.size(sizes, "width")},
            .centreAhead = -xml.number(truck, "originXShift")};
}

BodyPart readTrailer(const ScenarioElements& xml, pugi::xml_node semiTrailer, const BodyPart& tractor)
{
    const pugi::xml_node truckSizes = semiTrailer.child("truckShape").child("truckDims");
    const pugi::xml_node sizes = xml.child(semiTrailer, "trailerDims");
    const double tractorRear = tractor.centreAhead - xml.size(truckSizes, "length") / 2;
    const double length = xml.size(sizes, "length");
    return {.shape = Rectangle{length, xml.size(sizes, "width")},
            .pivotAhead = tractorRear + xml.number(truckSizes, "distFromRearToRearAxle") +
                          xml.number(truckSizes, "distFromRearAxleToHitch"),
            .centreAhead = xml.number(sizes, "distFromFrontToHitch") - length / 2,
            .isTrailer = true};
}

std::vector<BodyPart> readBody(const ScenarioElements& xml, pugi::xml_node shapes)
{
    std::vector<BodyPart> body;
    for (const pugi::xml_node element : xml.ungrouped(shapes)) {
        const std::string_view name = element.name();
        if (name == "truckShape") {
            body.push_back(readTractor(xml, element));
        } else if (name == "semiTrailerTruckShape") {
            body.push_back(readTractor(xml, xml.child(element, "truckShape")));
            body.push_back(readTrailer(xml, element, body.back()));
        } else if (std::optional<Shape> shape = xml.shape(element)) {
            const pugi::xml_node shift = element.child("originXShift");
            body.push_back({.shape = std::move(*shape), .centreAhead = shift ? -xml.number(shift) : 0});
        } else {
            xml.fail(element, fmt::format("<{}> is not a shape", name),
                     "use a rectangle, a circle, a polygon or a truck shape");
        }
    }
    return body;
}

/// A state whose time is an interval is placed at the first step of it.
ObstacleState readState(ScenarioElements& xml, pugi::xml_node element)
{
    ObstacleState state{.step = xml.steps(xml.child(element, "time")).first,
                        .speed = xml.inessential(element.child("velocity")),
                        .acceleration = xml.inessential(element.child("acceleration"))};

    const pugi::xml_node position = xml.child(element, "position");
    if (const pugi::xml_node point = position.child("point")) {
        state.pose.position = xml.point(point);
    } else {
        state.positionRegion = xml.region(position);
        state.pose.position = state.positionRegion.size() == 1 ? centreOf(state.positionRegion.front())
                                                               : boundsOf(state.positionRegion).centre();
    }

    const pugi::xml_node speedY = element.child("velocityY");
    if (const pugi::xml_node orientation = element.child("orientation"); orientation || !speedY) {
        const Interval headings = xml.interval(xml.child(element, "orientation"));
        state.pose.heading = headings.middle();
        state.headingSpread = headings.width();
    } else { // A point mass, whose <velocity> is along x.
        const Point velocity{xml.interval(xml.child(element, "velocity")).middle(), xml.interval(speedY).middle()};
        state.pose.heading = headingOf(velocity);
        state.speed = norm(velocity);
    }
    if (const pugi::xml_node hitch = element.child("hitchAngle"))
        state.hitchAngle = xml.interval(hitch).middle();
    return state;
}

SignalState readSignals(const ScenarioElements& xml, pugi::xml_node element)
{
    SignalState signals{xml.steps(xml.child(element, "time"))};
    for (const pugi::xml_node signal : element.children())
        if (textOf(signal) == "true" || textOf(signal) == "1")
            signals.active.emplace_back(signal.name());
    return signals;
}

Obstacle readObstacle(ScenarioElements& xml, pugi::xml_node element, ObstacleRole role)
{
    Obstacle obstacle{.id = xml.id(element, "id"), .role = role, .type = std::string(textOf(element.child("type")))};
    if (role != ObstacleRole::Phantom)
        obstacle.body = readBody(xml, xml.child(element, "shape"));

    if (const pugi::xml_node initial = element.child("initialState"))
        obstacle.states.push_back(readState(xml, initial));
    for (const pugi::xml_node state : element.child("trajectory").children("state")) {
        if (state.child("position"))
            obstacle.states.push_back(readState(xml, state));
        else
            obstacle.unplacedSteps.push_back(xml.steps(xml.child(state, "time")).first);
    }
    if (!obstacle.unplacedSteps.empty())
        xml.warn(element, fmt::format("obstacle {} has states with no <position>", obstacle.id),
                 "a run that meets those steps cannot be judged for collisions");
    if (obstacle.isFixed()) { // Without a state, as before 2018b, its shape is in world coordinates.
        obstacle.states.resize(1);
        return obstacle;
    }
    obstacle.wasListedOutOfOrder = !std::ranges::is_sorted(obstacle.states, {}, &ObstacleState::step);
    if (obstacle.wasListedOutOfOrder)
        std::ranges::stable_sort(obstacle.states, {}, &ObstacleState::step);

    for (const pugi::xml_node occupancy : element.child("occupancySet").children("occupancy"))
        obstacle.occupancies.push_back(
            {xml.steps(xml.child(occupancy, "time")), xml.region(xml.child(occupancy, "shape"))});
    if (role == ObstacleRole::Dynamic && obstacle.states.empty() && obstacle.occupancies.empty())
        xml.fail(element, fmt::format("obstacle {} has no <initialState>", obstacle.id), "add it");

    if (const pugi::xml_node initial = element.child("initialSignalState"))
        obstacle.signalStates.push_back(readSignals(xml, initial));
    for (const pugi::xml_node signals : element.child("signalSeries").children("signalState"))
        obstacle.signalStates.push_back(readSignals(xml, signals));
    return obstacle;
}

} // namespace

std::vector<Obstacle> readObstacles(ScenarioElements& xml)
{
    std::vector<Obstacle> obstacles;
    for (const pugi::xml_node element : xml.root().children()) {
        const std::optional<ObstacleRole> role = roleOf(xml, element);
        if (!role)
            continue;
        const bool isOnlyDrawn = role == ObstacleRole::Environment || role == ObstacleRole::Phantom;
        const auto isNotFinite = [](pugi::xml_node node) {
            return !std::isfinite(parseNumber(node.text().get()).value_or(0));
        };
        if (const pugi::xml_node fault = isOnlyDrawn ? element.find_node(isNotFinite) : pugi::xml_node())
            xml.warn(fault, fmt::format("<{}> is not a finite number", fault.name()),
                     "no check needs this obstacle, so it is left out");
        else
            obstacles.push_back(readObstacle(xml, element, *role));
    }
    return obstacles;
}

} // namespace egoscope

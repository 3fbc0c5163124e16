#include "app/import/Script.h"

#include <fmt/core.h>

namespace egoscope::openx {
namespace {

/// A spot before any `<Orientation>`, whose heading is the one that a relative orientation counts from.
using Finder = std::function<Spot()>;

Spot spotAt(const Place& place)
{
    return {{place.point(), place.heading()}, place};
}

Spot spotIn(const RoadLane& lane, double s, double offset)
{
    return spotAt({{&lane, lane.runsForward}, s, offset});
}

const RoadLane& laneOf(const Element& element, const Road& road, double s, int id)
{
    const RoadLane* lane = road.sectionAt(s).find(id);
    if (!lane)
        element.fail(fmt::format("road {} has no lane {} at s = {:g}", inQuotes(road.id), id, s),
                     "name one that it has");
    return *lane;
}

Spot spotOnRoad(const Element& element, const Road& road, double s, double t)
{
    const RoadLane* lane = road.sectionAt(s).nearest(s, t);
    if (!lane)
        element.fail(fmt::format("road {} has no lane at s = {:g}", inQuotes(road.id), s), "choose another place");
    return spotIn(*lane, s, t - lane->centreAt(s));
}

std::pair<const Road*, double> stationOf(const Element& element, const Network& network)
{
    const auto found = network.roads.find(element.text("roadId"));
    if (found == network.roads.end())
        element.fail("there is no road " + inQuotes(element.text("roadId")), "name one of the OpenDRIVE file");
    const Road& road = found->second;
    const double s = element.number("s");
    if (!Interval{-1, road.length + 1}.contains(s))
        element.fail(fmt::format("s is {:g}, and road {} is {:g} m long", s, inQuotes(road.id), road.length),
                     "choose a place on it");
    return {&road, std::clamp(s, 0.0, road.length)};
}

/// It throws while the entity is not there.
Finder spotOf(const Element& element, Script& script)
{
    return [element, &entity = script.entity(element)]() -> Spot {
        if (!entity.isPresent)
            throw AbsentError(element.locate(inQuotes(entity.name) + " has no position yet", "place it first"));
        return entity;
    };
}

Place shifted(const Element& element, Place place, double metres)
{
    if (!advance(place, metres))
        element.leaveOut("a position beyond the end of the road is not modelled");
    return place;
}

/// Beside an entity that drives against its lane, a spot with no `<Orientation>` faces as that does.
Spot facingLike(const Place& beside, Spot spot, bool isOriented)
{
    if (isOriented || spot.place.lane->runsForward != beside.lane->runsForward)
        return spot;
    spot.place.forward = beside.forward;
    return spotAt(spot.place);
}

Finder readRelativeLane(const Element& element, Script& script)
{
    const bool followsEntity = element.has("dsLane");
    return [element, followsEntity, isOriented = bool(element.find("Orientation")), origin = spotOf(element, script),
            ds = element.number(followsEntity ? "dsLane" : "ds", 0), lanes = element.integer("dLane"),
            offset = element.number("offset", 0)] {
        const Place from = origin().place.settled();
        const Place place = shifted(element, from, followsEntity ? ds : ds * from.sign());
        const RoadLane* lane = place.lane->beside(place.forward == from.forward ? lanes : -lanes);
        if (!lane)
            element.fail(fmt::format("there is no lane {} beside lane {}", lanes, place.lane->id), "check dLane");
        return facingLike(place, spotIn(*lane, place.s, offset), isOriented);
    };
}

Finder readRelativeRoad(const Element& element, Script& script)
{
    return [element, origin = spotOf(element, script), ds = element.number("ds"), dt = element.number("dt"),
            isOriented = bool(element.find("Orientation"))] {
        const Place from = origin().place.settled();
        const Place place = shifted(element, from, ds * from.sign());
        const double t = place.t() + dt * from.sign() * place.sign();
        return facingLike(place, spotOnRoad(element, place.road(), place.s, t), isOriented);
    };
}

Finder readRelativePoint(const Element& element, bool turnsWithEntity, Script& script)
{
    return [=, &script, origin = spotOf(element, script),
            apart = Point{element.number("dx", 0), element.number("dy", 0)}] {
        const Spot from = origin();
        const Pose pose{turnsWithEntity ? LocalFrame(from.pose).toWorld(apart) : from.pose.position + apart,
                        from.pose.heading};
        return Spot{pose, script.world.network.locate(pose, from.place)};
    };
}

std::pair<Leg, double> legAt(const Element& element, const Legs& legs, double metres)
{
    if (legs.empty())
        element.fail("the route has no length", "give it two waypoints with a way between them");
    for (const Leg& leg : legs) {
        if (metres <= std::abs(leg.to - leg.from) + 1e-6)
            return {leg, leg.from + (leg.forward ? metres : -metres)};
        metres -= std::abs(leg.to - leg.from);
    }
    if (metres > 1)
        element.leaveOut("a position beyond the end of its route is not modelled");
    return {legs.back(), legs.back().to};
}

Finder readOnRoute(const Element& holder, const std::function<Legs()>& route, Script& script)
{
    if (const Element current = holder.find("FromCurrentEntity"))
        return spotOf(current, script);
    const Element inLane = holder.find("FromLaneCoordinates");
    const Element element = inLane ? inLane : holder.child("FromRoadCoordinates");
    return [=, metres = element.number("pathS"), id = inLane ? element.integer("laneId") : 0,
            aside = element.number(inLane ? "laneOffset" : "t", 0)] {
        const auto [leg, s] = legAt(element, route(), metres);
        Place place = inLane ? spotIn(laneOf(element, *leg.road, s, id), s, aside).place
                             : spotOnRoad(element, *leg.road, s, aside).place;
        place.forward = leg.forward;
        return spotAt(place);
    };
}

Finder fixed(const Spot& spot)
{
    return [spot] { return spot; };
}

/// The finder, and the element that may hold an `<Orientation>`.
std::pair<Finder, Element> readFinder(const Element& holder, Position& position, Script& script)
{
    const Network& network = script.world.network;
    if (const Element element = holder.find("WorldPosition")) {
        const Pose pose{{element.number("x"), element.number("y")}, element.number("h", 0)};
        position.hasHeading = element.has("h");
        return {[pose, &network, place = Place()]() mutable {
                    place = place.lane ? place : network.locate(pose);
                    return Spot{pose, place};
                },
                {}};
    }
    if (const Element element = holder.find("LanePosition")) {
        const auto [road, s] = stationOf(element, network);
        return {fixed(spotIn(laneOf(element, *road, s, element.integer("laneId")), s, element.number("offset", 0))),
                element};
    }
    if (const Element element = holder.find("RoadPosition")) {
        const auto [road, s] = stationOf(element, network);
        return {fixed(spotOnRoad(element, *road, s, element.number("t"))), element};
    }
    if (const Element element = holder.find("RelativeLanePosition"))
        return {readRelativeLane(element, script), element};
    if (const Element element = holder.find("RelativeRoadPosition"))
        return {readRelativeRoad(element, script), element};
    if (const Element element = holder.find("RelativeObjectPosition"))
        return {readRelativePoint(element, true, script), element};
    if (const Element element = holder.find("RelativeWorldPosition"))
        return {readRelativePoint(element, false, script), element};
    if (const Element element = holder.find("RoutePosition")) {
        position.route = readRoute(element.child("RouteRef"), script);
        return {readOnRoute(element.child("InRoutePosition"), position.route, script), element};
    }
    if (const Element element = holder.find("TrajectoryPosition"))
        return {[&network, poseAt = readTrajectoryPoses(element.child("TrajectoryRef"), script),
                 s = element.number("s"), t = element.number("t", 0)] {
                    Pose pose = poseAt(s);
                    pose.position = LocalFrame(pose).toWorld({0, t});
                    return Spot{pose, network.locate(pose)};
                },
                element};
    holder.leaveOut(fmt::format("<{}> holds no position that is modelled", holder.name()));
    return {};
}

} // namespace

Position readPosition(const Element& holder, Script& script)
{
    Position position;
    const auto [finder, element] = readFinder(holder, position, script);
    position.resolve = finder;
    if (const Element orientation = element.find("Orientation")) {
        const bool isRelative =
            orientation.has("type") ? orientation.choice("type", {"absolute", "relative"}) == 1 : script.version >= 3;
        position.hasHeading = true;
        position.resolve = [find = finder, isRelative, heading = orientation.number("h", 0)] {
            Spot spot = find();
            spot.pose.heading = heading + (isRelative ? spot.pose.heading : 0);
            spot.place.forward = spot.place.forward == (std::cos(spot.pose.heading - spot.place.heading()) >= 0);
            return spot;
        };
    }
    return position;
}

std::function<Legs()> readRoute(const Element& holder, Script& script)
{
    const Element route = script.inlineOrListed(holder, {"Route"});
    if (!route)
        holder.fail(fmt::format("<{}> has no <Route>", holder.name()), "add it");
    const bool isClosed = route.flag("closed");
    std::vector<std::pair<Element, Position>> waypoints;
    for (const Element& waypoint : route.all("Waypoint")) {
        if (waypoint.choice("routeStrategy", {"shortest", "fastest", "leastIntersections", "random"}) != 0 &&
            waypoints.empty())
            script.notices.push_back(waypoint.locate("the route takes the shortest way between its waypoints").text());
        waypoints.emplace_back(waypoint, readPosition(waypoint.child("Position"), script));
    }
    if (isClosed && !waypoints.empty())
        waypoints.push_back(waypoints.front());
    // Shared, since a waypoint may lie on a route in turn, and copies would double at each level.
    return [isClosed, shared = std::make_shared<std::pair<decltype(waypoints), Legs>>(std::move(waypoints), Legs())] {
        auto& [stops, legs] = *shared;
        if (!legs.empty())
            return legs;
        Legs found;
        for (std::size_t i = 1; i < stops.size(); ++i) {
            Place from = stops[i - 1].second.resolve().place;
            if (!stops[i - 1].second.hasHeading)
                from.forward = from.lane->runsForward;
            if (!appendWay(found, from, stops[i].second.resolve().place))
                stops[i].first.leaveOut("a waypoint that no lanes lead to is not modelled");
        }
        if (!found.empty())
            found.back().closesRoute = isClosed;
        legs = found;
        return found;
    };
}

} // namespace egoscope::openx

#include "app/import/World.h"

#include "model/geometry/Overlap.h"

namespace egoscope::openx {
namespace {

Rectangle boxAt(Pose pose, const Rectangle& box)
{
    return {box.length, box.width, LocalFrame(pose).toWorld(box.centre), pose.heading};
}

/// How far the outline reaches from the reference point, along the axes of a heading.
Bounds reachOf(Pose pose, const Rectangle& box, double heading)
{
    return Bounds::of(boxAt({{}, pose.heading - heading}, box).corners());
}

/// What is left of a signed distance between two things that reach so far.
double gapOf(double apart, Interval own, Interval other)
{
    return std::max(0.0, apart + other.low - own.high) + std::min(0.0, apart + other.high - own.low);
}

bool leadsTo(const Course& way, const Road* road)
{
    Place end{way, way.forward ? 0 : way.lane->road->length};
    return advance(end, end.road().length + 1e-3) && &end.road() == road;
}

/// The way onto the route's next road, or through the same junction onto the one after.
std::optional<Course> wayOnRoute(const std::deque<const Road*>& route, const std::vector<Course>& ways)
{
    for (const Course& way : ways)
        if (!route.empty() && way.lane->road == route[0])
            return way;
    for (const Course& way : ways)
        if (route.size() > 1 && leadsTo(way, route[1]))
            return way;
    return std::nullopt;
}

/// Each trailer's axle follows its coupler, or else stands straight behind.
void pullTrailers(const World& world, Entity& first, bool linesUp)
{
    for (Entity* tower = &first; tower->trailer; tower = tower->trailer) {
        Entity& trailer = *tower->trailer;
        const Point hitch = LocalFrame(tower->pose).toWorld({tower->hitch, 0});
        const double heading =
            linesUp || trailer.coupler <= 0 ? tower->pose.heading : headingOf(hitch - trailer.pose.position);
        const Pose pose{hitch - trailer.coupler * direction(heading), heading};
        trailer.speed = tower->speed * std::cos(heading - tower->pose.heading);
        world.put(trailer, {pose, world.network.locate(pose, trailer.place)});
    }
}

} // namespace

Rectangle Entity::footprint() const
{
    return boxAt(pose, box);
}

void Entity::endMotions(bool thatSetSpeed, bool thatSteer)
{
    for (const std::shared_ptr<Motion>& motion : motions)
        motion->hasEnded = motion->hasEnded || (thatSetSpeed && motion->setsSpeed) || (thatSteer && motion->steers);
}

void Entity::begin(const std::shared_ptr<Motion>& motion)
{
    endMotions(motion->setsSpeed, motion->steers);
    motions.insert(motion->steers ? motions.end() : motions.begin(), motion); // Steering needs the new speed.
}

void Entity::follow(const Legs& legs)
{
    route.clear();
    for (const Leg& leg : legs)
        if (route.empty() || route.back() != leg.road)
            route.push_back(leg.road);
    lap.clear();
    if (!legs.empty() && legs.back().closesRoute)
        lap.assign(route.begin() + (route.size() > 1 ? 1 : 0), route.end()); // It ends on its first road.
    const auto here = std::ranges::find(route, place.lane ? &place.road() : nullptr);
    isOnRoute = here != route.end();
    if (isOnRoute)
        route.erase(route.begin(), here + 1);
    route.insert(route.end(), lap.begin(), lap.end());
}

bool Entity::tickOffRoad()
{
    const auto here = std::ranges::find(route, &place.road());
    if (here == route.end() || here - route.begin() >= 2)
        return false;
    route.erase(route.begin(), here + 1);
    if (route.size() <= lap.size())
        route.insert(route.end(), lap.begin(), lap.end());
    return true;
}

void World::put(Entity& entity, const Spot& spot) const
{
    const bool changesRoad = !entity.place.lane || &entity.place.road() != &spot.place.road();
    static_cast<Spot&>(entity) = spot;
    entity.turn = wrapAngle(spot.pose.heading - spot.place.heading());
    entity.isPresent = true;
    if (changesRoad)
        entity.isOnRoute = entity.tickOffRoad();
    if (!(norm(spot.pose.position) <= largestNumber))
        entity.element.fail(inQuotes(entity.name) + " is sent beyond any map", "check its positions and speeds");
}

void World::teleport(Entity& entity, const Spot& spot) const
{
    constexpr double smallestJump = 1;
    if (time > 0 && entity.isPresent && distance(entity.pose.position, spot.pose.position) > smallestJump)
        entity.firstJump = entity.firstJump.value_or(time);
    put(entity, spot);
    pullTrailers(*this, entity, true);
}

void World::drive(Entity& entity, double metres) const
{
    Place& place = entity.place;
    const Road* before = &place.road();
    constexpr double probe = 0.05; // A lane is longer than its road on the outside of a bend.
    const double bend = wrapAngle(before->line.at(place.s + probe).heading - before->line.at(place.s - probe).heading);
    const double stretch = std::clamp(1 - place.t() * bend / (2 * probe), 0.2, 5.0);

    entity.isAtRoadEnd = !advance(place, metres / stretch, [&](const Place& fork, const std::vector<Course>& ways) {
        const std::optional<Course> way = wayOnRoute(entity.route, ways);
        if (!way && ways.front().lane->road != ways.back().lane->road)
            entity.firstFreeTurn = entity.firstFreeTurn.value_or(time);
        return way.value_or(straightest(fork, ways));
    });
    if (&place.road() != before) {
        const bool wasOnRoute = entity.isOnRoute && !entity.route.empty() && metres > 0;
        if (entity.tickOffRoad())
            entity.isOnRoute = true;
        else if (wasOnRoute && place.road().junction.empty())
            entity.element.leaveOut("the lane change that " + inQuotes(entity.name) +
                                    " needs to keep to its route is not modelled");
    }
    if (entity.isAtRoadEnd)
        entity.firstRoadEnd = entity.firstRoadEnd.value_or(time);

    const auto centreAt = [&place](double ds) { return place.lane->centreAt(place.s + ds); };
    const double drift = std::atan((centreAt(probe) - centreAt(-probe)) / (2 * probe));
    entity.pose = {place.point(), place.heading() + drift + entity.turn};
    entity.hasMoved = true;
}

void World::move(double seconds)
{
    for (Entity& entity : entities) {
        entity.hasMoved = false;
        const double speedBefore = entity.speed;
        for (const std::shared_ptr<Motion>& motion : entity.motions)
            if (!motion->hasEnded && !motion->steers && entity.isPresent)
                motion->hasEnded = motion->step(seconds);
        entity.acceleration = (entity.speed - speedBefore) / seconds;
    }
    for (Entity& entity : entities) {
        if (Place probe = entity.place; entity.isAtRoadEnd && advance(probe, std::copysign(1e-3, entity.speed)))
            entity.isAtRoadEnd = false; // It has been put elsewhere.
        const bool wasAtRoadEnd = entity.isAtRoadEnd;
        const double speedBefore = entity.speed;
        std::erase_if(entity.motions, [](const auto& motion) { return motion->hasEnded; });
        if (!entity.isPresent || entity.tower)
            continue;
        for (const std::shared_ptr<Motion>& motion : entity.motions)
            if (motion->steers)
                motion->hasEnded = motion->step(seconds);
        if (!entity.hasMoved && entity.speed != 0)
            drive(entity, entity.speed * seconds);
        if (wasAtRoadEnd && entity.isAtRoadEnd)
            entity.speed = 0;
        entity.acceleration += (entity.speed - speedBefore) / seconds;
        entity.travelled += std::abs(entity.speed) * seconds;
        pullTrailers(*this, entity, false);
    }
    time += seconds;
}

std::optional<double> World::measure(const Entity& from, const Spot& to, const Rectangle& box, Ruler ruler)
{
    Point apart = LocalFrame(from.pose).toLocal(to.pose.position);
    double ownHeading = from.pose.heading;
    double otherHeading = ownHeading;
    if (ruler.alongRoad) {
        const std::optional<double> ahead = distances.between(from.place, to.place);
        if (!ahead)
            return std::nullopt;
        const Road& road = from.place.road();
        const double s = from.place.s + from.place.sign() * *ahead;
        const double t = &to.place.road() == &road ? to.place.t() : road.line.project(to.pose.position, s, s).offset;
        apart = {*ahead, (t - from.place.t()) * from.place.sign()};
        ownHeading = from.place.heading();
        otherHeading = to.place.heading() + (std::cos(to.place.heading() - ownHeading) < 0 ? std::numbers::pi : 0);
    }
    const double side = apart.x < 0 ? -1 : 1;
    if (ruler.betweenOutlines) {
        if (ruler.axis == Ruler::Axis::Straight && !ruler.alongRoad)
            return side * clearance(from.footprint(), boxAt(to.pose, box));
        const Bounds own = reachOf(from.pose, from.box, ownHeading);
        const Bounds other = reachOf(to.pose, box, otherHeading);
        apart = {gapOf(apart.x, {own.low.x, own.high.x}, {other.low.x, other.high.x}),
                 gapOf(apart.y, {own.low.y, own.high.y}, {other.low.y, other.high.y})};
    }
    if (ruler.axis == Ruler::Axis::Straight)
        return side * norm(apart);
    return ruler.axis == Ruler::Axis::Lateral ? apart.y : apart.x;
}

} // namespace egoscope::openx

#include "app/import/Script.h"

#include <fmt/core.h>

namespace egoscope::openx {
namespace {

/// Drives `metres` along a path that leads so far to its left. It faces along that path for this frame only, so that it
/// lines up with its lane however the action ends.
void veer(Entity& actor, double aside, double metres, bool arrives, const World& world)
{
    const double ahead = std::sqrt(std::max(0.0, metres * metres - aside * aside));
    actor.place.offset += aside * actor.place.sign();
    if (metres > 0) {
        actor.turn = arrives ? 0 : std::atan2(actor.speed < 0 ? -aside : aside, ahead);
        world.drive(actor, std::copysign(ahead, actor.speed));
    }
    actor.turn = 0;
}

/// Puts it so far to its left at once.
void shift(Entity& actor, double aside, const World& world)
{
    Place place = actor.place;
    place.offset += aside * place.sign();
    world.teleport(actor, {{place.point(), place.heading()}, place});
}

/// Moves it to `target`, in metres to its left of the lane's centre. Its speed stays that along its path.
Motion sidestep(const Transition& transition, double span, const std::function<double()>& target, bool tracks,
                Entity& actor, const World& world)
{
    const double from = actor.place.offset * actor.place.sign();
    return {[=, &actor, &world, share = 0.0](double seconds) mutable {
                const double metres = std::abs(actor.speed) * seconds;
                const double before = actor.place.offset * actor.place.sign();
                const auto leftAt = [&](double done) { return std::lerp(from, target(), transition.at(done)); };
                const bool jumps = span <= 0 || transition.shape == Transition::Shape::Step;
                const double pace = transition.dimension == Transition::Dimension::Distance ? metres : seconds;
                const double wanted = std::abs(leftAt(share + pace / span) - leftAt(share));
                share = jumps ? 1 : share + pace / span * (wanted > metres ? metres / wanted : 1);

                if (jumps && std::abs(leftAt(share) - before) >= metres / 2)
                    shift(actor, leftAt(share) - before, world);
                else
                    veer(actor, leftAt(share) - before, metres, share + 1e-9 >= 1, world);
                return share + 1e-9 >= 1 && !tracks;
            },
            false, true};
}

/// The other's lane where the actor is, or else the lane of the same number.
const RoadLane* laneBeside(const Entity& other, int toItsLeft, const Entity& actor)
{
    Place place = other.place.settled();
    if (Place level = place;
        &place.road() == &actor.place.road() && advance(level, (actor.place.s - place.s) * place.sign()))
        place = level;
    const RoadLane* lane = actor.place.lane->section->find(place.lane->id);
    return lane ? lane->beside(place.forward ? toItsLeft : -toItsLeft) : nullptr;
}

Action readLaneChange(const Element& element, Entity& actor, Script& script)
{
    const Transition transition = Transition::read(element.child("LaneChangeActionDynamics"));
    const Element relative = element.child("LaneChangeTarget").find("RelativeTargetLane");
    const Entity* other = relative ? &script.entity(relative) : nullptr;
    const Element target = relative ? relative : element.child("LaneChangeTarget").child("AbsoluteTargetLane");
    return {[=, &actor, &world = script.world, number = target.integer("value"),
             offset = element.number("targetLaneOffset", 0)] {
                const RoadLane* lane = nullptr;
                if (actor.isPresent && (!other || other->isPresent))
                    lane = other ? laneBeside(*other, number, actor) : actor.place.lane->section->find(number);
                if (!lane) {
                    target.leaveOut(fmt::format("a change of {} into a lane that is not there is not modelled",
                                                inQuotes(actor.name)));
                    return Motion();
                }
                actor.place = actor.place.in(*lane);
                const double span = transition.dimension == Transition::Dimension::Rate
                                        ? transition.spanAt(offset - actor.place.offset, transition.value)
                                        : transition.value;
                return sidestep(
                    transition, span, [left = offset * actor.place.sign()] { return left; }, false, actor, world);
            },
            &actor, 2};
}

Action readLaneOffset(const Element& element, Entity& actor, Script& script)
{
    const Element dynamics = element.child("LaneOffsetActionDynamics");
    const Transition transition = Transition::read(dynamics);
    const Element relative = element.child("LaneOffsetTarget").find("RelativeTargetLaneOffset");
    const Entity* other = relative ? &script.entity(relative) : nullptr;
    const Element target = relative ? relative : element.child("LaneOffsetTarget").child("AbsoluteTargetLaneOffset");
    return {[=, &actor, &world = script.world, value = target.number("value"), tracks = element.flag("continuous"),
             most = std::abs(dynamics.number("maxLateralAcc", largestNumber))] {
                if (!actor.isPresent || (other && !other->isPresent))
                    return Motion();
                const std::function<double()> fromOther = [=, &actor] {
                    const double t = other->place.t() + value * other->place.sign();
                    return (t - actor.place.lane->centreAt(actor.place.s)) * actor.place.sign();
                };
                const double left = other ? fromOther() : value * actor.place.sign();
                const double peak =
                    transition.shape == Transition::Shape::Cubic ? 6 : std::pow(std::numbers::pi, 2) / 2;
                const double change = std::abs(left - actor.place.offset * actor.place.sign());
                return sidestep(
                    transition, std::sqrt(peak * change / std::max(most, 1e-9)),
                    other && tracks ? fromOther : [left] { return left; }, tracks, actor, world);
            },
            &actor, 2};
}

/// Follows a moving target sideways, as quickly as the limits allow.
struct Pursuit {
    double topSpeed = 0;
    double acceleration = 0;
    double deceleration = 0;
    double speed = 0;
    std::optional<double> left; ///< Of the way, after the frame before.

    /// The metres of this frame, which are `most` or fewer.
    double step(double way, double most, double seconds)
    {
        const double drift = (way - left.value_or(way)) / seconds;
        const double lag = left.value_or(way);
        const double closing = std::min(
            std::abs(lag) / seconds,
            std::sqrt(std::pow(deceleration * seconds, 2) + 2 * deceleration * std::abs(lag)) - deceleration * seconds);
        const double change = drift + std::copysign(closing, lag) - speed;
        const double limit = (change * speed < 0 ? deceleration : acceleration) * seconds;
        const double fastest = std::min(topSpeed, most / seconds);
        speed = std::clamp(speed + std::clamp(change, -limit, limit), -fastest, fastest);
        left = way - speed * seconds;
        return speed * seconds;
    }
};

Action readLateralDistance(const Element& element, Entity& actor, Script& script)
{
    const Entity& other = script.entity(element);
    const Element limits = element.find("DynamicConstraints");
    const bool isRigid = !limits.has("maxSpeed") && !limits.has("maxAcceleration") && !limits.has("maxDeceleration");
    const double acceleration = std::abs(limits.number("maxAcceleration", largestNumber));
    Pursuit pursuit{std::abs(limits.number("maxSpeed", largestNumber)), acceleration,
                    std::abs(limits.number("maxDeceleration", acceleration))};
    const Ruler ruler = readRuler(element);
    const double apart =
        std::abs(element.number("distance", 0)) + (ruler.betweenOutlines ? (actor.box.width + other.box.width) / 2 : 0);
    const int asked = element.choice("displacement", {"any", "leftToReferencedEntity", "rightToReferencedEntity"});
    const auto step = [=, &actor, &other, &world = script.world, side = std::array{0, 1, -1}.at(asked),
                       tracks = element.flag("continuous")](double seconds) mutable {
        if (!other.isPresent)
            return false;
        const std::optional<double> gap =
            ruler.alongRoad ? world.measure(actor, other, {}, {Ruler::Axis::Lateral, true})
                            : LocalFrame({actor.pose.position, actor.place.heading()}).toLocal(other.pose.position).y;
        if (!gap)
            return false;
        const int facing = std::cos(other.pose.heading - actor.place.heading()) < 0 ? -1 : 1;
        side = side != 0 ? side : *gap > 0 ? -facing : facing;
        const double way = *gap + facing * side * apart +
                           (ruler.betweenOutlines ? facing * other.box.centre.y - actor.box.centre.y : 0);
        const double metres = std::abs(actor.speed) * seconds;
        constexpr double closeEnough = 0.005;
        const bool arrives = !tracks && (isRigid || std::abs(way) < closeEnough);
        if (isRigid && std::abs(way) >= metres / 2)
            shift(actor, way, world);
        else
            veer(actor, isRigid ? way : pursuit.step(way, metres, seconds), metres, arrives, world);
        actor.place = actor.place.settled();
        return arrives;
    };
    return {[=, &actor] {
                Motion motion{step, false, true};
                if (isRigid && actor.isPresent && motion.step(0))
                    motion.step = {};
                return motion;
            },
            &actor, 3};
}

} // namespace

Action readLateralAction(const Element& element, Entity& actor, Script& script)
{
    if (const Element change = element.find("LaneChangeAction"))
        return readLaneChange(change, actor, script);
    if (const Element offset = element.find("LaneOffsetAction"))
        return readLaneOffset(offset, actor, script);
    const Element gap = element.find("LateralDistanceAction");
    return gap ? readLateralDistance(gap, actor, script) : Action();
}

} // namespace egoscope::openx

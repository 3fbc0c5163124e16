#include "app/import/Script.h"

#include <numeric>

namespace egoscope::openx {
namespace {

constexpr double tiny = 1e-9;

Motion ofSpeed(Motion::Step step)
{
    return {.step = std::move(step), .setsSpeed = true};
}

struct Limits {
    double acceleration;
    double deceleration;
    double speed;
    double risingJerk;
    double fallingJerk;

    /// From `<DynamicConstraints>`, which may be null.
    static Limits read(const Element& element, const Entity& actor)
    {
        const auto limit = [&element](const char* name, double own) {
            return std::max(tiny, std::min(own, std::abs(element.number(name, own))));
        };
        return {limit("maxAcceleration", actor.mostAcceleration), limit("maxDeceleration", actor.mostDeceleration),
                limit("maxSpeed", actor.topSpeed), limit("maxAccelerationRate", largestNumber),
                limit("maxDecelerationRate", largestNumber)};
    }
};

std::function<double()> relativeSpeed(const Element& element, const Entity& other)
{
    const bool isFactor = element.choice("speedTargetValueType", {"delta", "factor"}) == 1;
    return [&other, isFactor, value = element.number("value")] {
        return isFactor ? other.speed * value : other.speed + value;
    };
}

double secondsFor(const Transition& transition, double from, double to, const Entity& actor)
{
    double asked = transition.value;
    if (transition.dimension == Transition::Dimension::Rate)
        asked = transition.spanAt(to - from, transition.value);
    else if (transition.dimension == Transition::Dimension::Distance)
        asked = from == to
                    ? 0
                    : 2 * transition.value * std::abs(to - from) / std::abs(to * std::abs(to) - from * std::abs(from));
    return std::max(asked, transition.spanAt(to - from, to > from ? actor.mostAcceleration : actor.mostDeceleration));
}

Action readSpeed(const Element& element, Entity& actor, Script& script)
{
    const Transition transition = Transition::read(element.child("SpeedActionDynamics"));
    const Element holder = element.child("SpeedActionTarget");
    const Element relative = holder.find("RelativeTargetSpeed");
    const std::function<double()> wanted =
        relative ? relativeSpeed(relative, script.entity(relative))
                 : [value = holder.child("AbsoluteTargetSpeed").number("value")] { return value; };
    const auto target = [wanted, &actor] { return std::clamp(wanted(), -actor.topSpeed, actor.topSpeed); };
    const bool tracks = relative.flag("continuous");
    return {[=, &actor] {
                const double from = actor.speed;
                if (transition.shape == Transition::Shape::Step)
                    actor.speed = target();
                if (transition.shape == Transition::Shape::Step && !tracks)
                    return ofSpeed({});
                return ofSpeed([=, &actor, to = target(), elapsed = 0.0, isThere = false](double seconds) mutable {
                    elapsed += seconds;
                    to = tracks ? target() : to;
                    const double span = secondsFor(transition, from, to, actor);
                    isThere = isThere || elapsed + tiny >= span;
                    actor.speed = isThere ? to : std::lerp(from, to, transition.at(elapsed / span));
                    return isThere && !tracks;
                });
            },
            &actor, relative ? 2 : 1};
}

struct Corner {
    double time = 0;
    double speed = 0;
    double rounding = 0; ///< Seconds over which the acceleration changes.
    double change = 0;   ///< Of the acceleration.
};

/// Rounds each corner within the limits of jerk. The first and last move inwards, so that the profile keeps its span.
void roundCorners(std::vector<Corner>& corners, const Limits& limits)
{
    const std::vector<Corner> asked = corners;
    const std::size_t last = corners.size() - 1;
    for (int round = 0; round < 30; ++round) {
        double slopeBefore = 0;
        for (std::size_t i = 0; i <= last; ++i) {
            double slope = 0;
            if (i < last) {
                const double rise = corners[i + 1].speed - corners[i].speed;
                const double wanted = asked[i + 1].time - (i + 1 == last ? corners[last].rounding / 2 : 0);
                const double least = std::max({std::abs(rise) / (rise > 0 ? limits.acceleration : limits.deceleration),
                                               (corners[i].rounding + corners[i + 1].rounding) / 2, 1e-6});
                corners[i + 1].time = std::max(wanted, corners[i].time + least);
                slope = rise / (corners[i + 1].time - corners[i].time);
            }
            corners[i].change = slope - slopeBefore;
            slopeBefore = slope;
        }
        if (round == 29)
            return;
        for (Corner& corner : corners)
            corner.rounding =
                std::midpoint(corner.rounding,
                              std::abs(corner.change) / (corner.change > 0 ? limits.risingJerk : limits.fallingJerk));
        corners[0].time = corners[0].rounding / 2;
    }
}

double speedAt(const std::vector<Corner>& corners, double time)
{
    double speed = corners.front().speed;
    for (const Corner& corner : corners) {
        const double into = time - corner.time + corner.rounding / 2;
        if (into > 0)
            speed +=
                corner.change * (into < corner.rounding ? into * into / (2 * corner.rounding) : time - corner.time);
    }
    return speed;
}

Action readSpeedProfile(const Element& element, Entity& actor, Script& script)
{
    const Entity* other = element.has("entityRef") ? &script.entity(element) : nullptr;
    const Limits limits = Limits::read(element.find("DynamicConstraints"), actor);
    const bool isSmooth = element.choice("followingMode", {"position", "follow"}) == 1;
    std::vector<std::pair<double, double>> entries; // Seconds since the one before, or a negative number, and speed.
    for (const Element& entry : element.all("SpeedProfileEntry"))
        entries.emplace_back(entry.number("time", -1), entry.number("speed"));
    return {[=, &actor] {
                std::vector<Corner> corners{{0, actor.speed}};
                for (const auto& [seconds, value] : entries) {
                    const double speed = std::clamp(value + (other ? other->speed : 0), -limits.speed, limits.speed);
                    const double rise = speed - corners.back().speed;
                    const double quickest = std::abs(rise) / (rise > 0 ? limits.acceleration : limits.deceleration);
                    if (seconds != 0 || corners.size() > 1)
                        corners.push_back({corners.back().time + (seconds < 0 ? quickest : seconds), speed});
                    else if (!isSmooth)
                        corners.front().speed = speed;
                    else if (entries.size() == 1)
                        corners.push_back({0, speed});
                }
                constexpr double any = largestNumber * largestNumber;
                roundCorners(corners, isSmooth ? limits : Limits{any, any, any, any, any});
                return ofSpeed([corners, &actor, elapsed = 0.0](double seconds) mutable {
                    elapsed += seconds;
                    const bool hasEnded = elapsed + tiny >= corners.back().time + corners.back().rounding / 2;
                    actor.speed = hasEnded ? corners.back().speed : speedAt(corners, elapsed);
                    return hasEnded;
                });
            },
            &actor, 2};
}

/// A critically damped spring, as stiff as esmini's.
double pull(double surplus, double closing, const Limits& limits)
{
    const double stiffness = 0.4 * std::min(100.0, surplus < 0 ? limits.acceleration : limits.deceleration);
    return std::clamp(stiffness * surplus - 2 * std::sqrt(stiffness) * closing, -limits.deceleration,
                      limits.acceleration);
}

Action readDistance(const Element& element, Entity& actor, Script& script)
{
    const Entity& other = script.entity(element);
    const Element constraints = element.find("DynamicConstraints");
    const bool isRigid = !constraints.has("maxAcceleration") && !constraints.has("maxDeceleration");
    const Limits limits = Limits::read(constraints, actor);
    Ruler ruler = readRuler(element);
    ruler.axis = Ruler::Axis::Longitudinal;
    const bool isTimed = element.has("timeGap");
    const double amount = std::abs(element.number(isTimed ? "timeGap" : "distance"));
    const bool tracks = element.flag("continuous");
    const int side = element.choice("displacement", {"trailingReferencedEntity", "leadingReferencedEntity", "any"});
    const auto step = [=, &actor, &other, &world = script.world, sign = std::array{1, -1, 0}.at(side),
                       acceleration = 0.0](double seconds) mutable {
        const std::optional<double> gap =
            other.isPresent ? world.measure(actor, other, other.box, ruler) : std::nullopt;
        if (!gap)
            return false;
        sign = sign != 0 ? sign : *gap < 0 ? -1 : 1;
        const double surplus = *gap - sign * amount * (isTimed ? std::abs(other.speed) : 1);
        if (isRigid) {
            if (world.time > 0 && std::abs(surplus) > 1)
                actor.firstJump = actor.firstJump.value_or(world.time);
            world.drive(actor, surplus);
            actor.hasMoved = false;
            actor.speed = other.speed;
        } else {
            acceleration += std::clamp(pull(surplus, actor.speed - other.speed, limits) - acceleration,
                                       -limits.fallingJerk * seconds, limits.risingJerk * seconds);
            actor.speed = std::clamp(actor.speed + acceleration * seconds, -limits.speed, limits.speed);
        }
        constexpr double closeEnough = 0.1;
        return !tracks && std::abs(surplus) < closeEnough;
    };
    return {[=, &actor] {
                Motion motion = ofSpeed(step);
                if (isRigid && actor.isPresent)
                    motion.step(0);
                return motion;
            },
            &actor, 3};
}

/// The next speed on the way to covering `metres` in `time`, and ending at `last`: in two phases of equal and opposite
/// acceleration, with a wait between them if that would mean reversing.
double speedTowards(double speed, double last, double metres, double time, double seconds)
{
    const double surplus = metres - time * (speed + last) / 2;
    const double acceleration =
        (2 * surplus + std::copysign(std::hypot(2 * surplus, (last - speed) * time), surplus)) / (time * time);
    const double onLastPhase = 2 * metres / time - last;
    if (std::abs(onLastPhase - speed) <= 3 * std::abs(acceleration) * seconds)
        return std::max(0.0, onLastPhase);
    const bool mustWait = speed + last + acceleration * time < 0;
    return std::max(0.0, speed + seconds * (mustWait ? -(speed * speed + last * last) / (2 * metres) : acceleration));
}

/// One entity's way to its target.
struct Approach {
    const Entity* entity;
    Position target;
    double tolerance;
    double least = largestNumber;

    /// Metres to the tolerance's edge. Zero once it is there, or has passed it.
    double left(World& world)
    {
        const Spot spot = target.resolve();
        const double straight = distance(entity->pose.position, spot.pose.position);
        const std::optional<double> along = world.distances.between(entity->place, spot.place);
        const bool crossesRoad = std::abs(entity->turn) > 0.5 || !along;
        const double metres = crossesRoad ? straight : std::abs(*along);
        least = std::min(least, straight);
        const bool hasPassed = straight > least + tolerance && least < 5 * tolerance;
        return hasPassed ? 0 : std::max(0.0, metres - tolerance);
    }
};

} // namespace

Transition Transition::read(const Element& element)
{
    element.ignore({"followingMode"});
    Transition transition{Shape(element.choice("dynamicsShape", {"step", "linear", "sinusoidal", "cubic"})),
                          Dimension(element.choice("dynamicsDimension", {"time", "distance", "rate"})),
                          std::abs(element.number("value", 0))};
    if (element.has("value") && transition.value == 0 && transition.dimension != Dimension::Rate)
        transition.shape = Shape::Step;
    return transition;
}

double Transition::at(double share) const
{
    if (shape == Shape::Step || share >= 1)
        return 1;
    if (shape == Shape::Sinusoidal)
        return (1 - std::cos(std::numbers::pi * share)) / 2;
    return shape == Shape::Cubic ? share * share * (3 - 2 * share) : share;
}

double Transition::spanAt(double change, double rate) const
{
    constexpr std::array peaks{0.0, 1.0, std::numbers::pi / 2, 1.5};
    return peaks.at(std::size_t(shape)) * std::abs(change) / std::max(rate, tiny);
}

Action readLongitudinalAction(const Element& element, Entity& actor, Script& script)
{
    if (const Element speed = element.find("SpeedAction"))
        return readSpeed(speed, actor, script);
    if (const Element profile = element.find("SpeedProfileAction"))
        return readSpeedProfile(profile, actor, script);
    const Element gap = element.find("LongitudinalDistanceAction");
    return gap ? readDistance(gap, actor, script) : Action();
}

Action readSynchronizeAction(const Element& element, Entity& actor, Script& script)
{
    const Entity& master = script.entity(element, "masterEntityRef");
    Approach lead{&master, readPosition(element.child("TargetPositionMaster"), script),
                  element.number("targetToleranceMaster", 1)};
    Approach own{&actor, readPosition(element.child("TargetPosition"), script), element.number("targetTolerance", 1)};
    std::function<double()> last;
    Element given = element.find("FinalSpeed").find("RelativeSpeedToMaster");
    if (given) {
        last = relativeSpeed(given, master);
    } else if (element.find("FinalSpeed")) {
        given = element.find("FinalSpeed").child("AbsoluteSpeed");
        last = [value = given.number("value")] { return value; };
    }
    const double steadyMetres = given.find("TargetDistanceSteadyState").number("distance", 0);
    const double steadySeconds = given.find("TargetTimeSteadyState").number("time", 0);

    const auto step = [=, &actor, &master, &world = script.world](double seconds) mutable {
        if (!master.isPresent)
            return false;
        const double metres = own.left(world);
        const double time = lead.left(world) / std::max(master.speed, 1e-3);
        const bool hasEnded = metres == 0 || time < seconds;
        if (last) {
            const double steady = steadyMetres + steadySeconds * last();
            const double timeBefore = time - steady / std::max(last(), tiny);
            actor.speed = hasEnded || metres <= steady || timeBefore < 3 * seconds
                              ? last()
                              : speedTowards(actor.speed, last(), metres - steady, timeBefore, seconds);
        } else if (!hasEnded && time > 3 * seconds) {
            actor.speed = std::max(0.0, actor.speed + seconds * 2 * (metres - actor.speed * time) / (time * time));
        }
        actor.speed = std::min(actor.speed, actor.topSpeed);
        return hasEnded;
    };
    return {[step] { return ofSpeed(step); }, &actor, 3};
}

} // namespace egoscope::openx

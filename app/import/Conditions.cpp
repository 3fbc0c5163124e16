#include "app/import/Expression.h"
#include "app/import/Script.h"
#include "model/geometry/Overlap.h"

namespace egoscope::openx {
namespace {

/// Whether it holds for one triggering entity.
using EntityTest = std::function<bool(const Entity&)>;

/// Compares by the element's `rule`.
class Rule {
public:
    explicit Rule(const Element& element)
        : m_kind(element.choice("rule",
                                {"equalTo", "notEqualTo", "greaterThan", "greaterOrEqual", "lessThan", "lessOrEqual"}))
    {
    }

    [[nodiscard]] bool holds(double found, double wanted) const
    {
        const int order = std::abs(found - wanted) < 1e-6 ? 0 : found < wanted ? -1 : 1;
        return std::array{order == 0, order != 0, order > 0, order >= 0, order < 0, order <= 0}.at(m_kind);
    }

private:
    int m_kind;
};

/// It does not hold while the quantity is undefined.
EntityTest comparing(const Element& element, std::function<std::optional<double>(const Entity&)> quantity)
{
    return
        [rule = Rule(element), wanted = element.number("value"), quantity = std::move(quantity)](const Entity& entity) {
            const std::optional<double> found = quantity(entity);
            return found && rule.holds(*found, wanted);
        };
}

EntityTest lasting(const Element& element, const World& world, EntityTest state)
{
    return [span = element.number("duration"), &world, state = std::move(state),
            since = std::optional<double>()](const Entity& entity) mutable {
        since = state(entity) ? std::optional(since.value_or(world.time)) : std::nullopt;
        return since && world.time - *since + 1e-9 >= span;
    };
}

/// The signed distance to the entity that `target` names, or else to its `<Position>`.
std::function<std::optional<double>(const Entity&)> distanceTo(const Element& target, Ruler ruler, Script& script)
{
    World& world = script.world;
    if (!target.has("entityRef"))
        return [&world, ruler, position = readPosition(target.child("Position"), script)](const Entity& entity) {
            return world.measure(entity, position.resolve(), {}, ruler);
        };
    return [&world, ruler, &other = script.entity(target)](const Entity& entity) {
        return other.isPresent ? world.measure(entity, other, other.box, ruler) : std::nullopt;
    };
}

EntityTest readDistance(const Element& element, Script& script)
{
    return comparing(element, [gapFrom = distanceTo(element, readRuler(element), script)](const Entity& entity) {
        const std::optional<double> gap = gapFrom(entity);
        return gap ? std::optional(std::abs(*gap)) : std::nullopt;
    });
}

EntityTest readHeadway(const Element& element, Script& script)
{
    return comparing(element, [gapFrom = distanceTo(element, readRuler(element), script)](const Entity& entity) {
        const double gap = gapFrom(entity).value_or(-1);
        return gap >= 0 && entity.speed > 0 ? std::optional(gap / entity.speed) : std::nullopt;
    });
}

EntityTest readTimeToCollision(const Element& element, Script& script)
{
    const Element holder = element.child("TimeToCollisionConditionTarget");
    const Element named = holder.find("EntityRef");
    const Entity* other = named ? &script.entity(named) : nullptr;
    const Ruler ruler = readRuler(element);
    return comparing(element, [=, gapFrom = distanceTo(named ? named : holder, ruler, script)](const Entity& entity) {
        Point axis = direction(entity.pose.heading);
        axis = ruler.axis == Ruler::Axis::Lateral ? leftOf(axis) : axis;
        const double closing = dot(entity.velocity() - (other ? other->velocity() : Point()), axis);
        const double gap = gapFrom(entity).value_or(0);
        return gap * closing > 0 ? std::optional(gap / closing) : std::nullopt;
    });
}

/// With a direction, the velocities are compared along that axis of the triggering entity.
EntityTest readRelativeSpeed(const Element& element, Script& script)
{
    return comparing(
        element, [&other = script.entity(element), hasAxis = element.has("direction"),
                  isLateral = element.choice("direction", {"longitudinal", "lateral"}) == 1](const Entity& entity) {
            const Point ahead = direction(entity.pose.heading);
            const double along = dot(entity.velocity() - other.velocity(), isLateral ? leftOf(ahead) : ahead);
            return other.isPresent ? std::optional(hasAxis ? along : entity.speed - other.speed) : std::nullopt;
        });
}

EntityTest readCollision(const Element& element, Script& script)
{
    const Element named = element.find("EntityRef");
    const Element byType = named ? Element() : element.child("ByType");
    return [&world = script.world, only = named ? &script.entity(named) : nullptr,
            kind = byType.text("objectType", byType.text("type", ""))](const Entity& entity) {
        return std::ranges::any_of(world.entities, [&](const Entity& other) {
            return (&other == only || other.kind == kind) && other.isPresent && &other != &entity &&
                   &other != entity.trailer && &other != entity.tower &&
                   overlaps(entity.footprint(), other.footprint());
        });
    };
}

/// The lanes of the ranges, which count to the entity's left, are there and free.
EntityTest readClearance(const Element& element, Script& script)
{
    std::vector<Interval> ranges;
    for (const Element& range : element.all("RelativeLaneRange"))
        ranges.push_back({range.number("from", -largestNumber), range.number("to", largestNumber)});
    if (ranges.empty())
        ranges.push_back({-largestNumber, largestNumber});
    std::vector<const Entity*> others;
    for (const Element& named : element.all("EntityRef"))
        others.push_back(&script.entity(named));
    if (others.empty())
        for (const Entity& other : script.world.entities)
            others.push_back(&other);
    return [=, &world = script.world, countsOpposite = element.flag("oppositeLanes"),
            ruler = Ruler{Ruler::Axis::Longitudinal, true, element.flag("freeSpace")},
            stretch = Interval{-element.number("distanceBackward", 0), element.number("distanceForward", 0)}](
               const Entity& entity) {
        const Place place = entity.place.settled();
        std::vector<const RoadLane*> lanes;
        const int reach = int(place.lane->section->lanes.size());
        for (int left = -reach; left <= reach; ++left)
            if (const RoadLane* lane = place.lane->beside(place.forward ? left : -left);
                lane && lane->isForDriving() && (countsOpposite || lane->runsForward == place.lane->runsForward) &&
                std::ranges::any_of(ranges, [left](Interval range) { return range.contains(left); }))
                lanes.push_back(lane);
        return !lanes.empty() && std::ranges::none_of(others, [&](const Entity* other) {
            if (other == &entity || !other->isPresent ||
                !stretch.contains(world.measure(entity, *other, other->box, ruler).value_or(2 * largestNumber)))
                return false;
            Place level = other->place.settled();
            advance(level, world.distances.between(level, place).value_or(0));
            return std::ranges::count(lanes, level.lane) > 0;
        });
    };
}

EntityTest readOwnState(const Element& holder, Script& script)
{
    if (const Element element = holder.find("SpeedCondition")) {
        element.choice("direction", {"longitudinal"});
        return comparing(element, [](const Entity& entity) { return entity.speed; });
    }
    if (const Element element = holder.find("AccelerationCondition")) {
        element.choice("direction", {"longitudinal"});
        return comparing(element, [](const Entity& entity) { return entity.acceleration; });
    }
    if (const Element element = holder.find("TraveledDistanceCondition"))
        return [metres = element.number("value")](const Entity& entity) { return entity.travelled + 1e-9 >= metres; };
    if (const Element element = holder.find("StandStillCondition"))
        return lasting(element, script.world, [](const Entity& entity) { return std::abs(entity.speed) < 1e-3; });
    if (const Element element = holder.find("EndOfRoadCondition"))
        return lasting(element, script.world, [](const Entity& entity) { return entity.isAtRoadEnd; });
    if (const Element element = holder.find("OffroadCondition"))
        return lasting(element, script.world, [](const Entity& entity) { return !entity.place.isOnRoad(); });
    return {};
}

EntityTest readEntityTest(const Element& holder, Script& script)
{
    for (const char* name : {"DistanceCondition", "RelativeDistanceCondition"})
        if (const Element element = holder.find(name))
            return readDistance(element, script);
    if (const Element element = holder.find("ReachPositionCondition"))
        return [gapFrom = distanceTo(element, {}, script), tolerance = element.number("tolerance")](
                   const Entity& entity) { return std::abs(gapFrom(entity).value_or(largestNumber)) <= tolerance; };
    if (const Element element = holder.find("TimeHeadwayCondition"))
        return readHeadway(element, script);
    if (const Element element = holder.find("TimeToCollisionCondition"))
        return readTimeToCollision(element, script);
    if (const Element element = holder.find("CollisionCondition"))
        return readCollision(element, script);
    if (const Element element = holder.find("RelativeClearanceCondition"))
        return readClearance(element, script);
    if (const Element element = holder.find("RelativeSpeedCondition"))
        return readRelativeSpeed(element, script);
    return readOwnState(holder, script);
}

Test readByEntity(const Element& element, Script& script)
{
    const Element triggering = element.child("TriggeringEntities");
    const bool needsAll = triggering.choice("triggeringEntitiesRule", {"any", "all"}) == 1;
    const EntityTest test = readEntityTest(element.child("EntityCondition"), script);
    std::vector<std::pair<const Entity*, EntityTest>> tests; // Each has its own timer.
    for (const Element& named : triggering.all("EntityRef"))
        tests.emplace_back(&script.entity(named), test);
    if (!test)
        return {};
    return [tests, needsAll] {
        const auto count = std::size_t(std::ranges::count_if(
            tests, [](const auto& one) { return one.first->isPresent && one.second(*one.first); }));
        return count > 0 && (!needsAll || count == tests.size());
    };
}

Test readValue(const Element& element, Script& script)
{
    return [&value = script.value(element), rule = Rule(element), wanted = element.text("value")] {
        const std::optional<double> found = numberIn(value);
        const std::optional<double> number = numberIn(wanted);
        return found && number ? rule.holds(*found, *number) : rule.holds(value.compare(wanted), 0);
    };
}

Test readByValue(const Element& holder, Script& script)
{
    if (const Element element = holder.find("SimulationTimeCondition"))
        return [&world = script.world, rule = Rule(element), wanted = element.number("value")] {
            return rule.holds(world.time, wanted);
        };
    for (const char* name : {"ParameterCondition", "VariableCondition"})
        if (const Element element = holder.find(name))
            return readValue(element, script);
    const TrafficSignals& lights = script.signalStates;
    if (const Element element = holder.find("TrafficSignalCondition"))
        return [&lights, id = element.text("name"), state = element.text("state")] { return lights.shows(id, state); };
    if (const Element element = holder.find("TrafficSignalControllerCondition"))
        return [&lights, phase = lights.phaseNamedBy(element)] { return lights.isIn(phase); };
    return {};
}

} // namespace

Ruler readRuler(const Element& element)
{
    const int axis =
        element.choice("relativeDistanceType", {"euclidianDistance", "longitudinal", "lateral", "cartesianDistance"});
    element.choice("routingAlgorithm", {"undefined", "shortest"});
    Ruler ruler{Ruler::Axis(axis % 3), element.choice("coordinateSystem", {"entity", "road", "lane"}) != 0,
                element.flag("freespace")};
    if (element.flag("alongRoute") && !element.has("coordinateSystem") && !element.has("relativeDistanceType"))
        return {Ruler::Axis::Longitudinal, true, ruler.betweenOutlines};
    return ruler;
}

Test readTest(const Element& condition, Script& script)
{
    const std::size_t before = script.sources.leftOutCount();
    const Element byEntity = condition.find("ByEntityCondition");
    Test test = byEntity ? readByEntity(byEntity, script) : readByValue(condition.find("ByValueCondition"), script);
    if (!test || script.sources.leftOutCount() != before)
        return [] { return false; };
    return [test = std::move(test)] {
        try {
            return test();
        } catch (const AbsentError&) {
            return false;
        }
    };
}

} // namespace egoscope::openx

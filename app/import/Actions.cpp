#include "app/import/Script.h"

#include <fmt/core.h>

namespace egoscope::openx {
namespace {

Action instant(std::function<void()> deed, int order = 1)
{
    return {[deed = std::move(deed)] {
                deed();
                return Motion();
            },
            nullptr, order};
}

Action readTeleport(const Element& holder, Entity& actor, Script& script)
{
    return instant(
        [position = readPosition(holder, script), &actor, &world = script.world] {
            if (actor.tower)
                return;
            world.teleport(actor, position.resolve());
            actor.endMotions(false, true);
            if (position.route)
                actor.follow(position.route());
        },
        0);
}

Action readRouting(const Element& element, Entity& actor, Script& script)
{
    if (const Element assign = element.find("AssignRouteAction"))
        return instant([route = readRoute(assign, script), &actor] { actor.follow(route()); });
    if (const Element acquire = element.find("AcquirePositionAction"))
        return instant([acquire, position = readPosition(acquire.child("Position"), script), &actor] {
            if (Legs legs; actor.isPresent && appendWay(legs, actor.place.settled(), position.resolve().place))
                actor.follow(legs);
            else
                acquire.leaveOut("a position that no lanes lead to is not modelled");
        });
    const Element follow = element.find("FollowTrajectoryAction");
    return follow ? readTrajectoryAction(follow, actor, script) : Action();
}

/// Controllers are not played: the import decides what each one that is activated means.
void readControl(const Element& element, Entity& actor, Script& script)
{
    if (const Element activate = element.find("ActivateControllerAction"); activate.ignore())
        if (activate.flag("longitudinal") || activate.flag("lateral") ||
            !(activate.has("longitudinal") || activate.has("lateral")))
            actor.activations.push_back(activate);
    if (const Element assign = element.find("AssignControllerAction"); assign.ignore()) {
        const Element holder = assign.find("ObjectController") ? assign.find("ObjectController") : assign;
        if (const Element controller = script.inlineOrListed(holder, {"Controller"}); controller.ignore())
            actor.controllers.push_back(controller);
        if (assign.flag("activateLongitudinal") || assign.flag("activateLateral"))
            actor.activations.push_back(assign);
    }
    if (const Element values = element.find("OverrideControllerValueAction"); values.ignore())
        for (const char* control : {"Throttle", "Brake", "Clutch", "ParkingBrake", "SteeringWheel", "Gear"})
            if (values.find(control).flag("active"))
                values.leaveOut("<OverrideControllerValueAction> is not modelled");
}

/// Lights and animations change no motion, but others may wait for their end.
Action readAppearance(const Element& element, Entity& actor)
{
    element.ignore();
    const double span = element.find("LightStateAction").number("transitionTime", 0) +
                        element.find("AnimationAction").number("animationDuration", 0);
    return {[span] {
                return Motion{[left = span](double seconds) mutable {
                    left -= seconds;
                    return left < 1e-9;
                }};
            },
            &actor};
}

Action readTrailer(const Element& element, Entity& actor, Script& script)
{
    const Element connect = element.find("ConnectTrailerAction");
    if (!connect && !element.find("DisconnectTrailerAction"))
        return {};
    return instant(
        [element, &actor, &world = script.world, trailer = connect ? &script.entity(connect, "trailerRef") : nullptr] {
            hitch(actor, trailer, element);
            if (trailer && actor.isPresent && (world.time == 0 || !trailer->isPresent))
                world.teleport(actor, Spot(actor));
        });
}

Action readPrivate(const Element& element, Entity& actor, Script& script)
{
    if (const Element action = element.find("LongitudinalAction"))
        return readLongitudinalAction(action, actor, script);
    if (const Element action = element.find("LateralAction"))
        return readLateralAction(action, actor, script);
    if (const Element action = element.find("TeleportAction"))
        return readTeleport(action.child("Position"), actor, script);
    if (const Element action = element.find("RoutingAction"))
        return readRouting(action, actor, script);
    if (const Element action = element.find("SynchronizeAction"))
        return readSynchronizeAction(action, actor, script);
    if (const Element action = element.find("AppearanceAction"))
        return readAppearance(action, actor);
    if (const Element action = element.find("TrailerAction"))
        return readTrailer(action, actor, script);
    if (const Element action = element.find("VisibilityAction"); action.ignore())
        if (!action.flag("traffic", true) || !action.flag("sensors", true))
            action.leaveOut("a <VisibilityAction> that hides from traffic or sensors is not modelled");
    readControl(element, actor, script);
    readControl(element.find("ControllerAction"), actor, script);
    return {};
}

Action readAssignment(const Element& element, Script& script)
{
    std::string& value = script.value(element);
    if (const Element set = element.find("SetAction"))
        return instant([&value, wanted = set.text("value")] { value = wanted; });
    const Element rule = element.child("ModifyAction").child("Rule");
    return instant([&value, added = rule.find("AddValue").number("value", 0),
                    factor = rule.find("MultiplyByValue").number("value", 1)] {
        value = fmt::format("{}", parseNumber(value).value_or(0) * factor + added);
    });
}

Action readGlobal(const Element& element, Script& script)
{
    for (const char* name : {"ParameterAction", "VariableAction"})
        if (const Element action = element.find(name))
            return readAssignment(action, script);
    if (const Element action = element.find("EntityAction")) {
        Entity& entity = script.entity(action);
        if (const Element add = action.find("AddEntityAction"))
            return readTeleport(add.child("Position"), entity, script);
        if (action.find("DeleteEntityAction"))
            return instant([&entity] {
                for (Entity* part = &entity; part; part = part->trailer)
                    part->isPresent = false;
                entity.endMotions(true, true);
            });
    }
    TrafficSignals& lights = script.signalStates;
    const Element signalAction = element.find("InfrastructureAction").find("TrafficSignalAction");
    if (const Element action = signalAction.find("TrafficSignalStateAction")) {
        lights.check(action, action.text("name"));
        return instant([&lights, id = action.text("name"), state = action.text("state")] { lights.set(id, state); });
    }
    if (const Element action = signalAction.find("TrafficSignalControllerAction"))
        return instant(
            [&lights, &script, phase = lights.phaseNamedBy(action)] { lights.enter(phase, script.world.time); });
    if (const Element action = element.find("EnvironmentAction"); action.ignore())
        script.notices.push_back(action.locate("weather, light and road friction are not carried over").text());
    element.find("SetMonitorAction").ignore();
    return {};
}

} // namespace

Action readPrivateAction(const Element& element, Entity& actor, Script& script)
{
    const std::size_t before = script.sources.leftOutCount();
    Action action = readPrivate(element, actor, script);
    return script.sources.leftOutCount() == before ? std::move(action) : Action();
}

Action readGlobalAction(const Element& element, Script& script)
{
    const std::size_t before = script.sources.leftOutCount();
    Action action = readGlobal(element, script);
    return script.sources.leftOutCount() == before ? std::move(action) : Action();
}

} // namespace egoscope::openx

#include "app/edit/Additions.h"

#include "app/edit/Places.h"
#include "app/edit/Verification.h"

#include <fmt/format.h>

namespace egoscope::edit {
namespace {

using namespace traffic;

/// One that nothing in the file has, nor had before the edit.
Id unusedId(const Draft& draft)
{
    const Scenario& scenario = draft.scenario;
    Id highest = 0;
    const auto consider = [&highest](const auto& elements) {
        for (const auto& element : elements)
            highest = std::max(highest, element.id);
    };
    std::apply([&](const auto&... lists) { (consider(lists), ...); },
               std::tie(scenario.lanelets, scenario.signs, scenario.lights, scenario.intersections, scenario.obstacles,
                        scenario.problems, draft.editor.scenario().obstacles));
    for (const Intersection& intersection : scenario.intersections)
        consider(intersection.incomings);
    if (highest == std::numeric_limits<Id>::max())
        throw Objection("no id is left above the highest", "renumber the scenario");
    return highest + 1;
}

/// From the right kerb, or from where it is put, straight across the road.
Intent crossing(const Draft& draft, const Operation& operation)
{
    constexpr double offKerb = 0.8;
    constexpr double quarter = std::numbers::pi / 2;
    Pose start{{operation.x.value_or(0), operation.y.value_or(0)}, operation.heading.value_or(0)};
    if (!operation.x || !operation.heading) {
        const Pose onLane = lanePlaceOf(draft, operation, 0).pose;
        const LocalFrame lane(onLane);
        if (!operation.x)
            start.position = lane.toWorld(
                {0, operation.left
                        ? *operation.left
                        : -offKerb - metresToKerb(draft.lanes(), {onLane.position, onLane.heading - quarter})});
        start.heading =
            operation.heading.value_or(onLane.heading + (lane.toLocal(start.position).y > 0.01 ? -quarter : quarter));
    }
    constexpr double furthest = 1000;
    const double across = operation.heading ? furthest : metresToKerb(draft.lanes(), start) + offKerb;
    return {.start = {.pose = start},
            .line = {Path({start.position, LocalFrame(start).toWorld({across + 5, 0})})},
            .wantedSpeed =
                [across, speed = *operation.speed](TimeStep, double walked) {
                    return std::min(speed, std::sqrt(3 * std::max(0.0, across - walked)));
                },
            .rate = 3};
}

Intent driving(const Draft& draft, const Operation& operation, const Kind& kind, double seconds)
{
    const Pose onLane = lanePlaceOf(draft, operation, kind.length / 2).pose;
    const Pose pose = adjusted(onLane, operation);
    const std::optional<Line> line = lineThrough(draft.lanes(), operation.heading ? pose : onLane, kind.length,
                                                 50 + *operation.speed * (seconds + 5));
    if (!line)
        throw Objection("no lane there runs that way", "leave out heading");
    return {.start = {.pose = pose},
            .line = offsetLine(*line, operation.left.value_or(0)),
            .wantedSpeed = [speed = *operation.speed](TimeStep, double) { return speed; },
            .choosesLanes = true};
}

/// At the right edge of its lane, unless it is put elsewhere.
Pose parking(const Draft& draft, Operation operation, const Kind& kind)
{
    if (operation.speed || operation.at)
        throw Objection("a parked vehicle does not move", "leave out speed and at, or add a car");
    const LanePlace place = lanePlaceOf(draft, operation, kind.length / 2);
    if (operation.x && !operation.lanes)
        operation.heading = operation.heading.value_or(place.pose.heading);
    else if (!operation.left)
        operation.left =
            std::min(0.0, kind.width / 2 + 0.1 -
                              std::abs(Path(place.lane->lanelet->right.points).project(place.pose.position).offset));
    return adjusted(place.pose, operation);
}

} // namespace

void addRoadUser(Draft& draft, const Operation& operation)
{
    const Kind& kind = kindOf(operation.choice);
    const StepRange steps = draft.scenario.steps();
    draft.start = steps.first;
    Obstacle obstacle{unusedId(draft), ObstacleRole::Dynamic, operation.choice, {{Rectangle{kind.length, kind.width}}}};
    if (operation.choice == "parked") {
        obstacle.role = ObstacleRole::Static;
        obstacle.type = "parkedVehicle";
        obstacle.states = {{0, parking(draft, operation, kind), 0, 0}};
        draft.subject = draft.traffic.add(std::move(obstacle));
        return;
    }
    if (kind.type == "motorcycle" && draft.scenario.version.starts_with("201"))
        throw Objection(fmt::format("CommonRoad {} has no motorcycles", draft.scenario.version),
                        "add a car or a bicycle");
    if (*operation.speed > kind.topSpeed)
        throw Objection(fmt::format("a {} cannot go faster than {} m/s", kind.type, kind.topSpeed),
                        "choose a lower speed");

    const TimeStep last = draft.lastStepOfAdded();
    const TimeStep setsOff = operation.at ? draft.stepAt(*operation.at) : steps.first;
    if (setsOff >= last)
        throw Objection(fmt::format("the scenario ends at {} s", draft.secondsAt(last)), "choose an earlier at");
    Intent intent = kind.isOnFoot() ? crossing(draft, operation)
                                    : driving(draft, operation, kind, draft.secondsAt(last - steps.first));
    intent.start = {steps.first, intent.start.pose, operation.at ? 0 : *operation.speed, 0};
    intent.style = {.idm = kind.usualDriver};
    intent.wantedSpeed = [setsOff, wanted = intent.wantedSpeed](TimeStep step, double metres) {
        return step < setsOff ? 0 : wanted(step, metres);
    };
    intent.rate = intent.rate.value_or(kind.usualDriver.maxAcceleration);
    if (kind.isOnFoot())
        obstacle.body = {{Circle{kind.width / 2}}};
    obstacle.states = {intent.start};
    draft.subject = draft.traffic.add(std::move(obstacle));
    verifyNoContact(draft); // Before the work of driving it.
    draft.traffic.drive(*draft.subject, intent, last);
}

} // namespace egoscope::edit

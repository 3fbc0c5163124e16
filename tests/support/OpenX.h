#pragma once

#include <fmt/core.h>

#include <string>

/// Pieces of OpenDRIVE and OpenSCENARIO, each on one line.
namespace egoscope::test::openx {

using Text = std::string;

/// `content` inside elements such as `A/B name="b"`.
inline Text in(std::string_view path, const Text& content = {})
{
    const std::size_t slash = path.find('/');
    const std::string_view tag = path.substr(0, slash);
    return fmt::format("<{}>{}</{}>", tag, slash == Text::npos ? content : in(path.substr(slash + 1), content),
                       tag.substr(0, tag.find(' ')));
}

inline Text lane(int id, const Text& content = "<width sOffset='0' a='4' b='0' c='0' d='0'/>")
{
    return in(fmt::format("lane id='{}' type='driving'", id), content);
}

inline Text section(const Text& left, const Text& right, double s = 0)
{
    return in(fmt::format("laneSection s='{}'", s), in("left", left) + in("right", right));
}

struct RoadText {
    Text shape = "<line/>";
    double length = 500;
    Text lanes = section(lane(1) + lane(2), lane(-1) + lane(-2));
    Text more;
    Text attributes = "id='1'";
    Text start = "x='0' y='0' hdg='0'";

    [[nodiscard]] Text element() const
    {
        return in(fmt::format("road {} length='{}'", attributes, length),
                  in(fmt::format("planView/geometry s='0' {} length='{}'", start, length), shape) + in("lanes", lanes) +
                      more);
    }
    [[nodiscard]] Text file() const { return in("OpenDRIVE", element()); }
};

/// 6 m by 2 m, with its centre 1 m ahead of its rear axle.
inline Text car(const Text& length = "6")
{
    return in("BoundingBox", "<Center x='1' y='0'/><Dimensions width='2' length='" + length + "'/>");
}

inline Text inLane(int id, double s, const Text& orientation = {})
{
    return in(fmt::format("Position/LanePosition roadId='1' laneId='{}' s='{}'", id, s), orientation);
}

inline Text teleport(const Text& position)
{
    return in("PrivateAction/TeleportAction", position);
}

inline Text speed(const Text& value, const Text& dynamics = "dynamicsShape='step'")
{
    return in("PrivateAction/LongitudinalAction/SpeedAction", in("SpeedActionDynamics " + dynamics) +
                                                                  "<SpeedActionTarget><AbsoluteTargetSpeed value='" +
                                                                  value + "'/></SpeedActionTarget>");
}

inline Text condition(const Text& content, const Text& attributes = {})
{
    return in("ConditionGroup/Condition " + attributes, content);
}

inline Text from(double time, const Text& attributes = {})
{
    return condition(in(fmt::format("ByValueCondition/SimulationTimeCondition value='{}' rule='greaterOrEqual'", time)),
                     attributes);
}

inline Text eventOf(const Text& action, const Text& trigger, const Text& attributes = {})
{
    return in("Event " + attributes, in("Action", action) + in("StartTrigger", trigger));
}

inline Text laneChange(int toTheLeft, const Text& dynamics = "dynamicsShape='cubic' value='4'")
{
    return in("PrivateAction/LateralAction/LaneChangeAction",
              in("LaneChangeActionDynamics " + dynamics) +
                  in(fmt::format("LaneChangeTarget/RelativeTargetLane entityRef='Lead' value='{}'", toTheLeft)));
}

/// Both drive at 10 m/s, with `Lead` 50 m ahead. The events are `Lead`'s, and stand on line 2.
struct StoryText {
    Text events;
    Text lead = teleport(inLane(-1, 70)) + speed("10");
    Text ego = teleport(inLane(-1, 20)) + speed("10");
    Text leadBody = in("Vehicle", car());
    Text head;
    Text network = "<LogicFile filepath='road.xodr'/>";
    Text stop = from(8);
    Text road = RoadText().file();

    [[nodiscard]] Text file() const
    {
        const Text entities =
            in("ScenarioObject name='Ego'/Vehicle", car()) + in("ScenarioObject name='Lead'", leadBody);
        const Text init = in("Private entityRef='Ego'", ego) + in("Private entityRef='Lead'", lead);
        const Text group = in("Actors/EntityRef entityRef='Lead'") + in("Maneuver", "\n" + events);
        return in("OpenSCENARIO", head + in("RoadNetwork", network) + in("Entities", entities) +
                                      in("Storyboard", in("Init/Actions", init) + in("Story/Act/ManeuverGroup", group) +
                                                           in("StopTrigger", stop)));
    }
};

} // namespace egoscope::test::openx

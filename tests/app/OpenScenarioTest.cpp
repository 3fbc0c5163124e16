#include "app/import/Import.h"
#include "tests/support/Assertions.h"
#include "tests/support/OpenX.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test::openx;

namespace {

constexpr double pi = std::numbers::pi;

Scenario play(const StoryText& story)
{
    const test::ScratchFolder folder;
    folder.write("road.xodr", story.road);
    return importScenario({folder.write("story.xosc", story.file())}).scenario;
}

/// Of `Lead`'s rear axle.
Pose poseAt(const Scenario& scenario, TimeStep step)
{
    const Pose centre = scenario.obstacles.front().states.at(step).pose;
    return {centre.position - direction(centre.heading), centre.heading};
}

#define VERIFY_AT(scenario, step, east, north)                                                                         \
    do {                                                                                                               \
        COMPARE_NEAR(poseAt(scenario, step).position.x, east, 0.02);                                                   \
        COMPARE_NEAR(poseAt(scenario, step).position.y, north, 0.02);                                                  \
    } while (false)

Text byEgo(const Text& content, const Text& attributes = {})
{
    return condition(
        in("ByEntityCondition", in("TriggeringEntities/EntityRef entityRef='Ego'") + in("EntityCondition", content)),
        attributes);
}

Text onState(const Text& state, const Text& attributes = {})
{
    return condition(in("ByValueCondition/StoryboardElementStateCondition storyboardElementType='event' "
                        "storyboardElementRef='first' state='" +
                        state + "'"),
                     attributes);
}

Text follow(const Text& trajectory, const Text& timing = "<None/>")
{
    return in("PrivateAction/RoutingAction/FollowTrajectoryAction", trajectory + in("TimeReference", timing));
}

Text at(double x, double y)
{
    return in(fmt::format("Position/WorldPosition x='{}' y='{}'", x, y));
}

Text turnedRound()
{
    return "<Orientation type='relative' h='3.14159265'/>";
}

Text keepBeside(const Text& attributes, const Text& limits = {})
{
    return in("PrivateAction/LateralAction/LateralDistanceAction entityRef='Ego' " + attributes, limits);
}

/// Road 1 has two lanes up to x = 100. Its outer one becomes road 4. Its inner one forks into road 2, straight on, and
/// road 3, a circle whose lane has a radius of 50 m, and which leads to the same fork.
Text forkedRoad()
{
    const Text single = section({}, lane(-1));
    const Text linked = "<width sOffset='0' a='4' b='0' c='0' d='0'/>" + in("link/successor id='-1'");
    const auto connection = [](int incoming, int next, const char* end) {
        return in(
            fmt::format("connection incomingRoad='{}' connectingRoad='{}' contactPoint='{}'/laneLink from='-1' to='-1'",
                        incoming, next, end));
    };
    const auto onto = [](int road) {
        return in(fmt::format("link/successor elementId='{}' contactPoint='start'", road));
    };
    const Text start = "x='100' y='0' hdg='0'";
    const Text circle = fmt::format("<arc curvature='{}'/>", 1.0 / 48);
    return in(
        "OpenDRIVE",
        RoadText{"<line/>", 100, section({}, lane(-1) + lane(-2, linked)), onto(4)}.element() +
            RoadText{"<line/>", 500, single, {}, "id='2'", start}.element() +
            RoadText{circle, 96 * pi, section({}, lane(-1, linked)), onto(3), "id='3'", start}.element() +
            RoadText{"<line/>", 500, single, {}, "id='4'", "x='100' y='-4' hdg='0'"}.element() +
            in("junction id='9'", connection(1, 2, "start") + connection(1, 3, "start") + connection(2, 3, "end")));
}

Text route(bool isClosed, std::initializer_list<std::pair<int, int>> stops)
{
    Text waypoints;
    for (const auto& [road, s] : stops)
        waypoints += in(fmt::format("Waypoint/Position/LanePosition roadId='{}' laneId='-1' s='{}'", road, s));
    return in(fmt::format("PrivateAction/RoutingAction/AssignRouteAction/Route closed='{}'", isClosed), waypoints);
}

} // namespace

/// What actions and conditions do, against answers worked out by hand.
class OpenScenarioTest : public QObject {
    Q_OBJECT

private slots:
    /// The ego gains 10 m/s on `Lead`: 50 m between their axles, and 44 m between their bumpers.
    void conditionsHoldOnTime()
    {
        const Text near =
            "<RelativeDistanceCondition entityRef='Lead' relativeDistanceType='longitudinal' rule='lessThan' ";
        const std::vector<std::pair<Text, double>> cases{
            {from(1, "delay='1.5'"), 2.5},
            {from(0, "conditionEdge='rising'"), 8},
            {byEgo(near + "value='30'/>"), 2},
            {byEgo(near + "value='30' freespace='true' coordinateSystem='road'/>"), 1.4},
            {byEgo(near + "value='10'/>", "conditionEdge='falling'"), 6},
            {byEgo(near + "value='10'/>", "conditionEdge='risingOrFalling' delay='3'"), 7},
            {byEgo("<TimeHeadwayCondition entityRef='Lead' value='1' freespace='true' rule='lessThan'/>"), 2.4},
            {byEgo(in("TimeToCollisionCondition value='2' rule='lessThan'/TimeToCollisionConditionTarget/EntityRef "
                      "entityRef='Lead'")),
             3},
            {byEgo(in("CollisionCondition/EntityRef entityRef='Lead'")), 4.4},
            {byEgo(in("ReachPositionCondition tolerance='2'", inLane(-1, 82))), 3},
            {byEgo(in("DistanceCondition value='5' rule='lessThan'", at(64, 1))), 2},
            {byEgo("<TraveledDistanceCondition value='70'/>"), 3.5},
            {byEgo("<RelativeSpeedCondition entityRef='Lead' direction='lateral' value='1' rule='greaterThan'/>"), 8},
            {onState("startTransition", "delay='0.5'"), 1.5},
            {onState("runningState"), 1},
            {onState("endTransition", "conditionEdge='rising'"), 5},
            {onState("completeState", "delay='1'"), 6}};
        for (const auto& [trigger, time] : cases) {
            const Scenario scenario = play({.events = eventOf(laneChange(0), from(1), "name='first'"),
                                            .ego = teleport(inLane(-1, 20)) + speed("20"),
                                            .stop = trigger + from(8)});
            COMPARE_NEAR(scenario.obstacles.front().lifetime().last / 10.0, time, 0.01);
        }
    }

    void anExpressionsTruthEqualsTrue()
    {
        const Text isSet =
            condition(in("ByValueCondition/VariableCondition variableRef='V' value='true' rule='equalTo'"));
        const Scenario scenario =
            play({.events = eventOf(in("GlobalAction/VariableAction variableRef='V'/SetAction value='${not false}'"),
                                    from(3)),
                  .head = in("VariableDeclarations/VariableDeclaration name='V' value='false'"),
                  .stop = isSet});
        QCOMPARE(scenario.obstacles.front().lifetime().last, 30);
    }

    void speedChangesKeepWithinThePerformanceUnlessTheyTakeNoTime()
    {
        const auto change = [](const Text& dynamics) {
            return play({.events = eventOf(speed("20", "dynamicsShape='linear' " + dynamics), from(0)),
                         .leadBody = in("Vehicle", car() + "<Performance maxAcceleration='5'/>")});
        };
        VERIFY_AT(change("value='0'"), 50, 170, -2);
        COMPARE_NEAR(poseAt(change("value='1'"), 50).position.x, 160, 0.06);
        COMPARE_NEAR(poseAt(change("value='2' dynamicsDimension='rate'"), 50).position.x, 145, 0.06);
        COMPARE_NEAR(poseAt(change("value='60' dynamicsDimension='distance'"), 50).position.x, 150, 0.06);
    }

    void leftIsTheDriversLeftAgainstS()
    {
        const Scenario scenario = play({eventOf(laneChange(1), from(0)), teleport(inLane(2, 300)) + speed("10")});
        VERIFY_AT(scenario, 0, 300, 6);
        COMPARE_NEAR(scenario.obstacles.front().states.front().pose.position.x, 299, 0.001);
        COMPARE_NEAR(poseAt(scenario, 20).position.y, 4, 0.01);
        COMPARE_NEAR(poseAt(scenario, 50).position.y, 2, 0.01);
    }

    void anInterruptedLaneChangeLinesUpWithTheLane()
    {
        const Scenario scenario =
            play({eventOf(laneChange(-1), from(0)) + eventOf(speed("5"), from(2), "priority='override'")});
        COMPARE_NEAR(poseAt(scenario, 50).position.y, -4, 0.01);
        QCOMPARE(poseAt(scenario, 50).heading, 0.0);
    }

    void turnsTheLanesRoundWhenEveryoneDrivesOnTheLeft()
    {
        for (const char* position : {"RelativeLanePosition dLane='-1'", "RelativeRoadPosition dt='-4'"}) {
            const Scenario scenario =
                play({.lead = teleport(in(fmt::format("Position/{} entityRef='Ego' ds='-30'", position))) + speed("10"),
                      .ego = teleport(inLane(2, 50, turnedRound())) + speed("10")});
            VERIFY_AT(scenario, 50, 70, 2);
            QVERIFY(scenario.lanelets.back().centreLine().front() == (Point{0, 6}));
        }
    }

    void keepsALateralDistance()
    {
        const Text right = "displacement='rightToReferencedEntity' distance='1' freespace='true'";
        VERIFY_AT(play({.lead = teleport(inLane(-1, 70)) + keepBeside(right)}), 0, 70, -5);
        const Scenario steady = play({eventOf(keepBeside(right, "<DynamicConstraints maxSpeed='1'/>"), from(1))});
        COMPARE_NEAR(poseAt(steady, 30).position.y, -4, 0.02);
        COMPARE_NEAR(poseAt(steady, 80).position.y, -5, 0.01);

        const Text left =
            "displacement='leftToReferencedEntity' distance='4' coordinateSystem='road' continuous='true'";
        const Scenario oncoming = play({eventOf(keepBeside(left, "<DynamicConstraints maxAcceleration='1'/>"), from(0)),
                                        teleport(inLane(2, 300)) + speed("10")});
        COMPARE_NEAR(poseAt(oncoming, 20).position.y, 4, 0.03);
        COMPARE_NEAR(poseAt(oncoming, 50).position.y, 2, 0.01);
    }

    /// A quarter circle of 20 m radius, and then a straight line.
    void followsAClothoidSpline()
    {
        const auto spline = [](const Text& attributes) {
            return in("Trajectory/Shape/ClothoidSpline " + attributes,
                      fmt::format(
                          "<ClothoidSplineSegment curvatureStart='0.05' curvatureEnd='0.05' length='{}' timeStart='0'/>"
                          "<ClothoidSplineSegment curvatureStart='0' curvatureEnd='0' length='100' hOffset='{}' "
                          "timeStart='2'/>",
                          10 * pi, -pi / 2));
        };
        VERIFY_AT(play({eventOf(follow(spline({})), from(1))}), 60, 100 + 50 - 10 * pi, 18);
        const Scenario timed = play({eventOf(follow(spline("timeEnd='7'"), "<Timing/>"), from(1))});
        VERIFY_AT(timed, 20, 80 + 20 * std::sin(pi / 4), 18 - 20 * std::cos(pi / 4));
        VERIFY_AT(timed, 50, 140, 18);
        VERIFY_CONTAINS(test::errorOf([&] { play({eventOf(follow(spline({}), "<Timing/>"), from(1))}); }),
                        ":2: the trajectory's times");
    }

    /// A clamped curve ends along its last leg, at that leg's length over its time.
    void leavesANurbsAtItsOwnSpeed()
    {
        const Text points = in("ControlPoint time='0'", at(70, -2)) +
                            in("ControlPoint time='1' weight='2'", at(100, -2)) +
                            in("ControlPoint time='5'", at(160, -2));
        const Text knots =
            "<Knot value='0'/><Knot value='0'/><Knot value='0'/><Knot value='1'/><Knot value='1'/><Knot value='1'/>";
        const Scenario scenario =
            play({eventOf(follow(in("Trajectory/Shape/Nurbs order='3'", points + knots), "<Timing/>"), from(0))});
        VERIFY_AT(scenario, 50, 160, -2);
        COMPARE_NEAR(scenario.obstacles.front().states.back().speed.value_or(0), 15, 0.02);
    }

    void goesRoundAClosedTrajectory()
    {
        const Text corners = in("Vertex", at(70, -2)) + in("Vertex", at(82, -2)) + in("Vertex", at(82, 3));
        const Scenario scenario =
            play({eventOf(follow(in("Trajectory closed='true'/Shape/Polyline", corners)), from(0))});
        VERIFY_AT(scenario, 20, 82 - 3 * 12.0 / 13, 3 - 3 * 5.0 / 13);
        VERIFY_AT(scenario, 70, 80, -2);
    }

    void takesItsRouteThroughAJunction()
    {
        StoryText story{.lead = teleport(inLane(-1, 70)) + speed("50"), .road = forkedRoad()};
        VERIFY_AT(play(story), 80, 470, -2);
        story.events = eventOf(route(false, {{1, 70}, {3, 50}}), from(0));
        VERIFY_AT(play(story), 26, 100 + 50 * std::sin(2), 48 - 50 * std::cos(2));
        VERIFY_AT(play(story), 80, 470 - 100 * pi, -2);
        story.lead = teleport(inLane(-2, 70)) + speed("50");
        VERIFY_CONTAINS(test::errorOf([&] { play(story); }), "needs to keep to its route");
    }

    void goesRoundAClosedRoute()
    {
        const Scenario scenario =
            play({.events = eventOf(route(true, {{3, 10}, {3, 200}}), from(0)),
                  .lead = teleport(in("Position/LanePosition roadId='3' laneId='-1' s='48'")) + speed("50"),
                  .stop = from(22),
                  .road = forkedRoad()});
        VERIFY_AT(scenario, 190, 100 + 50 * std::sin(20), 48 - 50 * std::cos(20));
    }

    void anEntityWaitsBesideTheMapWhileItIsAbsent()
    {
        const auto act = [](const Text& content) { return in("GlobalAction/EntityAction entityRef='Lead'", content); };
        const Scenario scenario =
            play({eventOf(act(in("AddEntityAction", inLane(-2, 100))), from(2)) + eventOf(speed("10"), from(2)) +
                      eventOf(act("<DeleteEntityAction/>"), from(5)),
                  ""});
        QCOMPARE(scenario.obstacles.front().lifetime().first, 0);
        QVERIFY(poseAt(scenario, 19).position.y < -30);
        VERIFY_AT(scenario, 30, 110, -6);
        QCOMPARE(scenario.obstacles.front().lifetime().last, 49);
    }

    void aControllerSwitchesItsLight()
    {
        const auto phase = [](const char* name, int seconds, const char* state) {
            return in(fmt::format("Phase name='{}' duration='{}'/TrafficSignalState trafficSignalId='7' state='{}'",
                                  name, seconds, state));
        };
        const Text go = "trafficSignalControllerRef='C' phase='go'";
        const Scenario scenario = play(
            {.events =
                 eventOf(speed("5"), condition(in("ByValueCondition/TrafficSignalControllerCondition " + go))) +
                 eventOf(
                     in("GlobalAction/InfrastructureAction/TrafficSignalAction/TrafficSignalControllerAction " + go),
                     from(6)),
             .network = "<LogicFile filepath='road.xodr'/>" +
                        in("TrafficSignals/TrafficSignalController name='C'",
                           phase("stop", 2, "on;off;off") + phase("go", 3, "off;off;on")),
             .road =
                 RoadText{.more = in("signals/signal id='7' s='200' t='-9' dynamic='yes' orientation='+'")}.file()});
        using enum LightColour;
        QVERIFY(scenario.lights.at(0).cycle ==
                (std::vector<LightPhase>{{Red, 20}, {Green, 30}, {Red, 10}, {Green, 21}}));
        VERIFY_AT(scenario, 40, 100, -2);
    }
};

QTEST_GUILESS_MAIN(OpenScenarioTest)
#include "OpenScenarioTest.moc"

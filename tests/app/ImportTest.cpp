#include "app/import/Import.h"

#include "app/drawing/Actor.h"
#include "app/import/Expression.h"
#include "checker/lint/Lint.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScratchFolder.h"

#include <fmt/core.h>

using namespace egoscope;

namespace {

/// One road with a lane of 4 m each way.
std::string road(std::string_view shape, double length, std::string_view rule = "RHT")
{
    return fmt::format(R"(<OpenDRIVE><road id="1" length="{1}" rule="{2}"><planView>
<geometry s="0" x="0" y="0" hdg="0" length="{1}">{0}</geometry></planView><lanes><laneSection s="0">
<left><lane id="1" {3}</left><right><lane id="-1" {3}</right></laneSection></lanes></road></OpenDRIVE>)",
                       shape, length, rule, R"(type="driving"><width sOffset="0" a="4" b="0" c="0" d="0"/></lane>)");
}

/// Both drive at 10 m/s, with `Lead` 50 m ahead. It takes the action, which is on line 2, at 2 s.
std::string story(std::string_view action)
{
    std::string entities;
    std::string starts;
    for (const auto& [name, s] : {std::pair("Ego", "20"), std::pair("Lead", "${20 + 5 * 10}")}) {
        entities += fmt::format(R"(<ScenarioObject name="{}"><Vehicle vehicleCategory="car"><BoundingBox>)"
                                R"(<Center x="1" y="0"/><Dimensions length="6" width="2"/></BoundingBox></Vehicle>)"
                                "</ScenarioObject>",
                                name);
        starts += fmt::format(
            R"(<Private entityRef="{}"><PrivateAction><TeleportAction><Position><LanePosition roadId="1" laneId="-1" )"
            R"(s="{}"/></Position></TeleportAction></PrivateAction><PrivateAction><LongitudinalAction><SpeedAction>)"
            R"(<SpeedActionDynamics dynamicsShape="step"/><SpeedActionTarget><AbsoluteTargetSpeed value="10"/>)"
            "</SpeedActionTarget></SpeedAction></LongitudinalAction></PrivateAction></Private>",
            name, s);
    }
    const auto at = [](int time) {
        return fmt::format(R"(<ConditionGroup><Condition><ByValueCondition><SimulationTimeCondition value="{}" )"
                           R"(rule="greaterOrEqual"/></ByValueCondition></Condition></ConditionGroup>)",
                           time);
    };
    return fmt::format(R"(<OpenSCENARIO><RoadNetwork><LogicFile filepath="road.xodr"/></RoadNetwork><Entities>{})"
                       R"(</Entities><Storyboard><Init><Actions>{}</Actions></Init><Story><Act><ManeuverGroup><Actors>)"
                       R"(<EntityRef entityRef="Lead"/></Actors><Maneuver><Event><Action><PrivateAction>)"
                       "\n{}</PrivateAction></Action><StartTrigger>{}</StartTrigger></Event></Maneuver></ManeuverGroup>"
                       "</Act></Story><StopTrigger>{}</StopTrigger></Storyboard></OpenSCENARIO>",
                       entities, starts, action, at(2), at(8));
}

ImportRequest requestFor(const test::ScratchFolder& folder, std::string_view action)
{
    folder.write("road.xodr", road("<line/>", 300));
    return {folder.write("story.xosc", story(action))};
}

constexpr std::string_view laneChange =
    R"(<LateralAction><LaneChangeAction><LaneChangeActionDynamics dynamicsShape="cubic" dynamicsDimension="time" )"
    R"(value="4"/><LaneChangeTarget><RelativeTargetLane entityRef="Ego" value="1"/></LaneChangeTarget>)"
    "</LaneChangeAction></LateralAction>";

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void worksOutExpressions()
    {
        const auto three = [](std::string_view) { return 3.0; };
        QCOMPARE(openx::evaluate("1 - 2 * -$x - pow(2, 3) % 5", three), 4.0);
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument, (void)openx::evaluate("1 +", three));
    }

    void eachGeometryEndsWhereItShould()
    {
        const double parabola = 25 * std::numbers::sqrt2 + 25 * std::asinh(1); // Of y = x² / 100, up to x = 50.
        const std::vector<std::tuple<std::string, double, Point>> cases{
            {"<line/>", 100, {100, 0}},
            {R"(<arc curvature="0.01"/>)", 100, {100 * std::sin(1), 100 - 100 * std::cos(1)}},
            {R"(<spiral curvStart="0" curvEnd="0.031415927"/>)", 100, {77.9893, 43.8259}}, // Fresnel's C(1) and S(1).
            {R"(<poly3 a="0" b="0" c="0.01" d="0"/>)", parabola, {50, 25}},
            {R"(<paramPoly3 aU="0" bU="50" cU="0" dU="0" aV="0" bV="0" cV="25" dV="0"/>)", parabola, {50, 25}},
            {R"(<paramPoly3 pRange="arcLength" aU="0" bU="0.6" cU="0" dU="0" aV="0" bV="0.8" cV="0" dV="0"/>)",
             100,
             {60, 80}}};
        const test::ScratchFolder folder;
        for (const auto& [shape, length, end] : cases) {
            const Scenario scenario = importScenario({folder.write("road.xodr", road(shape, length))}).scenario;
            COMPARE_NEAR(distance(scenario.lanelets.front().left.points.back(), end), 0, 0.002);
            QVERIFY(lint(scenario).empty());
        }
    }

    void keepsLeftWhereTheRoadSaysSo()
    {
        const test::ScratchFolder folder;
        const Scenario scenario = importScenario({folder.write("road.xodr", road("<line/>", 100, "LHT"))}).scenario;
        QVERIFY(scenario.lanelets.back().centreLine().front() == (Point{0, 2}));
        QVERIFY(scenario.lanelets.back().right.neighbour == (Neighbour{scenario.lanelets.front().id, false}));
    }

    void changesLaneAndRecordsCentres()
    {
        const test::ScratchFolder folder;
        const Scenario scenario = importScenario(requestFor(folder, laneChange)).scenario;
        QVERIFY(scenario.problems.front().initial.pose == (Pose{{21, -2}, 0}));
        const Obstacle& lead = scenario.obstacles.front();
        QVERIFY(lead.stateAt(20)->pose == (Pose{{91, -2}, 0}));
        COMPARE_NEAR(lead.stateAt(40)->pose.heading, std::asin(0.15), 0.001);
        COMPARE_NEAR(lead.stateAt(60)->pose.position.y, 2, 0.001);
        QCOMPARE(lead.lifetime().last, 80);
    }

    void refusesWhatItDoesNotModel()
    {
        const test::ScratchFolder folder;
        ImportRequest request = requestFor(folder, "<LateralAction><Swerve/></LateralAction>");
        VERIFY_CONTAINS(test::errorOf([&] { importToFile(request, folder / "out.xml"); }),
                        "story.xosc:2: <Swerve> is not modelled");
        QVERIFY(!std::filesystem::exists(folder / "out.xml"));
        request.skipsUnmodelled = true;
        QCOMPARE(importScenario(request).leftOut.size(), 1U);
        VERIFY_CONTAINS(test::errorOf([&] { importToFile(request, folder / "road.xodr"); }), "no earlier result");
    }

    void takesTheEgoAndGoalThatAreAskedFor()
    {
        const test::ScratchFolder folder;
        ImportRequest request = requestFor(folder, laneChange);
        request.ego = "Lead";
        request.goalPoint = {120, -2};
        const PlanningProblem problem = importScenario(request).scenario.problems.front();
        QCOMPARE(problem.initial.pose.position.x, 71.0);
        QVERIFY(problem.isGoal(50, {{120, -2}, 0}, 10));
        request.goalPoint = {120, 2};
        VERIFY_CONTAINS(test::errorOf([&] { (void)importScenario(request); }), "cannot reach");
    }

    void replaysANamedTrackAsItsEntity()
    {
        const test::ScratchFolder folder;
        importToFile(requestFor(folder, laneChange), folder / "scene.xml");
        folder.write(
            "run.planning-trace.json",
            fmt::format(R"({{"schema": "drawtonomy-planning-trace-v1", "frame": "ref", "scenario": "other", )"
                        R"("tracks": [{{"name": "Lead", "driven": {0}, "plans": [{{"t": 0, "states": {0}}}]}}]}})",
                        R"([{"t": 0, "x": 70, "y": -2, "h": 0}, {"t": 1, "x": 75, "y": -2, "h": 0}])"));
        const Run run = openRun({folder.path()});
        const Rectangle shown = actorsOf(run).front().footprintAt(1);
        QVERIFY(shown == (Rectangle{6, 2, {76, -2}, 0}));
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "ImportTest.moc"

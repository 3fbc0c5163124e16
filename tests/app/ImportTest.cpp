#include "app/import/Import.h"

#include "app/drawing/Actor.h"
#include "app/import/Expression.h"
#include "checker/lint/Lint.h"
#include "tests/support/Assertions.h"
#include "tests/support/OpenX.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test::openx;

namespace {

ImportRequest requestFor(const test::ScratchFolder& folder, const StoryText& story)
{
    folder.write("road.xodr", story.road);
    return {folder.write("story.xosc", story.file())};
}

Scenario roadOf(const Text& file)
{
    const test::ScratchFolder folder;
    return importScenario({folder.write("road.xodr", file)}).scenario;
}

StoryText swerve()
{
    return {eventOf(laneChange(1), from(2))};
}

Text parameters(const Text& declarations)
{
    return in("ParameterDeclarations", declarations);
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void worksOutExpressions()
    {
        const auto three = [](std::string_view) { return 3.0; };
        QCOMPARE(openx::evaluate("1 - 2 * -$x - pow(2, 3) % 5", three), 4.0);
        QCOMPARE(openx::evaluate("not ($x - 3) and (false or round(0.6))", three), 1.0);
        for (const Text& bad : std::vector<Text>{"1 +", "min(1, 1 / 0)", "1 % 0", "max(1, sqrt(-1))", "1e300 * 1e300",
                                                 Text(100'000, '('), Text(100'000, '-')})
            QVERIFY_THROWS_EXCEPTION(std::invalid_argument, (void)openx::evaluate(bad, three));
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
        for (const auto& [shape, length, end] : cases) {
            const Scenario scenario = roadOf(RoadText{shape, length, section({}, lane(-1))}.file());
            COMPARE_NEAR(distance(scenario.lanelets.front().left.points.back(), end), 0, 0.002);
            QVERIFY(lint(scenario).empty());
        }
    }

    void keepsLeftWhereTheRoadSaysSo()
    {
        const Scenario scenario =
            roadOf(RoadText{.lanes = section(lane(1), lane(-1)), .attributes = "id='1' rule='LHT'"}.file());
        QVERIFY(scenario.lanelets.back().centreLine().front() == (Point{0, 2}));
        QVERIFY(scenario.lanelets.back().right.neighbour == (Neighbour{scenario.lanelets.front().id, false}));
    }

    void offsetsWidthsAndBordersPlaceTheEdges()
    {
        const Text widening = lane(-1, "<width sOffset='0' a='3' b='0.002' c='0' d='0'/>");
        const Scenario shifted = roadOf(
            RoadText{.lanes = "<laneOffset s='100' a='0' b='0.01' c='0' d='0'/>" + section({}, widening)}.file());
        QVERIFY(shifted.lanelets.front().right.points.front() == (Point{0, -3}));
        QVERIFY(shifted.lanelets.front().left.points.back() == (Point{500, 4}));
        QVERIFY(shifted.lanelets.front().right.points.back() == (Point{500, 0}));

        const Text bordered = lane(-1) + lane(-2, "<border sOffset='0' a='-7' b='-0.002' c='0' d='0'/>");
        const Scenario scenario = roadOf(RoadText{.lanes = section({}, bordered)}.file());
        QVERIFY(scenario.lanelets.front().left.points.back() == (Point{500, -4}));
        QVERIFY(scenario.lanelets.front().right.points.back() == (Point{500, -8}));
    }

    void aGeometryOfNoLengthChangesNothing()
    {
        RoadText road{.length = 100, .start = "x='0' y='0' hdg='1'"};
        const Scenario plain = roadOf(road.file());
        road.shape += fmt::format("</geometry><geometry s='100' x='{}' y='{}' hdg='1' length='0'>", 100 * std::cos(1),
                                  100 * std::sin(1));
        road.shape += "<paramPoly3 aU='0' bU='0' cU='0' dU='0' aV='0' bV='0' cV='0' dV='0'/>";
        QVERIFY(roadOf(road.file()).lanelets == plain.lanelets);
    }

    void objectsThatReachIntoALaneAreObstacles()
    {
        const Scenario scenario = roadOf(
            RoadText{.more = in("objects", "<object s='300' t='-2' radius='1' height='1'/>"
                                           "<object s='400' t='-9' length='6' width='0.2' height='1'/>"
                                           "<object s='450' t='-9' length='6' width='0.2' height='1' hdg='1.5'/>")}
                .file());
        QCOMPARE(scenario.obstacles.size(), 2U);
        QVERIFY(scenario.obstacles[0].isFixed() && scenario.obstacles[0].states[0].pose == (Pose{{300, -2}, 0}));
        QVERIFY(scenario.obstacles[1].states[0].pose == (Pose{{450, -9}, 1.5}));
    }

    void anOutlineCountsInsteadOfItsBox()
    {
        const auto house = [](int depth) {
            const Text corners = fmt::format(
                "<cornerLocal u='0' v='0' height='3'/><cornerLocal u='5' v='0'/><cornerLocal u='0' v='{}'/>", depth);
            return roadOf(
                RoadText{.more = in("objects/object s='300' t='-9' length='5' width='8'/outlines/outline", corners)}
                    .file());
        };
        QVERIFY(house(-4).obstacles.empty());
        QVERIFY(std::get<Polygon>(house(4).obstacles.at(0).regionAt(0).front()).encloses({301, -7}));
    }

    void refusesRoadsThatMakeNoSense()
    {
        const std::vector<std::pair<RoadText, Text>> cases{
            {{.length = 1e7}, "past 2000 km"},
            {{"<arc curvature='10'/>", 1e6}, "winds round"},
            {{"<arc curvature='nan'/>"}, "plain number"},
            {{.lanes = section({}, lane(-1, "<width sOffset='0' a='3' b='0' c='0' d='1'/>"))}, "grows past"},
            {{.length = 1.9e6}, "half a million points"},
            {{.length = 0}, "no road with a lane"}};
        for (const auto& [road, fault] : cases) {
            const Text error = test::errorOf([file = road.file()] { roadOf(file); });
            VERIFY_CONTAINS(error, "road.xodr:1: ");
            VERIFY_CONTAINS(error, fault);
        }
    }

    void catalogsTakeAssignmentsAndWindowsPaths()
    {
        const test::ScratchFolder folder;
        std::filesystem::create_directories(folder / "my/cars");
        const Text declared = parameters(
            "<ParameterDeclaration name='Half' value='1'/><ParameterDeclaration name='Whole' value='${2 * $Half}'/>");
        folder.write("my/cars/all.xosc",
                     in("OpenSCENARIO/Catalog name='Cars'/Vehicle name='van'", declared + car("$Whole")));
        const StoryText story{.leadBody = in("CatalogReference catalogName='Cars' entryName='van'/ParameterAssignments",
                                             "<ParameterAssignment parameterRef='Half' value='${$Size / 2}'/>"),
                              .head = parameters("<ParameterDeclaration name='Size' value='9'/>") +
                                      in(R"(CatalogLocations/VehicleCatalog/Directory path='.\my\cars')"),
                              .network = R"(<LogicFile filepath='C:\Roads\road.xodr'/>)"};
        const Scenario scenario = importScenario(requestFor(folder, story)).scenario;
        QCOMPARE(std::get<Rectangle>(scenario.obstacles.front().body.front().shape).length, 9.0);
    }

    void refusesStoriesThatMakeNoSense()
    {
        const test::ScratchFolder folder;
        const Text self = "<CatalogReference catalogName='Cars' entryName='van'/>";
        folder.write("cars.xosc",
                     in("OpenSCENARIO/Catalog name='Cars'/Vehicle name='van'", car() + in("Trailer/Trailer", self)));
        const auto nested = [](int depth) {
            Text position = inLane(-1, 70);
            for (int level = 0; level < depth; ++level)
                position = in("Position/RoutePosition", in("RouteRef/Route/Waypoint", position) +
                                                            in("InRoutePosition/FromRoadCoordinates pathS='0'"));
            return teleport(position);
        };
        const Text spiral = in("Trajectory/Shape/Clothoid curvature='0.01' length='90000'", inLane(-1, 70));
        const std::vector<std::pair<StoryText, Text>> cases{
            {{.head =
                  parameters("<ParameterDeclaration name='A' value='$B'/><ParameterDeclaration name='B' value='$A'/>")},
             "no parameter 'B'"},
            {{.leadBody = self, .head = in("CatalogLocations/VehicleCatalog/Directory path='.'")}, "refers to itself"},
            {{.leadBody = self}, "holds the catalog 'Cars'"},
            {{.network = "<LogicFile filepath='gone.xodr'/>"}, "is not there"},
            {{eventOf(speed("${1 / 0}"), from(1))}, "divides by zero"},
            {{eventOf(speed("NaN"), from(1))}, "plain number"},
            {{eventOf(in("GlobalAction/ParameterAction parameterRef='X'/SetAction value='1'"), from(1))},
             "not declared"},
            {{.lead = nested(35)}, "route has no length"},
            {{.lead = nested(100)}, "nested too deeply"},
            {{eventOf(in("PrivateAction/RoutingAction/FollowTrajectoryAction", spiral), from(0),
                      "maximumExecutionCount='999'") +
              eventOf(laneChange(0, "dynamicsShape='step'"), from(0), "maximumExecutionCount='999'")},
             "two million points"}};
        for (const auto& [story, fault] : cases) {
            const ImportRequest request = requestFor(folder, story);
            const Text error = test::errorOf([&] { (void)importScenario(request); });
            VERIFY_CONTAINS(error, fault);
            VERIFY_CONTAINS(error, ".xosc:");
        }
    }

    void cutsAStoryThatNeverStops()
    {
        const test::ScratchFolder folder;
        const ImportResult result = importScenario(requestFor(folder, {.stop = from(1e6)}));
        QCOMPARE(result.scenario.obstacles.front().lifetime().last, 600);
        VERIFY_CONTAINS(result.notices.front(), "has not stopped after 60 s");
    }

    void changesLaneAndRecordsCentres()
    {
        const test::ScratchFolder folder;
        const Scenario scenario = importScenario(requestFor(folder, swerve())).scenario;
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
        ImportRequest request = requestFor(folder, {eventOf(in("PrivateAction/LateralAction/Swerve"), from(2))});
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
        ImportRequest request = requestFor(folder, swerve());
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
        importToFile(requestFor(folder, swerve()), folder / "scene.xml");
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

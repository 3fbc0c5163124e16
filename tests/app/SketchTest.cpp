#include "app/PlanScenario.h"
#include "app/edit/OperationText.h"
#include "app/edit/Variant.h"
#include "app/sketch/Carrying.h"
#include "app/sketch/SketchFile.h"
#include "checker/lint/Lint.h"
#include "model/io/ScenarioReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/RandomSketches.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

FileContent fileOf(const Sketch& sketch, std::string_view edits = {})
{
    const SketchedRoad road(sketch);
    Edited edited = Editor(road.scenario).apply(edits.empty() ? std::vector<Operation>() : readOperations(edits));
    return {"drawn.xml", writeDrawn(edited.scenario, {sketch, edited.operations})};
}

/// What is wrong with the sketch's file, or with the run of `lattice` on it.
std::string faultOf(const Sketch& sketch, bool plans)
{
    const FileContent file = fileOf(sketch);
    const Scenario scenario = readScenario(file);
    if (const std::vector<LintIssue> issues = lint(scenario); !issues.empty())
        return describe(sketch) + ": " + issues.front().text;
    if (recipeOf(file, scenario).value_or(Recipe()).sketch != sketch)
        return describe(sketch) + ": does not read back";
    const ScratchFolder folder;
    if (plans && !planScenario({folder.write("drawn.xml", file.bytes), folder.path(), {"lattice"}}).hasPassed())
        return describe(sketch) + ": lattice fails";
    return {};
}

Edited carried(std::string_view edits, std::string_view from, std::string_view to)
{
    const SketchedRoad before(readSketch(from));
    return carryOver(Editor(before.scenario).apply(readOperations(edits)).operations, before,
                     SketchedRoad(readSketch(to)));
}

Pose startOf(const Edited& edited, std::size_t obstacle)
{
    return edited.scenario.obstacles.at(obstacle).states.front().pose;
}

} // namespace

class SketchTest : public QObject {
    Q_OBJECT

private slots:
    void theSplineHasItsAnalyticValues()
    {
        // With equal chords, the second derivative in the middle is 3/2 of the second difference.
        const Spline spline({{-30, 0}, {0, 40}, {30, 0}});
        COMPARE_NEAR(spline.poseAt(0, 0.5).position.x, -15, 1e-9);
        COMPARE_NEAR(spline.poseAt(0, 0.5).position.y, 27.5, 1e-9);
        COMPARE_NEAR(spline.poseAt(0, 0).heading, std::atan2(60, 30), 1e-9);
        COMPARE_NEAR(spline.poseAt(1, 0).heading, 0, 1e-9);

        Polyline circle;
        for (int i = 0; i <= 12; ++i)
            circle.push_back(50 * direction(0.3 * i));
        const Alignment arc(circle);
        COMPARE_NEAR(arc.length(), 50 * 3.6, 0.1);
        COMPARE_NEAR(1 / arc.curvatureAt(arc.stationOf(6)), 50, 0.5);
    }

    void latticePassesEveryStartingShape()
    {
        for (const RoadShape shape : {RoadShape::Straight, RoadShape::Bend, RoadShape::Crossing})
            for (const auto& [lanes, oncoming, limit] : {std::array{1, 1, 50}, {4, 4, 10}, {1, 0, 130}, {3, 2, 80}})
                COMPARE_TEXT(faultOf({roadsOf(shape, limit), lanes, oncoming, limit}, true), "");
    }

    void randomPointsMakeACleanRoadOrAreRefused()
    {
        Random random(1);
        int made = 0;
        int refused = 0;
        while (made < 150) {
            const Sketch sketch = randomSketch(random);
            if (errorOf([&] { std::ignore = SketchedRoad(sketch); }) != "no error")
                ++refused;
            else
                COMPARE_TEXT(faultOf(sketch, ++made % 10 == 0), "");
        }
        QVERIFY(refused > 10 && refused < made);
    }

    void aCrossingHasEveryTurn()
    {
        const Scenario scenario = SketchedRoad({roadsOf(RoadShape::Crossing, 50), 2, 2}).scenario;
        QCOMPARE(scenario.intersections.at(0).incomings.size(), 4U);
        for (const Incoming& incoming : scenario.intersections[0].incomings) {
            QCOMPARE(incoming.lanelets.size(), 2U);
            QCOMPARE(incoming.successorsStraight.size(), 2U);
            QCOMPARE(incoming.successorsLeft.size(), 1U);
            QCOMPARE(incoming.successorsRight.size(), 1U);
        }
        for (const Lanelet& lanelet : scenario.lanelets)
            COMPARE_NEAR(lanelet.speedLimit.value(), 50 / 3.6, 1e-3);
    }

    void refusesWithTheReason_data()
    {
        QTest::addColumn<QString>("roads");
        QTest::addColumn<QString>("reason");
        QTest::newRow("tight") << "0,0 60,0 55,10 0,12" << "would be too tight";
        QTest::newRow("back on itself") << "0,0 100,0 20,0" << "would be too tight";
        QTest::newRow("loop") << "0,0 100,0 150,50 100,100 50,50 50,-50" << "run into itself";
        QTest::newRow("end on its side") << "0,0 100,0 150,50 100,100 50,50 50,-1" << "run into itself";
        QTest::newRow("short") << "0,0 30,0" << "30.0 m long";
        QTest::newRow("long") << "0,0 9000,0" << "9000.0 m long";
        QTest::newRow("far") << "0,0 999999999,0" << "from the origin";
        QTest::newRow("one point") << "0,0" << "2 to 30 points";
        QTest::newRow("repeated") << "0,0 0,0 100,0" << "under 5 m apart";
        QTest::newRow("no point") << "0,0 nan,4" << "is no point";
        QTest::newRow("apart") << "0,0 100,0 road=0,50 100,50" << "would not cross";
        QTest::newRow("twice") << "0,0 300,0 road=50,-80 150,80 250,-80" << "more than once";
        QTest::newRow("shallow") << "0,0 200,0 road=0,-40 200,40" << "cross at 21°";
        QTest::newRow("stub") << "0,0 200,0 road=100,-20 100,80" << "from the crossing";
        QTest::newRow("touching") << "0,0 300,0 road=80,-60 80,40 150,90 220,40 220,2" << "run into the other";
    }

    void refusesWithTheReason()
    {
        const QFETCH(QString, roads);
        const QFETCH(QString, reason);
        VERIFY_CONTAINS(errorOf([&] {
                            std::ignore =
                                SketchedRoad(readSketch("lanes=1 oncoming=1 limit=50 road=" + roads.toStdString()));
                        }),
                        reason.toStdString());
    }

    void whatWasPlacedFollowsItsLane()
    {
        const Edited bent =
            carried("add car x=100 y=-2 speed=8; add car x=100 y=2 speed=8; brake 101 at=1",
                    "lanes=1 oncoming=1 limit=50 road=0,0 200,0", "lanes=3 oncoming=1 limit=50 road=0,0 100,40 200,0");
        QVERIFY(bent.losses.empty());
        COMPARE_NEAR(distance(startOf(bent, 0).position, {100, 41.75}), 0, 0.05);
        COMPARE_NEAR(distance(startOf(bent, 1).position, {100, 45.25}), 0, 0.05);
        COMPARE_NEAR(std::cos(startOf(bent, 1).heading), -1, 0.01);
        COMPARE_NEAR(bent.scenario.obstacles[0].states.back().speed.value(), 0, 0.01);

        const Edited longer =
            carried("add car x=100 y=-5 speed=8; goal x=150 y=-5", "lanes=3 oncoming=0 limit=50 road=0,0 200,0",
                    "lanes=1 oncoming=1 limit=50 road=-80,0 200,0");
        COMPARE_NEAR(distance(startOf(longer, 0).position, {100, -1.75}), 0, 0.01);
        COMPARE_NEAR(distance(centreOf(longer.scenario.problems[0].goals[0].region[0]), {150, -1.75}), 0, 0.01);
    }

    void aTurnStaysThatTurn()
    {
        const Edited edited = carried("add car x=30 y=-2 speed=8; reroute 101 left",
                                      "lanes=1 oncoming=1 limit=50 road=0,0 165,0 road=75,-60 75,60",
                                      "lanes=2 oncoming=2 limit=50 road=0,0 165,0 road=75,-60 95,60");
        QVERIFY(edited.losses.empty());
        QVERIFY(edited.scenario.obstacles.at(0).states.back().pose.position.y > 20);
    }

    void whatCannotSurviveIsNamed()
    {
        const Edited edited = carried(
            "add bus x=150 y=2; add car x=60 y=-2 speed=8; brake 101 at=1; brake 102 at=2; add parked x=190 y=-2",
            "lanes=1 oncoming=1 limit=50 road=0,0 200,0", "lanes=1 oncoming=0 limit=50 road=0,0 150,0");
        QCOMPARE(edited.losses.size(), 3U);
        VERIFY_CONTAINS(edited.losses[0], "add bus");
        VERIFY_CONTAINS(edited.losses[0], "no oncoming lane");
        VERIFY_CONTAINS(edited.losses[1], "101 is gone");
        VERIFY_CONTAINS(edited.losses[2], "the road ends before");
        COMPARE_TEXT(describe(edited.operations), "add car x=60 y=-0.25 speed=8; brake 101 at=2 rate=4");
    }

    void onlyAnUntouchedFileIsDrawnOnOrReplaced()
    {
        const ScratchFolder folder;
        FileContent file = fileOf({roadsOf(RoadShape::Bend, 50)}, "add truck ahead=40 speed=5");
        COMPARE_TEXT(describe(recipeOf(file, readScenario(file)).value().operations), "add truck ahead=40 speed=5");
        const std::filesystem::path path = folder.write("drawn.xml", file.bytes);
        COMPARE_TEXT(errorOf([&] { refuseToReplaceUndrawn(path); }), "no error");

        std::ignore = editScenario({path, readOperations("ego speed=5"), folder / "variant.xml"});
        VERIFY_CONTAINS(errorOf([&] { refuseToReplaceUndrawn(folder / "variant.xml"); }), "no drawn scenario");
        file.bytes.replace(file.bytes.find("truck</type>"), 5, "bus");
        QVERIFY(!recipeOf(file, readScenario(file)));
        VERIFY_CONTAINS(errorOf([&] { refuseToReplaceUndrawn(folder.write("notes.xml", "mine")); }), "exists");
    }
};

QTEST_GUILESS_MAIN(SketchTest)
#include "SketchTest.moc"

#include "model/io/ScenarioReader.h"

#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"

#include <QStringEncoder>

using namespace egoscope;
using namespace egoscope::test;

namespace {

Scenario everything()
{
    return readScenario(fixture("everything-2020a.xml"));
}

Scenario smallWith(std::string_view from, std::string_view to)
{
    return readScenario({"s.xml", replaced(fixture("small-2018b.xml").bytes, from, to)});
}

constexpr auto carShape = "<rectangle><length>4</length><width>2</width></rectangle>";
constexpr auto truckShape =
    "<truckShape><truckDims><length>5</length><width>2.5</width><distFromRearToRearAxle>0.5</distFromRearToRearAxle>"
    "<distFromRearAxleToHitch>0.25</distFromRearAxleToHitch></truckDims><originXShift>-2</originXShift></truckShape>";

} // namespace

class ScenarioReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheRoad()
    {
        const Scenario scenario = everything();
        QCOMPARE(scenario.dt, 0.2);
        QCOMPARE(scenario.tags, (std::vector<std::string>{"urban", "intersection"}));
        QCOMPARE(scenario.location.latitude, 48.5);

        const Lanelet& lanelet = scenario.lanelets.at(0);
        QCOMPARE(lanelet.left.marking, LineMarking::Dashed);
        QCOMPARE(lanelet.right.marking, LineMarking::BroadSolid);
        QVERIFY(lanelet.left.neighbour->lanelet == 2 && !lanelet.left.neighbour->sameDirection &&
                !lanelet.right.neighbour);
        QCOMPARE(lanelet.successors, std::vector<Id>{3});
        QCOMPARE(lanelet.stopLine->line.to, (Point{50, -2}));
        QCOMPARE(lanelet.stopLine->lights, std::vector<Id>{21});
        QCOMPARE(lanelet.speedLimit, 13.5);
        QVERIFY(scenario.signs.at(0).isVirtual && scenario.signs[0].elements.size() == 2);
        QCOMPARE(scenario.intersections.at(0).incomings.at(0).successorsStraight, std::vector<Id>{3});
        QCOMPARE(scenario.intersections[0].crossings, std::vector<Id>{2});
    }

    void aLightRepeatsItsCycleFromItsOffset()
    {
        const TrafficLight light = everything().lights.at(0);
        for (const TimeStep step : {3, 12, 18})
            QCOMPARE(light.colourAt(step), LightColour::Red);
        for (const TimeStep step : {0, 2, 13, 17})
            QCOMPARE(light.colourAt(step), LightColour::Green);
    }

    void readsEveryRoleAndPrediction()
    {
        const std::vector<Obstacle> obstacles = everything().obstacles;
        QCOMPARE(obstacles.size(), 5U);

        const auto parked = std::get<Rectangle>(obstacles[0].regionAt(1000).at(0));
        QCOMPARE(parked.centre, (Point{21, 4})); // The shape's centre moves, but does not turn.
        QCOMPARE(parked.heading, 1.25);

        QCOMPARE(obstacles[1].signalStates.at(0).active, std::vector<std::string>{"brakingLights"});
        QCOMPARE(obstacles[1].states.at(1).speed, 5.5);
        const auto uncertain = std::get<Rectangle>(obstacles[1].regionAt(1).at(0));
        COMPARE_NEAR(uncertain.length, 4 + 1 + 2 * std::sin(0.1) - 4 * (1 - std::cos(0.1)), 1e-12);
        COMPARE_NEAR(uncertain.width, 2 + 0.5 + 4 * std::sin(0.1) - 2 * (1 - std::cos(0.1)), 1e-12);
        QVERIFY(obstacles[1].regionAt(2).empty());

        QCOMPARE(obstacles[2].lifetime(), (StepRange{0, 4}));
        QCOMPARE(obstacles[2].regionAt(3).size(), 2U);
        QVERIFY(!obstacles[3].isSolid() && contains(obstacles[3].regionAt(1), {5, 2}));
        QVERIFY(!obstacles[4].isSolid() && contains(obstacles[4].regionAt(7), {8, -5}));
    }

    void readsEveryGoalForm()
    {
        const PlanningProblem problem = everything().problems.at(0);
        QCOMPARE(problem.initial.yawRate, 0.02);
        QCOMPARE(problem.deadline(), 40);
        QVERIFY(problem.isGoal(30, {{90, 2}, 3}, 50));
        QVERIFY(!problem.isGoal(31, {{90, 2}, 3}, 50));
        QVERIFY(problem.isGoal(10, {{43, 0}, 0.1 - 4 * std::numbers::pi}, 3));
        QVERIFY(!problem.isGoal(10, {{43, 0}, 0.3}, 3));
        QVERIFY(!problem.isGoal(10, {{43, 0}, 0}, 3.1));
    }

    void readsOlderVersions()
    {
        const Scenario scenario = readScenario(fixture("small-2018b.xml"));
        QCOMPARE(scenario.tags, (std::vector<std::string>{"highway", "critical"}));
        QCOMPARE(scenario.lanelets.at(0).speedLimit, 27.5);
        QCOMPARE(scenario.obstacles.at(0).role, ObstacleRole::Static);

        const Scenario inSeconds = readScenario(fixture("seconds-2017a.xml"));
        QCOMPARE(inSeconds.obstacles.at(0).lifetime(), (StepRange{2, 3}));
        QCOMPARE(inSeconds.problems.at(0).goals.at(0).steps, (StepRange{7, 50}));
    }

    void sortsStatesAndRemembersThatItDid()
    {
        const Obstacle obstacle =
            readScenario({"s.xml", replaced(fixture("seconds-2017a.xml").bytes, ">0.3<", ">0.1<")}).obstacles.at(0);
        QVERIFY(obstacle.wasListedOutOfOrder);
        QCOMPARE(obstacle.states.front().pose.position.x, 21);
    }

    void honoursTheShapesOf2026()
    {
        const auto regionOf = [](const std::string& shape) {
            Obstacle obstacle = smallWith(carShape, shape).obstacles.at(0);
            obstacle.states[0].pose.heading = std::numbers::pi / 2;
            obstacle.states[0].hitchAngle = -std::numbers::pi / 2;
            return obstacle.regionAt(0);
        };
        COMPARE_NEAR(
            distance(
                centreOf(regionOf(replaced(carShape, "</width>", "</width><originXShift>1.5</originXShift>")).at(0)),
                {60, -1.5}),
            0, 1e-12);
        COMPARE_NEAR(distance(centreOf(regionOf(truckShape).at(0)), {60, 2}), 0, 1e-12);
        const Region rig = regionOf(std::string("<semiTrailerTruckShape>") + truckShape +
                                    "<trailerDims><length>12</length><width>2.5</width><distFromFrontToHitch>1</"
                                    "distFromFrontToHitch></trailerDims></semiTrailerTruckShape>");
        COMPARE_NEAR(distance(centreOf(rig.at(1)), {55, 0.25}), 0, 1e-12);
        QCOMPARE(regionOf(std::string("<shapeGroup><shape>") + carShape + "</shape><shape>" + carShape +
                          "</shape></shapeGroup>")
                     .size(),
                 2U);
    }

    void readsNumbersAsPeopleWriteThem()
    {
        for (const char* spelling :
             {"60.", "+60", " 60\r\n\t", "6e1", "6.0E+01", "060.000", "<![CDATA[60]]>", "<!-- m -->60"})
            QCOMPARE(smallWith("<x>60</x>", std::string("<x>") + spelling + "</x>")
                         .obstacles.at(0)
                         .states.at(0)
                         .pose.position.x,
                     60);
        QCOMPARE(smallWith(">80<", ">80.0<").problems.at(0).deadline(), 80);
        QCOMPARE(smallWith(">80<", ">2147483647<").problems.at(0).deadline(), lastPossibleStep);
    }

    void readsUtf16AndCountsItsLines()
    {
        const auto utf16 = [](const std::string& text) {
            QStringEncoder encoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
            return FileContent{"s.xml",
                               QByteArray(encoder(QString::fromStdString(text).replace("\n", "\r\n"))).toStdString()};
        };
        const std::string text = fixture("small-2018b.xml").bytes;
        QCOMPARE(readScenario(utf16(text)).obstacles.size(), 1U);
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readScenario(utf16(replaced(text, ">60<", ">six<"))); }),
                        "s.xml:13: ");
    }

    void aValueThatNoCheckNeedsOnlyWarns()
    {
        const Scenario scenario = smallWith("27.5", "NaN");
        QVERIFY(!scenario.lanelets.at(0).speedLimit);
        COMPARE_TEXT(scenario.warnings.at(0).text(),
                     "s.xml:6: <speedLimit> is not a finite number; no check needs it, so it is ignored");
    }

    void locatesBadInput_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("nan") << ">60<" << ">nan<" << "s.xml:13: <x> is 'nan', which is not a finite number";
        QTest::newRow("comma") << ">60<" << ">60,5<"
                               << "s.xml:13: <x> is '60,5', which is not a number; write a plain number such as 12.5";
        QTest::newRow("huge") << ">60<" << ">1e300<" << "s.xml:13: <x> is '1e300', beyond the limit";
        QTest::newRow("missing") << "<width>2</width>" << "" << "s.xml:11: <rectangle> has no <width>";
        QTest::newRow("negative") << "<width>2" << "<width>-2" << "s.xml:11: <width> is negative";
        QTest::newRow("shape") << carShape << "<blob/>" << "s.xml:11: <blob> is not a shape";
        QTest::newRow("dt") << "\"0.1\"" << "\"0\"" << "s.xml:1: timeStepSize is '0'";
        QTest::newRow("id") << "id=\"2\"" << "id=\"two\"" << "s.xml:8: the id of <obstacle> is 'two'";
        QTest::newRow("one point") << "<point><x>-10</x><y>2</y></point>" << ""
                                   << "s.xml:4: <leftBound> has too few points";
        QTest::newRow("seconds") << ">70<" << ">7.5<" << "s.xml:27: <time> has 7.5, which is not a whole step";
        QTest::newRow("reversed") << ">70<" << ">90<" << "s.xml:27: the interval of <time> ends before it starts";
        QTest::newRow("goal") << "<goalState>" << "<goalState><position><lanelet ref='9'/></position>"
                              << "s.xml:27: the goal is lanelet 9, which does not exist";
        QTest::newRow("truncated") << "</commonRoad>" << "" << "the file ends before </commonRoad>";
        QTest::newRow("mismatched") << "</role>" << "</rule>" << "s.xml:9: the XML is broken";
        QTest::newRow("appended") << "</commonRoad>" << "</commonRoad>\n<commonRoad/>"
                                  << "s.xml:30: a second document follows the first";
    }

    void locatesBadInput()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([&] { smallWith(from.toStdString(), to.toStdString()); }), message.toStdString());
    }

    void everyTruncationIsRefused()
    {
        const std::string text = fixture("small-2018b.xml").bytes;
        for (std::size_t length = 1; length < text.rfind('>'); ++length)
            QVERIFY(
                errorOf([&] { std::ignore = readScenario({"s.xml", text.substr(0, length)}); }).starts_with("s.xml:"));
    }

    void saysHowToConvertProtobuf()
    {
        for (const char* name : {"s.pb", "s.xml"})
            VERIFY_CONTAINS(errorOf([&] {
                                std::ignore = readScenario({name, "\x0a\x40\x0a\x05"
                                                                  "2020a\x12\x10ZAM_Test-1_1_T-1"});
                            }),
                            "protobuf format, and only XML is read; convert it with commonroad-io");
    }

    void rewritesIdsLikeCommonRoadIo()
    {
        COMPARE_TEXT(canonicalScenarioId("my_cut-in"), "ZAM_mycutin-1");
        COMPARE_TEXT(canonicalScenarioId("DEU_A9-01_1"), "ZAM_DEUA9011-1");
        COMPARE_TEXT(canonicalScenarioId("DEU_A9-1_1_T"), "ZAM_DEUA911T-1");
        for (const char* id : {"C-DEU_B471-1_5_T-1", "USA_US101-3", "ZAM_Over-1_1", "DEU_Muc-1_2_I-1-1"})
            COMPARE_TEXT(canonicalScenarioId(id), id);
    }
};

QTEST_APPLESS_MAIN(ScenarioReaderTest)
#include "ScenarioReaderTest.moc"

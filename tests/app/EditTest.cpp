#include "app/edit/Differences.h"
#include "app/edit/Editor.h"
#include "app/edit/OperationText.h"
#include "model/geometry/Overlap.h"
#include "tests/support/Assertions.h"
#include "tests/support/Random.h"
#include "tests/support/Scenes.h"

#include <fmt/format.h>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// Car 11 leads the ego by 40 m, car 12 is close before that, and car 13 is in the left lane. All do 10 m/s.
Scenario threeCars()
{
    Scenario scenario = straightRoad(2);
    scenario.obstacles = {movingCar(11, {{40, 0}}, 10), movingCar(12, {{55, 0}}, 10),
                          movingCar(13, {{20, laneWidth}}, 10)};
    return scenario;
}

/// Lane 1 runs east to x = 50, where lane 2 goes on and lane 3 turns left. Car 11 goes on.
Scenario forkedRoad()
{
    Scenario scenario = straightRoad(1, 50);
    Polyline turn = arcFrom({{50, 0}}, 20, 10 * std::numbers::pi, 30);
    turn.push_back({70, 200});
    scenario.lanelets.push_back(laneAlong(2, {{50, 0}, {300, 0}}));
    scenario.lanelets.push_back(laneAlong(3, turn));
    scenario.lanelets.front().successors = {2, 3};
    scenario.obstacles = {movingCar(11, {{20, 0}}, 10)};
    return scenario;
}

Edited edited(const Scenario& scenario, std::string_view text)
{
    return Editor(scenario).apply(readOperations(text));
}

const Obstacle& obstacleOf(const Edited& result, Id id)
{
    return *IdLookup(result.scenario.obstacles)[id];
}

Point placeAt(const Obstacle& obstacle, TimeStep step)
{
    return obstacle.stateAt(step)->pose.position;
}

/// From its positions, in the step after this one.
double speedAt(const Obstacle& obstacle, TimeStep step)
{
    return distance(placeAt(obstacle, step), placeAt(obstacle, step + 1)) / 0.1;
}

bool anyOverlap(const Scenario& scenario)
{
    for (TimeStep step = 0; step <= 100; ++step)
        for (const Obstacle& a : scenario.obstacles)
            for (const Obstacle& b : scenario.obstacles)
                if (a.id < b.id && a.stateAt(step) && b.stateAt(step) && a.type != "pedestrian" &&
                    overlaps(std::get<Rectangle>(a.regionAt(step).front()), b.regionAt(step).front()))
                    return true;
    return false;
}

std::string randomOperation(Random& random)
{
    const int id = int(random.between(11, 14));
    const double at = std::round(random.between(0, 60)) / 10;
    const std::array texts{
        fmt::format("brake {} at={} rate={:.1f}", id, at, random.between(1, 9)),
        fmt::format("speed {} by={:.1f} at={}", id, random.within(8), at),
        fmt::format("delay {} by={:.1f}", id, random.within(2)),
        fmt::format("shift {} ahead={:.0f}", id, random.within(20)),
        fmt::format("change-lane {} at={}", id, at),
        fmt::format("behave {} {}", id, syntaxOf(Verb::Behave).choices[std::size_t(random.between(0, 6))]),
        fmt::format("add {} ahead={:.0f}", syntaxOf(Verb::Add).choices[std::size_t(random.between(0, 7))],
                    random.between(10, 150))};
    return texts.at(std::size_t(random.between(0, texts.size())));
}

} // namespace

class EditTest : public QObject {
    Q_OBJECT

private slots:
    void positionsCountWhereTheFirstSpeedDisagrees()
    {
        Scenario scenario = threeCars();
        scenario.obstacles[2].states.front().speed = 0;
        const Edited result = edited(scenario, "shift 13 ahead=10");
        COMPARE_NEAR(placeAt(obstacleOf(result, 13), 50).x, 80, 0.5);
    }

    void whoeverCatchesUpStillStopsWhereTheyDid()
    {
        Scenario scenario = straightRoad(2, 900);
        scenario.obstacles = {movingCar(13, {{0, laneWidth}}, 30, 200)};
        for (ObstacleState& state : scenario.obstacles.front().states) {
            const double braked = std::clamp(state.step * 0.1 - 6, 0.0, 5.0);
            state.pose.position.x = 30 * std::min(state.step * 0.1, 11.0) - 3 * braked * braked;
            state.speed = 30 - 6 * braked;
        }
        const Edited result = edited(scenario, "brake 13 at=1 until=3");
        const Obstacle& car = obstacleOf(result, 13);
        QCOMPARE(car.states.back().step, 200);
        COMPARE_NEAR(speedAt(car, 29), 22.2, 0.2);
        COMPARE_NEAR(placeAt(car, 200).x, 255, 1);
    }

    void anAddedCarThatStopsStaysToTheEnd()
    {
        const Edited result = edited(straightRoad(1, 80), "add car ahead=30; brake new at=1");
        QCOMPARE(result.scenario.obstacles.back().states.back().step, 100);
    }

    void refusesWhatItCouldOnlyPartlyDo()
    {
        Scenario scenario = threeCars();
        VERIFY_CONTAINS(errorOf([&] { edited(scenario, "speed 13 to=40 at=8"); }), "keeps car 13 from that speed");
        scenario.version = "2018b";
        VERIFY_CONTAINS(errorOf([&] { edited(scenario, "add motorcycle"); }), "2018b has no motorcycles");
    }
    void readsOperationsAsPeopleTypeThem()
    {
        COMPARE_TEXT(describe(readOperations(
                         "Brake 12  AT = 2s, rate=6m/s2;speed lead to=36km/h\nADD truck heading=90deg cut_in 3")),
                     "brake 12 at=2 rate=6; speed lead to=10; add truck heading=1.5708; cut-in 3");
        for (const Syntax& syntax : syntaxes()) {
            const std::vector<Operation> example = readOperations(syntax.example);
            QVERIFY(example.front().verb == syntax.verb);
            QVERIFY(readOperations(describe(example)) == example);
        }
    }

    void saysWhatIsWrongWithAnOperation_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("verb") << "swerve 3" << "there is no operation";
        QTest::newRow("decimal comma") << "brake 3 rate=2,5" << "write it like rate=2.5";
        QTest::newRow("unit") << "brake 3 at=2m" << "is not a number of s";
        QTest::newRow("not finite") << "brake 3 at=1e999" << "is not a number";
        QTest::newRow("name") << "brake 3 speed=2" << "write brake ID [at= rate= to= until=]";
        QTest::newRow("twice") << "brake 3 at=1 at=2" << "given twice";
        QTest::newRow("range") << "brake 3 rate=50" << "0.1 to 20";
        QTest::newRow("subject") << "brake at=1" << "names no obstacle";
        QTest::newRow("preset") << "behave 3" << "balanced, eco";
        QTest::newRow("half a point") << "ego x=3" << "both x and y";
        QTest::newRow("two places") << "goal ahead=3 lanelet=2" << "more than one place";
        QTest::newRow("nothing") << "goal" << "does not say what to change";
        QTest::newRow("too many") << QString("remove 1 ").repeated(101) << "give 1 to 100";
    }

    void saysWhatIsWrongWithAnOperation()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readOperations(text.toStdString()); }), message.toStdString());
    }

    void brakesAtItsRateAndTheFollowerMakesRoom()
    {
        const Scenario scenario = threeCars();
        const Edited result = edited(scenario, "brake 12 at=2 rate=5");
        const Obstacle& car = obstacleOf(result, 12);
        QVERIFY(std::ranges::equal(std::span(car.states).first(21), std::span(scenario.obstacles[1].states).first(21)));
        COMPARE_NEAR(*car.stateAt(30)->speed, 5, 1e-3);
        COMPARE_NEAR(placeAt(car, 100).x, 55 + 20 + 10, 0.01); // v²/2a
        COMPARE_NEAR(placeAt(obstacleOf(result, 11), 100).x, 85 - 4 - 1, 0.3);
        QVERIFY(*obstacleOf(result, 11).stateAt(20) == *scenario.obstacles[0].stateAt(20));
        QVERIFY(obstacleOf(result, 13) == scenario.obstacles[2]);
        VERIFY_CONTAINS(result.notices.at(0), "car 11 made room");

        const Obstacle resumed = obstacleOf(edited(scenario, "brake 13 at=1 until=3 rate=4"), 13);
        COMPARE_NEAR(*resumed.stateAt(30)->speed, 2, 1e-3);
        COMPARE_NEAR(speedAt(resumed, 90), 10.5, 0.01); // It is catching up.
    }

    void drivesOnAsItMovedWhereItsSpeedsSayOtherwise()
    {
        Scenario scenario = threeCars();
        for (ObstacleState& state : scenario.obstacles.back().states)
            state.speed = 14;
        COMPARE_NEAR(speedAt(obstacleOf(edited(scenario, "brake 13 at=2"), 13), 20), 10, 0.5);
    }

    void changesSpeed()
    {
        COMPARE_NEAR(speedAt(obstacleOf(edited(threeCars(), "speed 13 to=15"), 13), 0), 15, 0.01);
        const Obstacle later = obstacleOf(edited(threeCars(), "speed 13 by=4 at=3 rate=2"), 13);
        COMPARE_NEAR(speedAt(later, 29), 10, 0.01);
        COMPARE_NEAR(*later.stateAt(40)->speed, 12, 0.01);
        COMPARE_NEAR(speedAt(later, 70), 14, 0.01);
    }

    void shiftsInSpaceAndTime()
    {
        const Scenario scenario = threeCars();
        COMPARE_NEAR(
            distance(placeAt(obstacleOf(edited(scenario, "shift 12 ahead=30 lanes=1"), 12), 50), {135, laneWidth}), 0,
            0.05);
        COMPARE_NEAR(
            distance(placeAt(obstacleOf(edited(scenario, "shift 13 x=100 y=3 at=5"), 13), 50), {100, laneWidth}), 0,
            0.05);
        const Obstacle late = obstacleOf(edited(scenario, "delay 13 by=1.5"), 13);
        QCOMPARE(late.lifetime(), (StepRange{0, 100}));
        COMPARE_NEAR(placeAt(late, 50).x, 55, 0.05);
        COMPARE_NEAR(placeAt(obstacleOf(edited(scenario, "delay 13 by=-2"), 13), 50).x, 90, 0.05);

        // It cannot start where car 11 is, so it falls back.
        const Edited dropping = edited(scenario, "delay 12 by=1.5");
        COMPARE_TEXT(describe(dropping.operations), "delay 12 by=1.5 at=0");
        COMPARE_NEAR(placeAt(obstacleOf(dropping, 12), 100).x, 140, 0.5);
    }

    void cutsIn()
    {
        const Obstacle car = obstacleOf(edited(threeCars(), "cut-in 13 at=2 over=3"), 13);
        QCOMPARE(placeAt(car, 20).y, laneWidth);
        COMPARE_NEAR(placeAt(car, 35).y, laneWidth / 2, 0.05);
        COMPARE_NEAR(placeAt(car, 50).y, 0, 0.01);
        COMPARE_NEAR(car.stateAt(35)->pose.heading, -std::atan(1.875 * laneWidth / 30), 0.01);
    }

    void reroutesAndSlowsForTheBend()
    {
        for (const char* text : {"reroute 11", "reroute 11 left", "reroute 11 lanelet=3", "reroute 11 x=70 y=60"}) {
            const Obstacle car = obstacleOf(edited(forkedRoad(), text), 11);
            COMPARE_NEAR(car.states.back().pose.position.x, 70, 0.15);
            QVERIFY((Interval{2.5, 3.5}.contains(std::pow(speedAt(car, 50), 2) / 20)));
        }
    }

    void presetsDifferAsNamed()
    {
        Scenario scenario = straightRoad(1, 900);
        scenario.lanelets.front().speedLimit = 20;
        scenario.obstacles = {movingCar(11, {{20, 0}}, 10, 300), movingCar(12, {{60, 0}}, 10, 300)};
        const auto gapWith = [&](const std::string& preset) {
            return 360 - 4 - placeAt(obstacleOf(edited(scenario, "behave 11 " + preset), 11), 300).x;
        };
        // The IDM's steady gap is (s0 + v·T) / √(1 − (v/v0)⁴).
        COMPARE_NEAR(gapWith("aggressive"), 9.5 / std::sqrt(1 - std::pow(10 / 21.0, 4)), 0.4);
        COMPARE_NEAR(gapWith("emergency"), 6, 0.3);
        QVERIFY(gapWith("cautious") > 36);
    }

    void anAggressiveDriverOvertakesUnlessTheLineIsSolid()
    {
        Scenario scenario = threeCars();
        scenario.obstacles.pop_back();
        for (Lanelet& lanelet : scenario.lanelets)
            lanelet.speedLimit = 20;
        const Point end = placeAt(obstacleOf(edited(scenario, "behave 11 aggressive"), 11), 100);
        QVERIFY(end.x > 165);
        COMPARE_NEAR(end.y, laneWidth, 0.01);
        scenario.lanelets.front().left.marking = LineMarking::Solid;
        COMPARE_NEAR(placeAt(obstacleOf(edited(scenario, "behave 11 aggressive"), 11), 100).y, 0, 0.01);
        QCOMPARE(differencesBetween(scenario, edited(scenario, "behave all speeder").scenario).size(), 2);
    }

    void stopsAtARedLight()
    {
        Scenario scenario = forkedRoad();
        scenario.lights = {{50, {{LightColour::Red, 1000}}}};
        scenario.lanelets.front().lights = {50};
        scenario.obstacles.clear();
        const Edited result = edited(scenario, "add car ahead=10 speed=10");
        COMPARE_NEAR(result.scenario.obstacles.front().states.back().pose.position.x, 50 - 2.25 - 1.25, 0.5);
    }

    void addsEachTypeAtAFreePlace()
    {
        const Edited result = edited(
            threeCars(), "add car add truck add bus add motorcycle add bicycle add pedestrian add parked remove 13");
        std::string types;
        for (const Obstacle& obstacle : result.scenario.obstacles)
            types += fmt::format("{} {}, ", obstacle.type, obstacle.id);
        COMPARE_TEXT(types, "car 11, car 12, car 101, truck 102, bus 103, motorcycle 104, bicycle 105, pedestrian 106, "
                            "parkedVehicle 107, ");
        QVERIFY(!anyOverlap(result.scenario));
        QVERIFY(Editor(threeCars()).apply(result.operations).scenario.obstacles == result.scenario.obstacles);
    }

    void aPedestrianWaitsAndCrossesFromKerbToKerb()
    {
        const Edited result = edited(straightRoad(2), "add pedestrian ahead=50 at=1");
        const Obstacle& walker = result.scenario.obstacles.front();
        QCOMPARE(placeAt(walker, 10), placeAt(walker, 0));
        COMPARE_NEAR(placeAt(walker, 0).y, -laneWidth / 2 - 0.7, 0.2);
        COMPARE_NEAR(speedAt(walker, 40), 1.4, 0.01);
        COMPARE_NEAR(distance(placeAt(walker, 100), {50, 1.5 * laneWidth + 0.7}), 0, 0.3);
    }

    void setsTheGoalAndTheStart()
    {
        const PlanningProblem problem =
            edited(threeCars(), "ego ahead=5 speed=14 goal ahead=75 lanes=1 from=6 until=9 max-speed=12")
                .scenario.problems.front();
        QVERIFY(problem.goals.front() ==
                (GoalState{{60, 90}, {Rectangle{6, 2, {80, laneWidth}, 0}}, {}, {}, Interval{0, 12}}));
        QVERIFY(problem.initial == (InitialState{0, {{5, 0}, 0}, 14, 0, 0, 0}));
    }

    void refusesWithTheReason_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reason");
        QTest::newRow("unknown") << "brake 7" << "choose one of 11, 12, 13";
        QTest::newRow("no follower") << "brake follower" << "no vehicle starts behind";
        QTest::newRow("overlap") << "add car ahead=41" << "would overlap car 11";
        QTest::newRow("on the ego") << "shift 11 ahead=-38" << "overlap the ego";
        QTest::newRow("off the road") << "shift 12 left=-3" << "off the road";
        QTest::newRow("no lane") << "change-lane 11 right" << "no lane on its right";
        QTest::newRow("too sharp") << "cut-in 13 at=1 over=0.5" << "beyond its limit of 8";
        QTest::newRow("too hard") << "brake 11 rate=12" << "more than 10 m/s²";
        QTest::newRow("too late") << "brake 11 at=30" << "only from 0 s to 10 s";
        QTest::newRow("no effect") << "speed 13 to=10" << "does that already";
        QTest::newRow("no fork") << "reroute 11 left" << "no way ahead of car 11 goes left";
        QTest::newRow("beyond the map") << "add car ahead=900" << "the road ends 400.0 m ahead";
        QTest::newRow("goal too far") << "goal ahead=300 until=2" << "at full throttle";
        QTest::newRow("ego in a car") << "ego ahead=38" << "in contact with car 11";
        QTest::newRow("ego off the road") << "ego left=-3" << "off the road";
    }

    void refusesWithTheReason()
    {
        QFETCH(QString, text);
        QFETCH(QString, reason);
        VERIFY_CONTAINS(errorOf([&] { edited(threeCars(), text.toStdString()); }), reason.toStdString());
    }

    void whateverSucceedsIsValid()
    {
        Random random(9);
        int successes = 0;
        for (int round = 0; round < 150; ++round) {
            Scenario scenario = threeCars();
            const Pose pose = random.pose(1000);
            transform(scenario, pose);
            const std::string text = randomOperation(random) + ' ' + randomOperation(random);
            std::optional<Edited> result;
            errorOf([&] { result = edited(scenario, text); });
            if (!result)
                continue;
            ++successes;
            QVERIFY2(!anyOverlap(result->scenario), text.c_str());
            for (const Obstacle& obstacle : result->scenario.obstacles) {
                for (TimeStep step = 0;
                     obstacle.type != "pedestrian" && step + 2 <= std::min(obstacle.lifetime().last, 100); ++step) {
                    QVERIFY2(std::abs(speedAt(obstacle, step + 1) - speedAt(obstacle, step)) < 1.01, text.c_str());
                    QVERIFY2(
                        (Interval{-1, laneWidth + 1}.contains(LocalFrame(pose).toLocal(placeAt(obstacle, step)).y)),
                        text.c_str());
                }
            }
        }
        QVERIFY2(successes > 90, qPrintable(QString::number(successes)));
    }
};

QTEST_GUILESS_MAIN(EditTest)
#include "EditTest.moc"

#include "app/drawing/Stage.h"

#include "app/drawing/Attributes.h"
#include "app/drawing/Fan.h"
#include "app/drawing/Legend.h"
#include "app/drawing/Look.h"
#include "checker/Checker.h"
#include "tests/support/Assertions.h"
#include "tests/support/Random.h"
#include "tests/support/Scenes.h"
#include "tests/ui/Figures.h"

using namespace egoscope;
using namespace egoscope::test;
using Kind = Subject::Kind;

namespace {

std::shared_ptr<const Presentation> presentationOf(const Scenario& scenario, std::optional<Trajectory> trajectory = {},
                                                   std::optional<Trace> trace = {})
{
    Run run{.scenario = std::make_shared<const Scenario>(scenario), .trace = std::move(trace)};
    if (trajectory) {
        run.solution = solutionOf(scenario, {*trajectory});
        run.egos = egosOf(*run.scenario, *run.solution);
        run.verdict = judge(*run.scenario, *run.solution);
        run.analysis = analyse(*run.scenario, *run.solution, run.egos);
    }
    return std::make_shared<const Presentation>(std::make_shared<const Run>(std::move(run)));
}

Stage stageOf(const Scenario& scenario, int steps, VehicleInput input = {})
{
    return {presentationOf(scenario, driven(scenario.problems.front(), steps, input))};
}

/// It drives east at 10 m/s. Its candidates are in no order, and end 1, 2 and 3 m to the left.
Track trackAlong(double y, std::optional<std::string> name)
{
    const auto to = [y](double offset) { return TraceStates{{0, {{0, y}}}, {1, {{10, y + offset}}}}; };
    return {.name = std::move(name),
            .vehicle = TraceVehicle{4, 2, 1.5},
            .driven = {{0, {{0, y}}}, {0.1, {{1, y}}}, {0.2, {{2, y}}}},
            .plans = {
                {to(0),
                 {{to(1), std::nullopt, false, "too bumpy"}, {to(2), 9, false, "infeasible_collision"}, {to(3), 4}}}}};
}

QString textOf(const Attributes& attributes)
{
    QString text = shown(attributes.title);
    for (const auto& [name, value] : attributes.rows)
        text += "; " + shown(name) + ": " + shown(value);
    return text;
}

} // namespace

class StageTest : public QObject {
    Q_OBJECT

private slots:
    void drawsLightsInTheirPhaseAndSignsByName()
    {
        Scenario scenario = straightRoad(1, 50);
        scenario.lights = {{.id = 7, .cycle = {{LightColour::Red, 10}, {LightColour::Green, 10}}}};
        scenario.signs = {{8, {{"274", {"13.89"}}, {"206"}}, Point{10, -4}}};
        scenario.lanelets[0].lights = {7};
        Stage stage = stageOf(scenario, 20);
        QCOMPARE(linesOf(drawStage(stage, 9), look::light(LightColour::Red), {}, 0.01),
                 QStringList{"50,1.47 50,-1.47"});
        QCOMPARE(linesOf(drawStage(stage, 10), look::light(LightColour::Red)), QStringList());
        QCOMPARE(linesOf(drawStage(stage, 10), look::light(LightColour::Green)).size(), 1);
        QVERIFY(labelsOf(drawStage(stage, 0)).contains("50 km/h, stop"));

        const std::vector<Subject> there = subjectsAt(stage.replay(), 0, {49.9, 0}, 0.3, stage.layers);
        QCOMPARE(there, (std::vector<Subject>{{Kind::Light}, {Kind::Lanelet}}));
        QCOMPARE(textOf(attributesOf(stage.replay(), there[0], 12)),
                 "light 7; now: green; direction: all; cycle: red 1 s, green 1 s; lanelets: 1");

        stage.layers.set(Layer::Lights, false);
        stage.layers.set(Layer::Signs, false);
        QCOMPARE(linesOf(drawStage(stage, 9), look::light(LightColour::Red)), QStringList());
        QCOMPARE(labelsOf(drawStage(stage, 0)), QStringList{"ego"});
    }

    void drawsTrailsAndGhosts()
    {
        Scenario scenario = straightRoad(2);
        scenario.obstacles = {movingCar(5, {{0, laneWidth}}, 5)};
        Stage stage = stageOf(scenario, 55);
        stage.layers.set(Layer::Trails, true);
        stage.layers.set(Layer::Ghosts, true);
        const Drawing drawing = drawStage(stage, 40);
        const QString trail = linesOf(drawing, look::trail).value(0);
        QVERIFY2(trail.startsWith("5,3.5 ") && trail.endsWith(" 20,3.5"), qPrintable(trail));
        QCOMPARE(linesOf(drawing, look::ghost(look::vehicle, 2)), QStringList{"32,4.5 28,4.5 28,2.5 32,2.5 32,4.5"});
        QCOMPARE(linesOf(drawing, look::ghost(look::ego, 1)).size(), 1);
        QCOMPARE(linesOf(drawing, look::ghost(look::ego, 2)).size(), 0); // The run is over by then.
    }

    void drawsFailuresWhereTheyHappen()
    {
        Scenario scenario = straightRoad(1, 30);
        scenario.obstacles = {fixedObstacle(5, Rectangle{2, 1, {13.2, 0}})};
        scenario.problems[0].goals[0].region = {Rectangle{2, 2, {20, 10}}};
        const Stage stage = stageOf(scenario, 35);
        const Drawing drawing = drawStage(stage, 10);
        QCOMPARE(linesOf(drawing, look::mark).size(), 2);
        QCOMPARE(linesOf(drawing, look::otherMark).size(), 4);
        // On the obstacle's near face, at x = 12.2.
        QVERIFY2(linesOf(drawing, look::mark).contains("11.75,-0.45 12.65,0.45"),
                 qPrintable(linesOf(drawing, look::mark).join(';')));
        const QString offRoad = linesOf(drawing, look::offRoad).value(0);
        QVERIFY2(offRoad.startsWith("28,0 ") && offRoad.endsWith(" 35,0"), qPrintable(offRoad));
        QVERIFY(linesOf(drawing, look::miss).value(0).endsWith(",9"));
        QVERIFY(labelsOf(drawing).contains("contact") && !labelsOf(drawStage(stage, 9)).contains("contact"));

        QCOMPARE(partiesTo(stage.replay(), stage.replay().causesAt(10).at(0)),
                 (std::vector<Subject>{{Kind::Ego}, {Kind::Obstacle}}));
        QVERIFY(stage.replay().causesAt(9).empty());
        for (const TimeStep step : stage.replay().failures())
            QVERIFY(!stage.replay().causesAt(step).empty());
    }

    void findsNearMisses()
    {
        Scenario scenario = straightRoad(2);
        scenario.obstacles = {fixedObstacle(5, Rectangle{2, 2, {20, 2.1}})};
        QCOMPARE(stageOf(scenario, 40).replay().nearMisses(), (std::vector<StepRange>{{17, 23}}));
    }

    void ranksAndColoursTheFanOfAnyTrace()
    {
        for (const TraceFrame frame : {TraceFrame::Centre, TraceFrame::RearAxle}) {
            Stage stage{presentationOf(straightRoad(), {},
                                       Trace{.frame = frame, .tracks = {trackAlong(0, {}), trackAlong(20, "=other")}})};
            const double ahead = frame == TraceFrame::RearAxle ? 1.5 : 0;
            const std::vector<FanLine> fan = fanAt(stage.replay(), 1, {});
            QCOMPARE(fan.size(), 6);
            QCOMPARE(fan[0].path.back(), (Point{10 + ahead, 3}));
            QCOMPARE(fan[5].path.back(), (Point{10 + ahead, 21}));
            QCOMPARE(fan[0].stroke, look::feasible);
            QCOMPARE(fan[1].stroke.colour.withAlpha(255), look::alarm);
            QVERIFY(fan[2].stroke != fan[1].stroke && fan[2].stroke != look::feasible);
            QCOMPARE(legendOf(stage, 1).back(), (LegendEntry{"rejected: too bumpy", {fan[2].stroke.colour}, true}));
            QCOMPARE(subjectsAt(stage.replay(), 1, {10 + ahead, 22}, 0.1, {}),
                     (std::vector<Subject>{{Kind::Candidate, 1, 1}}));

            stage.layers.coloursByRank = true;
            QCOMPARE(linesOf(drawStage(stage, 1), look::ranked(0)).size(), 2);
            COMPARE_NEAR(*stage.shown->curves[1][Quantity::Speed].at(1), 10, 1e-9);
            VERIFY_CONTAINS(curvesTable(stage), "\n,'=other,2,0.2,");
        }
    }

    void measuresATraceAsItWouldItsSolution()
    {
        Scenario scenario = straightRoad();
        scenario.obstacles = {movingCar(5, {{20, 0}}, 5)};
        const Stage solved = stageOf(scenario, 20);
        Track track{.driven = solved.replay().actors().front().driven};
        for (TraceState& state : track.driven)
            state.speed.reset();
        std::erase_if(track.driven, [](const TraceState& state) { return std::lround(10 * state.time) % 4 != 0; });
        track.plans = {{track.driven}};
        const Curves traced = presentationOf(scenario, {}, Trace{.tracks = {track}})->curves.front();
        for (const Quantity quantity : {Quantity::Speed, Quantity::Clearance, Quantity::TimeToCollision})
            COMPARE_NEAR(traced[quantity].at(15).value(), solved.shown->curves.front()[quantity].at(15).value(), 1e-6);
    }

    void plotsWhatWasDriven()
    {
        Scenario scenario = straightRoad();
        scenario.obstacles = {movingCar(5, {{30, 0}}, 5)};
        const Stage stage = stageOf(scenario, 20, {.steeringRate = 0.01, .acceleration = -2});
        const Curves& curves = stage.shown->curves.front();
        COMPARE_NEAR(*curves[Quantity::Speed].at(10), 8, 1e-6);
        COMPARE_NEAR(*curves[Quantity::Acceleration].at(10), -2, 1e-6);
        COMPARE_NEAR(*curves[Quantity::Jerk].at(10), 0, 1e-6);
        COMPARE_NEAR(*curves[Quantity::SteeringAngle].at(10), 0.01, 1e-9);
        COMPARE_NEAR(*curves[Quantity::SteeringRate].at(10), 0.01, 1e-9);
        COMPARE_NEAR(*curves[Quantity::Station].at(10), 9, 1e-3);
        COMPARE_NEAR(*curves[Quantity::Clearance].at(0), 30 - 2 - 4.508 / 2, 1e-9);
        QCOMPARE(curves[Quantity::SteeringRate].limits, (Interval{-0.4, 0.4}));
        QCOMPARE(curves.blockages.front().steps, (StepRange{0, 0}));
        COMPARE_NEAR(curves.blockages.front().stations.low, 25.75, 0.51);
    }

    void plotsAReversingPlanWithTheDrivenSign()
    {
        const TraceStates states{{0, {{0, 0}}, -1}, {0.1, {{-0.105, 0}}, -1.1}, {0.2, {{-0.22, 0}}, -1.2}};
        Scenario scenario = straightRoad();
        scenario.obstacles = {fixedObstacle(5, Circle{1, {10, 0}})};
        const auto run = presentationOf(scenario, {}, Trace{.tracks = {{.driven = states, .plans = {{states}}}}});
        const Series& driven = run->curves.front()[Quantity::Acceleration];
        COMPARE_NEAR(driven.at(0).value(), -1, 1e-9);
        COMPARE_NEAR(plannedAt(run->replay, run->replay.actors().front(), Quantity::Acceleration, 0, driven).at(0).y,
                     -1, 1e-9);
        QCOMPARE(run->curves.front().blockages.size(), 1);
        QCOMPARE(run->curves.front().blockages.front().steps, (StepRange{0, 2}));
    }

    void plotsJerkAtTheSameStepForAVehicleOfAnySize()
    {
        const TraceStates states{{0, {{0, 0}}, 1}, {0.1, {{0.1, 0}}, 1}, {0.2, {{0.2, 0}}, 1}, {0.3, {{0.3, 0}}, 2}};
        for (const std::optional<TraceVehicle>& vehicle :
             {std::optional<TraceVehicle>(), std::optional(TraceVehicle{9, 3})}) {
            const auto run = presentationOf(
                straightRoad(), {}, Trace{.tracks = {{.vehicle = vehicle, .driven = states, .plans = {{states}}}}});
            COMPARE_NEAR(run->curves.front()[Quantity::Jerk].at(2).value(), 100, 1e-6);
        }
    }

    void findsWhereRunsPart()
    {
        const Scenario scenario = straightRoad();
        Stage stage = stageOf(scenario, 30);
        stage.other = stage.shown;
        QCOMPARE(stage.parting(), std::nullopt);
        stage.other = stageOf(scenario, 40, {.acceleration = -1}).shown;
        QCOMPARE(stage.parting(), 5); // 0.08 m apart at step 4, and 0.125 m at step 5.
        QCOMPARE(stage.steps(), (StepRange{0, 40}));
        stage.other = stageOf(scenario, 12).shown;
        QCOMPARE(stage.parting(), 12);
    }

    void findsByIdKindOrName()
    {
        Scenario scenario = straightRoad(2);
        scenario.obstacles = {movingCar(2, {{30, 0}}, 5)};
        const Stage stage = stageOf(scenario, 5);
        const auto called = [&stage](std::string_view text) { return subjectsCalled(stage.replay(), text); };
        QCOMPARE(called("2"), (std::vector<Subject>{{Kind::Obstacle}, {Kind::Lanelet, 1}}));
        for (const char* text : {"car 2", " Obstacle #2 ", "vehicle2", "car"})
            QCOMPARE(called(text), std::vector<Subject>{{Kind::Obstacle}});
        QCOMPARE(called("100"), (std::vector<Subject>{{Kind::Ego}, {Kind::Goal}}));
        QCOMPARE(called("EGO"), std::vector<Subject>{{Kind::Ego}});
        for (const char* text : {"", "3", "truck 2", "2 2", "car 99999999999999999999"})
            QVERIFY2(called(text).empty(), text);
    }

    void describesWhateverIsPicked()
    {
        Random random(6);
        Scenario scenario = straightRoad(3, 60);
        for (Id id = 10; id < 20; ++id)
            scenario.obstacles.push_back(movingCar(id, {Point{20, 3} + random.point(8), random.within(3)}, 3, 20));
        const Stage stage = stageOf(scenario, 30);
        int picks = 0;
        for (int i = 0; i < 300; ++i) {
            const auto step = TimeStep(random.between(0, 30));
            const Point point = Point{20, 3} + random.point(10);
            for (const Subject subject : subjectsAt(stage.replay(), step, point, 0, {})) {
                QVERIFY(contains(Polygon(outlinesOf(stage.replay(), subject, step).at(0)), point));
                QVERIFY(std::ranges::count(
                            subjectsCalled(stage.replay(), attributesOf(stage.replay(), subject, step).title),
                            subject) == 1);
                ++picks;
            }
        }
        QVERIFY(picks > 100);
    }
};

QTEST_GUILESS_MAIN(StageTest)
#include "StageTest.moc"

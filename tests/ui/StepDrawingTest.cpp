#include "app/drawing/StepDrawing.h"

#include "app/drawing/Look.h"
#include "tests/ui/Figures.h"

#include <QTest>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// A second a step. The problem starts at step 10, and car 5 stands at (30, 0) from there to step 20.
Run scenarioAlone()
{
    Scenario scenario{.dt = 1};
    scenario.problems = {{.id = 1, .initial = {10, {{2, 3}}}, .goals = {{{10, lastPossibleStep}}}}};
    Obstacle& car = scenario.obstacles.emplace_back(Obstacle{5, ObstacleRole::Dynamic, "car", {{Rectangle{4, 2}}}});
    for (TimeStep step = 10; step <= 20; ++step)
        car.states.push_back({step, {{30, 0}}});
    return {.scenario = std::make_shared<const Scenario>(scenario)};
}

/// Holds 10 m/s for two steps and then brakes at 2 m/s².
Ego egoAlong(double y, Id problem = 1)
{
    return {problem,
            nullptr,
            {VehicleModel::KinematicSingleTrack, VehicleType::Bmw320i},
            {},
            {{10, {0, y}, 0, 10}, {11, {10, y}, 0, 10}, {12, {20, y}, 0, 10}, {13, {29, y}, 0, 8}}};
}

Run solved()
{
    Run run = scenarioAlone();
    run.solution.emplace();
    run.egos = {egoAlong(0)};
    return run;
}

/// For a vehicle of 6 by 2 m. Its states have no speeds: the first plan speeds up at 4 m/s², the second is steady.
Track trackAlong(double y)
{
    return {.vehicle = TraceVehicle{6, 2, 1.5},
            .driven = {{10, {{0, y}}}, {11, {{10, y}}}, {12, {{20, y}}}},
            .plans = {{{{10, {{0, y}}}, {11, {{10, y}}}, {12, {{24, y}}}, {13, {{42, y}}}}},
                      {{{12, {{20, y}}}, {14, {{40, y}}}}}}};
}

Replay replayOf(const Run& run)
{
    return Replay(std::make_shared<const Run>(run));
}

} // namespace

class StepDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void showsAScenarioAloneWithTheEgoAtItsStart()
    {
        const Replay replay = replayOf(scenarioAlone());
        QCOMPARE(replay.steps(), (StepRange{10, 20}));
        const Drawing drawing = drawStep(replay, 15);
        QCOMPARE(figuresOf(drawing, look::vehicle), QStringList{"32,1 28,1 28,-1 32,-1"});
        QCOMPARE(figuresOf(drawing, look::front).front(), "31.75,0 30.75,0.75 30.75,-0.75");
        QCOMPARE(figuresOf(drawing, look::ego), QStringList{"4.254,3.805 -0.254,3.805 -0.254,2.195 4.254,2.195"});
        QCOMPARE(labelsOf(drawing), (QStringList{"ego", "5"}));
        QCOMPARE(drawing.figures.size(), 4U);
    }

    void showsTheRestOfASolutionByAcceleration()
    {
        const Replay replay = replayOf(solved());
        QCOMPARE(replay.steps(), (StepRange{10, 13}));
        QCOMPARE(linesOf(drawStep(replay, 10), look::plan(0)), QStringList{"0,0 10,0 20,0"});
        QCOMPARE(linesOf(drawStep(replay, 11), look::plan(0)), QStringList{"10,0 20,0"});
        QCOMPARE(linesOf(drawStep(replay, 11), look::plan(-2)), QStringList{"20,0 29,0"});
        QCOMPARE(linesOf(drawStep(replay, 13), look::plan(-2)), QStringList());
    }

    void coloursAccelerationOnAFixedScale()
    {
        QCOMPARE(look::plan(-4).colour, rgb(0xff6a2b));
        QCOMPARE(look::plan(-3).colour, rgb(0xff963c));
        QCOMPARE(look::plan(4).colour, rgb(0x00b86b));
        QCOMPARE(look::plan(-11), look::plan(-4));
    }

    void showsTheLatestPlanFromThePlayheadOn()
    {
        Run run = solved();
        run.trace = Trace{.tracks = {trackAlong(0)}};
        const Replay replay = replayOf(run);
        QCOMPARE(linesOf(drawStep(replay, 11), look::plan(4)), QStringList{"10,0 24,0 42,0"});
        QCOMPARE(linesOf(drawStep(replay, 13), look::plan(0)), QStringList{"30,0 40,0"});
        QCOMPARE(figuresOf(drawStep(replay, 11), look::ego), QStringList{"13,1 7,1 7,-1 13,-1"});
    }

    void playsARearAxleTraceAloneAndHoldsItsLastState()
    {
        Run run = scenarioAlone();
        run.trace = Trace{.frame = TraceFrame::RearAxle, .tracks = {trackAlong(0)}};
        const Replay replay = replayOf(run);
        QCOMPARE(replay.steps(), (StepRange{10, 20}));
        QCOMPARE(linesOf(drawStep(replay, 12), look::plan(0)), QStringList{"21.5,0 41.5,0"});
        QCOMPARE(figuresOf(drawStep(replay, 19), look::ego), QStringList{"24.5,1 18.5,1 18.5,-1 24.5,-1"});
    }

    void givesEachTrackToTheEgoThatDroveIt()
    {
        Run run = solved();
        run.egos.push_back(egoAlong(8, 2));
        run.trace = Trace{.tracks = {trackAlong(8), trackAlong(50)}};
        run.trace->tracks[1].name = "bus";
        const Drawing drawing = drawStep(replayOf(run), 12);
        QCOMPARE(labelsOf(drawing), (QStringList{"bus", "ego 2", "ego 1", "5"}));
        QCOMPARE(linesOf(drawing, look::plan(-2)), QStringList{"20,0 29,0"});
        QCOMPARE(linesOf(drawing, look::plan(0)), (QStringList{"20,8 40,8", "20,50 40,50"}));
    }

    void marksTheObstacleThatIsHit()
    {
        Run run = solved();
        const Evidence contact{.steps = StepRange{13, 13}, .obstacleId = 5};
        run.verdict = Verdict{.checks = {{.status = Status::Fail, .evidence = {contact}}}};
        const Replay replay = replayOf(run);
        QCOMPARE(figuresOf(drawStep(replay, 12), {look::vehicle.fill, look::alarmOutline}).size(), 1);
        QCOMPARE(figuresOf(drawStep(replay, 13), {look::alarm, look::alarmOutline}).size(), 1);
        QCOMPARE(drawStep(replay, 12).labels.back().background, look::alarmLabel);
    }

    void showsPedestriansAndOccupancies()
    {
        Scenario scenario;
        scenario.obstacles = {{1, ObstacleRole::Dynamic, "pedestrian", {{Circle{0.4}}}, {{0}}},
                              {2, ObstacleRole::Dynamic, "car"}};
        scenario.obstacles[1].occupancies = {{{1, lastPossibleStep}, {Polygon{{{0, 0}, {3, 0}, {0, 2}}}}}};
        const Replay replay = replayOf({.scenario = std::make_shared<const Scenario>(scenario)});
        QCOMPARE(replay.steps(), (StepRange{0, lastPossibleStep}));
        QCOMPARE(figuresOf(drawStep(replay, 0), look::vulnerable).size(), 1);
        QCOMPARE(labelsOf(drawStep(replay, 0)), QStringList{"1"});
        QCOMPARE(figuresOf(drawStep(replay, lastPossibleStep), look::occupancy), QStringList{"0,0 3,0 0,2"});
    }

    void visitsFailuresInOrderWithWholeRunOnesAtTheEnd()
    {
        Run run = solved();
        run.verdict = Verdict{.checks = {{.status = Status::Fail},
                                         {.status = Status::Skip},
                                         {.status = Status::Fail, .spans = {{10, 10}, {12, 13}}}}};
        const Replay replay = replayOf(run);
        QCOMPARE(replay.failures(), (std::vector{10, 12, 13}));
        QCOMPARE(replay.failureAfter(10), 12);
        QCOMPARE(replay.failureAfter(13), 10);
        QCOMPARE(replay.failureBefore(12), 10);
        QCOMPARE(replay.failureBefore(10), 13);
    }

    void aMissedGoalIsShownWhereItCameNearest()
    {
        Run run = solved();
        run.verdict = Verdict{.checks = {{.status = Status::Fail, .evidence = {{.steps = StepRange{11, 11}}}}}};
        QCOMPARE(replayOf(run).failures(), std::vector{11});
    }

    void describesTimesAsFinelyAsTheSteps()
    {
        QCOMPARE(describeTime(3.7, 0.1), "3.7 s");
        QCOMPARE(describeTime(0.2, 0.04), "0.20 s");
    }
};

QTEST_GUILESS_MAIN(StepDrawingTest)
#include "StepDrawingTest.moc"

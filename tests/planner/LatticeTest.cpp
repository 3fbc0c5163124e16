#include "model/io/SolutionWriter.h"
#include "tests/planner/Rig.h"
#include "tests/support/Assertions.h"
#include "tests/support/Random.h"

#include <set>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// Lane 1 ends at x = 60 at a light that is red until a step, and lane 2 goes on.
Scenario signalledRoad(TimeStep greenAt, GoalState goal)
{
    Scenario scenario = roadFor(12, 0, 1, 60);
    scenario.lanelets[0].successors = {2};
    scenario.lanelets[0].lights = {50};
    scenario.lanelets.push_back(laneAlong(2, {{60, 0}, {400, 0}}));
    scenario.lights = {{50, {{LightColour::Red, greenAt}, {LightColour::Green, 10'000}}}};
    scenario.problems[0].goals = {std::move(goal)};
    return scenario;
}

GoalState goalAt(Point place, StepRange steps)
{
    return {steps, {Rectangle{6, 3, place}}};
}

/// Three lanes of traffic that keeps its speed, clear of the ego at the start, with a goal in some lane.
Scenario randomTraffic(Random& random)
{
    const double speed = random.between(0, 20);
    Scenario scenario = roadFor(speed, 0, 3, 600);
    for (int lane = 0; lane < 3; ++lane) {
        const double flow = speed + random.between(0, 4);
        for (const double station : {random.between(-60, -25), random.between(25, 50), random.between(70, 120)})
            scenario.obstacles.push_back(
                movingCar(Id(10 + scenario.obstacles.size()), {{station, lane * laneWidth}}, flow, 130));
    }
    scenario.problems[0].goals = {
        {{90, 120}, {Rectangle{60, 3, {10 * speed + 35, std::floor(random.between(0, 3)) * laneWidth}}}}};
    return scenario;
}

} // namespace

class LatticeTest : public QObject {
    Q_OBJECT

private slots:
    void isTheDefaultPlanner() { COMPARE_TEXT(bundledPlanners().front().name, "lattice"); }

    void meetsPositionTimeSpeedAndHeadingTogether_data()
    {
        QTest::addColumn<GoalState>("goal");
        QTest::newRow("two lanes over, at one step")
            << GoalState{{70, 70}, {Rectangle{2, 1.5, {80, 7}}}, {}, Interval{-0.05, 0.05}, Interval{13, 14}};
        QTest::newRow("askew between lanes")
            << GoalState{{60, 62}, {Circle{0.8, {50, 1.8}}}, {}, Interval{0.15, 0.25}, Interval{5, 7}};
        QTest::newRow("at rest") << GoalState{{100, 120}, {Circle{1, {45, 0}}}, {}, {}, Interval{0, 0}};
        QTest::newRow("wait, then a running start")
            << GoalState{{200, 201}, {Polygon({{58, -1}, {62, -1}, {60, 1}})}, {}, {}, Interval{8, 10}};
        QTest::newRow("one exact speed") << GoalState{{0, 300}, {Circle{2, {90, 0}}}, {}, {}, Interval{7, 7}};
        QTest::newRow("in haste") << GoalState{{0, 80}, {Circle{2, {150, 0}}}};
        QTest::newRow("a speed alone") << GoalState{{50, 50}, {}, {}, {}, Interval{2, 2.5}};
        QTest::newRow("beyond one search") << GoalState{{700, 705}, {Circle{2, {380, 3.5}}}};
        QTest::newRow("open for ever") << GoalState{{0, lastPossibleStep}, {Circle{2, {120, 3.5}}}};
    }

    void meetsPositionTimeSpeedAndHeadingTogether()
    {
        QFETCH(GoalState, goal);
        Scenario scenario = straightRoad(3);
        scenario.problems[0].goals = {goal};
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        COMPARE_TEXT(drive.track().failure, "");
    }

    void takesWhicheverGoalItCanMeet()
    {
        Scenario scenario = straightRoad(2);
        scenario.problems[0].goals = {goalAt({390, 0}, {0, 30}), goalAt({-15, 0}, {0, 100}),
                                      goalAt({70, laneWidth}, {60, 80})};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void isNotMisledByGoalsThatItCannotMeet()
    {
        Scenario scenario = roadFor(10, 0, 2, 2000);
        scenario.problems[0].goals.assign(40, goalAt({100, laneWidth}, {0, 5}));
        scenario.problems[0].goals.push_back(goalAt({-15, 0}, {0, 900}));
        scenario.problems[0].goals.push_back(goalAt({800, 0}, {0, 900}));
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(drive.greatestOffset() < 0.1);
    }

    void pullsOutFromCloseBehindAParkedCar()
    {
        Scenario scenario = roadFor(0, 0, 2);
        scenario.obstacles = {parkedCar(7, {8, 0})};
        scenario.problems[0].goals = {goalAt({80, 0}, {0, 400})};
        for (const Prediction prediction : {Prediction::Truth, Prediction::ConstantVelocity})
            COMPARE_TEXT(Drive(scenario, {.prediction = prediction}).failures, "");
    }

    void keepsAheadOfAMuchFasterFollower()
    {
        Scenario scenario = roadFor(8, 150, 1, 900);
        scenario.obstacles = {movingCar(7, {{-80, 0}}, 25, 150)};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void doesNotLeapOffTheRoadInALongStep()
    {
        for (const double dt : {0.5, 1.0}) {
            Scenario scenario = roadFor(15.0, TimeStep(10 / dt), 1, 60);
            scenario.dt = dt;
            COMPARE_TEXT(Drive(scenario).failures, "");
        }
    }

    void drivesOnInAGoalThatHoldsFromTheStart()
    {
        const Drive drive(straightRoad());
        QCOMPARE(drive.states().back().step, 100);
        COMPARE_NEAR(drive.travel(), 100, 0.1);
        QVERIFY(std::ranges::max(drive.harshness.accelerations) < 0.01);
    }

    void followsLanesThatMeetWithNoLink()
    {
        Scenario scenario = roadFor(8, 0, 1, 40);
        scenario.lanelets.push_back(laneAlong(2, arcFrom({{40, 0}}, 25, 60, 60)));
        scenario.lanelets[1].left.points.front() = {40, laneWidth / 2};
        scenario.lanelets[1].right.points.front() = {40, -laneWidth / 2};
        scenario.problems[0].goals = {{{0, 200}, {Circle{1.5, scenario.lanelets[1].centreLine()[50]}}}};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void waitsForOncomingTrafficBeforeItPasses()
    {
        Scenario scenario = roadFor(8, 0);
        addOncomingLane(scenario);
        scenario.obstacles = {parkedCar(7, {40, 0})};
        for (int i = 0; i < 6; ++i)
            scenario.obstacles.push_back(movingCar(10 + i, {{70 + 25.0 * i, laneWidth}, std::numbers::pi}, 10, 600));
        scenario.problems[0].goals = {goalAt({110, 0}, {0, 600})};
        for (const Prediction prediction : {Prediction::Truth, Prediction::ConstantVelocity}) {
            const Drive drive(scenario, {.prediction = prediction});
            COMPARE_TEXT(drive.failures, "");
            QVERIFY(drive.greatestOffset() > 2);
            COMPARE_NEAR(drive.states().back().position.y, 0, 0.5);
        }
    }

    void leavesALaneLongBeforeItIsADeadEnd()
    {
        // The lane beside fills up for good after 4 s, and the block is over 12 s away.
        Scenario scenario = roadFor(10, 0, 2);
        scenario.obstacles = {fixedObstacle(7, Rectangle{2, 3.5, {140, 0}})};
        for (int i = 0; i < 30; ++i)
            scenario.obstacles.push_back(movingCar(10 + i, {{-25 - 7.0 * i, laneWidth}}, 16, 200));
        scenario.problems[0].goals = {goalAt({200, laneWidth}, {0, 150})};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void stopsForARedLight()
    {
        const Scenario scenario = signalledRoad(120, goalAt({110, 0}, {0, 300}));
        for (const Prediction prediction : {Prediction::Truth, Prediction::ConstantVelocity}) {
            const Drive drive(scenario, {.prediction = prediction});
            COMPARE_TEXT(drive.failures, "");
            QVERIFY(!hasFinding(scenario, drive.run.solution, "red_light"));
            QVERIFY(drive.states().at(119).position.x < 60 - bmw.vehicle().length / 2);
        }
    }

    void runsARedLightOnlyForTheGoal()
    {
        const Scenario scenario = signalledRoad(120, goalAt({110, 0}, {0, 110}));
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(hasFinding(scenario, drive.run.solution, "red_light"));
    }

    void keepsASpeedLimitWhereTheGoalAllows()
    {
        for (const auto& [deadline, speeds] : {std::pair(300, false), {130, true}}) {
            Scenario scenario = signalledRoad(0, goalAt({140, 0}, {0, deadline}));
            scenario.lanelets[1].speedLimit = 6;
            const Drive drive(scenario);
            COMPARE_TEXT(drive.failures, "");
            QCOMPARE(hasFinding(scenario, drive.run.solution, "speed_limit"), speeds);
        }
    }

    void doesNotEndInTheGoalAboutToCrash()
    {
        Scenario scenario = roadFor(15, 0);
        scenario.obstacles = {movingCar(7, {{68, 0}}, 0, 50)};
        scenario.problems[0].goals = {goalAt({60, 0}, {0, 50})};
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(!endsDoomed(scenario, drive.run.solution.trajectories[0]));
        QVERIFY(endsDoomed(scenario, driven(scenario.problems[0], 39)));
    }

    void unlessNothingElsePasses()
    {
        Scenario scenario = roadFor(15, 0);
        scenario.obstacles = {parkedCar(7, {68, 0})};
        scenario.problems[0].goals = {goalAt({60, 0}, {0, 50})};
        scenario.problems[0].goals[0].speed = {15, 20};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void drivesEveryVehicleAtEveryStepSize()
    {
        for (const double dt : {0.04, 0.1, 0.25, 0.5}) {
            for (const int type : {1, 2, 3, 4}) {
                Scenario scenario = roadFor(9, 0);
                scenario.dt = dt;
                scenario.lanelets = {bendingLane(25, 20, 1.5)};
                scenario.problems[0].initial.step = 7;
                scenario.problems[0].goals = {{{7, 7 + TimeStep(15 / dt)}, {Circle{2, {46, 35}}}}};
                transform(scenario, {{4e5, -2e5}, 2});
                COMPARE_TEXT(Drive(scenario, {.vehicle = VehicleType(type)}).failures, "");
            }
        }
    }

    void stopsReversingAndDrivesOff()
    {
        Scenario scenario = roadFor(-2, 0);
        scenario.problems[0].goals = {goalAt({30, 0}, {0, 150})};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void laterEgosAvoidEarlierOnes()
    {
        Scenario scenario = straightRoad(2);
        scenario.problems[0].goals = {goalAt({90, laneWidth}, {90, 100})};
        scenario.problems.push_back({problemId + 1, {0, {{0, laneWidth}}, 10}, {goalAt({90, 0}, {70, 120})}});
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QCOMPARE(drive.run.trace.tracks.size(), 2);
    }

    void passesRandomTrafficGently()
    {
        Random random(11);
        for (int i = 0; i < 40; ++i) {
            const Scenario scenario = randomTraffic(random);
            for (const Prediction prediction : {Prediction::Truth, Prediction::ConstantVelocity}) {
                const Drive drive(scenario, {.prediction = prediction});
                QVERIFY2(drive.failures.empty(), qPrintable(QString("scene %1: %2").arg(i).arg(shown(drive.failures))));
                QVERIFY(percentile(drive.harshness.accelerations, 0.95) < 3);
            }
        }
    }

    void seesACarThatStandsInsideAHairpin()
    {
        Random random(12);
        for (int i = 0; i < 60; ++i) {
            Scenario scenario = roadFor(4, 120);
            scenario.lanelets = {bendingLane(15, random.between(5, 8), 3)};
            scenario.obstacles = {movingCar(7, {Point{17, 5} + random.point(3), random.within(3)}, 0, 130)};
            const std::string failures = Drive(scenario).failures;
            QVERIFY2(failures.find("collision") == std::string::npos, failures.c_str());
        }
    }

    void atConstantVelocityItSeesNoFutureState()
    {
        Scenario steady = roadFor(12, 80);
        steady.obstacles = {movingCar(7, {{30, 0}}, 12)};
        steady.obstacles[0].states[0].speed.reset();
        const auto statesWith = [&](TimeStep changeAfter, Prediction prediction) {
            Scenario scenario = steady;
            for (ObstacleState& state : std::span(scenario.obstacles[0].states).subspan(changeAfter + 1))
                state = {state.step, {{30 + 1.2 * changeAfter + 0.6 * (state.step - changeAfter), 0}}, 6};
            return Drive(scenario, {.prediction = prediction}).states();
        };
        const std::vector<VehicleState> unchanged = statesWith(100, Prediction::ConstantVelocity);
        for (const TimeStep step : {0, 30}) {
            const std::vector<VehicleState> changed = statesWith(step, Prediction::ConstantVelocity);
            QVERIFY(changed.at(step + 1).position == unchanged.at(step + 1).position);
            QVERIFY(changed.back().position.x < unchanged.back().position.x - 1);
        }
        QVERIFY(statesWith(30, Prediction::Truth).at(30).speed < statesWith(100, Prediction::Truth).at(30).speed - 0.1);
    }

    void everyCycleCostsCandidatesAndRecordingChangesNothing()
    {
        Scenario scenario = roadFor(12, 100, 2);
        scenario.obstacles = {parkedCar(7, {60, 0}), movingCar(8, {{-5, laneWidth}}, 12)};
        const Drive drive(scenario, {.candidates = 200});
        COMPARE_TEXT(writeSolution(drive.run.solution), writeSolution(Drive(scenario).run.solution));
        QVERIFY(std::ranges::all_of(drive.run.effort.cycles,
                                    [](const CycleRecord& cycle) { return cycle.candidatesCosted >= 20; }));
        QVERIFY(std::ranges::count_if(drive.run.effort.cycles, &CycleRecord::hasOptimisedLaterally) >= 15);

        std::set<std::string> seen;
        for (const TracePlan& plan : drive.track().plans) {
            QVERIFY(plan.candidates.at(0).feasible);
            QVERIFY(std::ranges::is_sorted(std::span(plan.candidates).subspan(1), {}, &Candidate::cost));
            for (const Candidate& candidate : plan.candidates) {
                double sum = 0;
                for (const auto& [name, value] : candidate.terms)
                    sum += value;
                COMPARE_NEAR(sum, *candidate.cost, 1e-4 * (1 + sum));
                QCOMPARE(candidate.feasible, candidate.reason.empty());
                QCOMPARE(candidate.obstacleId.has_value(), candidate.rejectedBy == "obstacle");
                const std::size_t slash = candidate.kind.find('/');
                seen.insert({candidate.reason, candidate.rejectedBy, candidate.kind.substr(0, slash),
                             candidate.kind.substr(slash + 1)});
            }
        }
        for (const char* word : {"infeasible_kinematic", "infeasible_collision", "jerk", "obstacle", "cruise", "follow",
                                 "overtake", "join", "shift", "optimised"})
            QVERIFY2(seen.contains(word), word);
    }

    void recordsNoMoreCandidatesThanATraceCanHold()
    {
        const Drive drive(roadFor(10, 2000, 2, 2500), {.candidates = 200});
        std::size_t recorded = 0;
        for (const TracePlan& plan : drive.track().plans)
            recorded += plan.candidates.size();
        QVERIFY(drive.run.candidatesOffered > maxRecordedCandidates);
        QVERIFY(recorded > maxRecordedCandidates - 200 && recorded <= maxRecordedCandidates);
    }

    void saysWhyItGivesUp()
    {
        Scenario blocked = straightRoad();
        blocked.obstacles = {parkedCar(7, {50, 0})};
        blocked.problems[0].goals = {goalAt({90, 0}, {0, 120})};
        const Drive drive(blocked);
        VERIFY_CONTAINS(drive.track().failure, "it found no way to the goal: obstacle 7 is in the way");
        QCOMPARE(drive.states().back().step, 120);
        QVERIFY(drive.failures.find("collision") == std::string::npos);

        Scenario late = straightRoad();
        late.problems[0].goals = {goalAt({390, 0}, {0, 50})};
        VERIFY_CONTAINS(Drive(late).track().failure, "the goal cannot be met in time");

        late.problems[0].goals = {goalAt({50, 0}, {maxRunSteps + 5, maxRunSteps + 9})};
        COMPARE_TEXT(Drive(late).track().failure, "the run reached the limit of 10000 steps");

        blocked.obstacles = {parkedCar(7, {3, 0})};
        COMPARE_TEXT(Drive(blocked).track().failure, "the ego starts in contact with obstacle 7");
    }
};

QTEST_APPLESS_MAIN(LatticeTest)
#include "LatticeTest.moc"

#include "checker/Checker.h"
#include "planner/ClosedLoop.h"
#include "planner/idm/Idm.h"
#include "tests/support/Assertions.h"
#include "tests/support/Driving.h"
#include "tests/support/Random.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

Solution planned(const Scenario& scenario, std::string_view planner, VehicleType type = VehicleType::Bmw320i)
{
    return runPlanner(scenario, findPlanner(planner), {.vehicle = type}).solution;
}

std::string failuresOf(const Scenario& scenario, std::string_view planner)
{
    return test::failuresOf(scenario, planned(scenario, planner));
}

/// 30 m straight, a quarter turn, and 100 m straight.
Scenario bendOf(double radius, double speed)
{
    Scenario scenario = straightRoad(0);
    Polyline centre = arcFrom({{30, 0}}, radius, std::abs(radius) * std::numbers::pi / 2, 30);
    const Point out{0, std::copysign(1.0, radius)};
    centre.insert(centre.begin(), {{-20, 0}, {29, 0}});
    centre.insert(centre.end(), {centre.back() + out, centre.back() + 100 * out});
    scenario.lanelets = {laneAlong(1, centre)};
    scenario.problems[0].initial.speed = speed;
    return scenario;
}

} // namespace

class LaneFollowingTest : public QObject {
    Q_OBJECT

private slots:
    void idmHasItsPublishedValues()
    {
        const Idm idm;
        QCOMPARE(idm.acceleration(0, 10, std::nullopt), 1.5);
        QCOMPARE(idm.acceleration(5, 10, std::nullopt), 1.5 * 15 / 16);
        COMPARE_NEAR(idm.acceleration(10, 10, Leader{20, 4}),
                     -1.5 * std::pow((2 + 15 + 60 / (2 * std::sqrt(3))) / 20, 2), 1e-12);
    }

    void naiveHoldsItsSpeedWhereIdmFollows()
    {
        Scenario scenario = straightRoad(2);
        scenario.obstacles = {movingCar(2, {{30, 0}}, 5), movingCar(3, {{15, laneWidth}}, 1)};
        COMPARE_TEXT(failuresOf(scenario, "naive"), "[FAIL] obstacle_collision t=52..68 obstacle=2");
        COMPARE_TEXT(failuresOf(scenario, "idm"), "");
        COMPARE_NEAR(planned(scenario, "idm").trajectories[0].states.back().speed, 5, 0.3);
    }

    void idmStopsAtItsStandstillGapAndNeverReverses()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].goals[0].steps = {300, 300};
        for (const double parkedAt : {11.0, 23.7, 60.0}) {
            scenario.obstacles = {fixedObstacle(2, Rectangle{4, 2, {parkedAt, 0}})};
            const std::vector<VehicleState> states = planned(scenario, "idm").trajectories[0].states;
            QVERIFY(std::ranges::all_of(states, [](const VehicleState& state) { return state.speed >= 0; }));
            COMPARE_NEAR(parkedAt - 2 - states.back().position.x - bmw.vehicle().length / 2, 2, 0.2);
        }
    }

    void idmPacesItselfToTheGoal()
    {
        Scenario scenario = straightRoad(2);
        for (const double x : {50.0, 110.0}) {
            scenario.problems[0].goals = {{{95, 100}, {Rectangle{10, 3, {x, laneWidth}}}}};
            COMPARE_TEXT(failuresOf(scenario, "idm"), "");
        }
    }

    void idmSlowsForABend()
    {
        for (const double radius : {8.0, -12.0, 60.0})
            COMPARE_TEXT(failuresOf(bendOf(radius, 12), "idm"), "");
    }

    void runsStayFeasibleInAnyBend()
    {
        Random random(5);
        for (int i = 0; i < 60; ++i) {
            Scenario scenario = bendOf(std::copysign(random.between(5, 80), i % 3 - 0.5), random.between(0, 40));
            scenario.problems[0].initial.pose = {random.point(1), random.within(0.3)};
            const Solution solution = planned(scenario, i % 2 == 0 ? "idm" : "naive", VehicleType(1 + i / 2 % 4));
            const Check check = *judge(scenario, solution).find("solution_feasible");
            COMPARE_TEXT(check.message + check.note, "");
        }
    }

    void theRunEndsWithTheRoad() { COMPARE_TEXT(failuresOf(straightRoad(1, 50), "naive"), ""); }

    void aGoalThatNeverClosesStillEndsTheRun()
    {
        Scenario scenario = straightRoad(1, 1e7);
        scenario.problems[0].goals[0].steps = {0, lastPossibleStep};
        QCOMPARE(planned(scenario, "idm").trajectories[0].states.back().step, 200);
        scenario.problems[0].goals[0].steps.first = lastPossibleStep;
        QCOMPARE(planned(scenario, "naive").trajectories[0].states.back().step, maxRunSteps);
    }

    void aStartFarAlongAHugeLaneletCostsNothing()
    {
        Scenario scenario = straightRoad(1, 1e9);
        scenario.problems[0].initial.pose.position.x = 9e8;
        COMPARE_TEXT(failuresOf(scenario, "idm"), "");
    }

    void everyProblemGetsATrajectoryAndATrack()
    {
        Scenario scenario = straightRoad(2);
        scenario.problems.push_back({101, {5, {{0, laneWidth}}, 8}, scenario.problems[0].goals});
        const PlannedRun run = runPlanner(scenario, findPlanner("idm"));
        COMPARE_TEXT(judge(scenario, run.solution).badge(), "PASS 7/7");
        QVERIFY(!run.trace.tracks.at(0).name && run.trace.tracks.at(1).name == "problem 101");
        QCOMPARE(run.trace.tracks[1].plans.size(), 95U);
    }

    void aStopRequestCancels()
    {
        std::stop_source stop;
        const Progress progress{[&](double fraction) {
                                    if (fraction > 0.5)
                                        stop.request_stop();
                                },
                                stop.get_token()};
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = runPlanner(straightRoad(), findPlanner("idm"), {}, progress));
    }
};

QTEST_APPLESS_MAIN(LaneFollowingTest)
#include "LaneFollowingTest.moc"

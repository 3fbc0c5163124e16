#include "checker/Checker.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// The ego passes x = n at step n.
Check goalCheck(const GoalState& goal, int steps = 100)
{
    Scenario scenario = straightRoad();
    scenario.problems[0].goals = {goal};
    return *judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], steps)})).find("goal_reached");
}

Check startCheck(const std::function<void(VehicleState&)>& change, Dynamics dynamics = bmw)
{
    const Scenario scenario = straightRoad();
    Trajectory trajectory = driven(scenario.problems[0], 0, {}, dynamics);
    change(trajectory.states.front());
    return *judge(scenario, solutionOf(scenario, {trajectory})).find("starts_at_correct_state");
}

} // namespace

class GoalAndStartTest : public QObject {
    Q_OBJECT

private slots:
    void aCleanRunPassesAllSevenInOrder()
    {
        const Scenario scenario = straightRoad();
        std::string lines;
        for (const Check& check : judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 50)})).checks)
            lines += check.summary() + check.note + "\n";
        COMPARE_TEXT(lines, "[PASS] solved_all_problems\n[PASS] goal_reached\n[PASS] starts_at_correct_state\n[PASS] "
                            "obstacle_collision\n"
                            "[PASS] boundary_collision\n[PASS] ego_collision\n[PASS] solution_feasible\n");
    }

    void endsAndEdgesCountAndTheRunMayGoOn()
    {
        QCOMPARE(goalCheck({{20, 30}, {Rectangle{10, 2, {35, 1}}}, {}, Interval{0, 1}, Interval{5, 10}}).status,
                 Status::Pass);
    }

    void saysByHowMuchTheGoalWasMissed()
    {
        const Region area{Rectangle{10, 3, {67.65, 0}}};
        const Check late = goalCheck({{40, 50}, area});
        COMPARE_TEXT(late.message, "12.65 m short when the window closed at step 50; arrived at step 63");
        QVERIFY(!late.steps());
        COMPARE_TEXT(goalCheck({{80, 90}, area}).message,
                     "7.35 m past the goal when the window opened at step 80; was there too early, until step 72");
        COMPARE_TEXT(goalCheck({{40, 90}, area}, 60).message,
                     "2.65 m short when the run ended at step 60, with the window open until step 90");
        COMPARE_TEXT(goalCheck({{70, 90}, area}, 65).message,
                     "met every other condition when the run ended at step 65, before the window opens at step 70");
        COMPARE_TEXT(goalCheck({{0, 90}, {Circle{1, {30, 4}}}}).message,
                     "3.00 m to the right of the goal at step 30, the nearest in the window of steps 0..90");
        COMPARE_TEXT(goalCheck({{5, 5}, {}, {}, Interval{0.2, 0.4}, Interval{0, 8}}).message,
                     "2 m/s too fast (10.00, goal 0..8) and heading 0.2 rad too far right (0.000, goal 0.2..0.4) when "
                     "the window closed at step 5");
    }

    void explainsTheNearestOfSeveralGoalsAlsoInReverse()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].initial.speed = -1;
        scenario.problems[0].goals = {{{0, 10}, {Circle{1, {200, 0}}}}, {{21, 30}, {Circle{1, {-6, 0}}}}};
        COMPARE_TEXT(
            judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 20)})).find("goal_reached")->message,
            "goal 2 of 2: 3.00 m short when the run ended at step 20, before the window opens at step 21");
    }

    void aProblemWithNoGoalFails()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].goals.clear();
        COMPARE_TEXT(
            judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 5)})).find("goal_reached")->summary(),
            "[FAIL] goal_reached planning problem 100 has no goal state, so no run can reach one");
    }

    void anUnknownProblemFailsInPlainWords()
    {
        const Scenario scenario = straightRoad();
        Trajectory trajectory = driven(scenario.problems[0], 5);
        trajectory.problemId = 7;
        const Verdict verdict = judge(scenario, solutionOf(scenario, {trajectory}));
        COMPARE_TEXT(verdict.checks[0].message,
                     "the scenario has no planning problem 7; planning problem 100 has no trajectory");
        COMPARE_TEXT(verdict.checks[1].summary(), "[FAIL] goal_reached the scenario has no planning problem 7");
        COMPARE_TEXT(verdict.badge(), "FAIL 4/7");

        const Verdict ofInputs = judge(scenario, solutionOf(scenario, {{7, bmw, "SM1", {}, {VehicleInput{}}}}));
        QCOMPARE(ofInputs.find("obstacle_collision")->status, Status::Skip);
    }

    void theStartHasTolerances()
    {
        QCOMPARE(startCheck([](VehicleState& state) { state = {0, {0.1, -0.1}, 0.1, 12, 0.5}; }).status, Status::Pass);
        COMPARE_TEXT(startCheck([](VehicleState& state) { state.position.y = 0.11; }).message,
                     "y starts at 0.110, expected 0.000 ± 0.1");
        COMPARE_TEXT(startCheck([](VehicleState& state) { state.speed = 7.9; }).message,
                     "velocity starts at 7.900, expected 10.000 ± 2");
        COMPARE_TEXT(startCheck([](VehicleState& state) { state.step = 1; }).message,
                     "starts at step 1, expected step 0");
        COMPARE_TEXT(startCheck([](VehicleState& state) { state.slipAngle = 0.2; },
                                {VehicleModel::SingleTrack, VehicleType::Bmw320i})
                         .message,
                     "slipAngle starts at 0.200, expected 0.000 ± 0.1");
    }

    void theStartToleranceGrowsWithTheCoordinate()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].initial.pose.position.x = 100'000;
        Trajectory trajectory = driven(scenario.problems[0], 0);
        trajectory.states[0].position.x += 1;
        QCOMPARE(judge(scenario, solutionOf(scenario, {trajectory})).find("starts_at_correct_state")->status,
                 Status::Pass);
    }
};

QTEST_APPLESS_MAIN(GoalAndStartTest)
#include "GoalAndStartTest.moc"

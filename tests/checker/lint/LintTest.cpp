#include "checker/lint/Lint.h"

#include "model/io/ScenarioReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// A line for each issue.
std::string report(const Scenario& scenario)
{
    std::string lines;
    for (const LintIssue& issue : lint(scenario))
        lines += std::string(lines.empty() ? "" : "\n") + (issue.severity == Severity::Error ? "error " : "warning ") +
                 std::string(issue.rule) + ": " + issue.text;
    return lines;
}

Scenario roadWithGoals(std::vector<GoalState> goals)
{
    Scenario scenario = straightRoad();
    scenario.problems[0].goals = std::move(goals);
    return scenario;
}

GoalState goalAt(Point centre, TimeStep lastStep = 100)
{
    return {{0, lastStep}, {Circle{1, centre}}};
}

Scenario roadAnd(const Lanelet& lanelet)
{
    Scenario scenario = straightRoad();
    scenario.lanelets.push_back(lanelet);
    return scenario;
}

} // namespace

class LintTest : public QObject {
    Q_OBJECT

private slots:
    void theDemosAreClean()
    {
        for (const char* name : {"car-following.xml", "cut-in.xml", "junction.xml"})
            COMPARE_TEXT(report(readScenario(readFile(std::filesystem::path(DEMO_FOLDER) / name))), "");
    }

    void startInContact()
    {
        Scenario scenario = straightRoad();
        scenario.obstacles = {movingCar(7, {{4, 0}}, 10)};
        COMPARE_TEXT(report(scenario), "error starts_in_contact: planning problem 100: a BMW 320i starts in contact "
                                       "with car 7 at step 0, at (2.13, 0.00)");
        QCOMPARE(lint(scenario)[0].element, problemId);
        scenario.problems[0].initial.step = 1;
        COMPARE_TEXT(report(scenario), "");
    }

    void egosStartInContact()
    {
        Scenario scenario = straightRoad();
        scenario.problems.push_back({101, {.pose = {{4, 0}}}, scenario.problems[0].goals});
        COMPARE_TEXT(report(scenario), "error starts_in_contact: planning problem 100: a BMW 320i starts in contact "
                                       "with the ego of problem 101 at step 0");
        scenario.problems[1].initial.step = 5;
        COMPARE_TEXT(report(scenario), "");
    }

    void startOffTheRoad()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].initial.pose.position.y = 1.445;
        VERIFY_CONTAINS(report(scenario),
                        "error starts_off_road: planning problem 100: a BMW 320i starts 0.50 m off the road at (");
        scenario.lanelets.clear();
        COMPARE_TEXT(report(scenario), "error starts_off_road: planning problem 100: a BMW 320i starts off the road, "
                                       "since there are no lanelets");
    }

    void noProblemOrNoGoal()
    {
        COMPARE_TEXT(report({}),
                     "error no_planning_problem: the scenario has no planning problem, so there is nothing to solve");
        COMPARE_TEXT(report(roadWithGoals({})), "error no_goal: planning problem 100 has no goal state");
    }

    void goalOffTheRoad()
    {
        COMPARE_TEXT(report(roadWithGoals({goalAt({50, 10})})),
                     "error goal_off_road: planning problem 100: the goal is wholly off the road: its centre "
                     "(50.00, 10.00) is 8.25 m from it");
    }

    void aGoalNeedsOnlyToTouchTheRoad()
    {
        for (const Shape& shape : Region{Rectangle{2, 100, {50, 40}}, Circle{1000, {0, 50}},
                                         Polygon{{{50, -9}, {52, -9}, {52, 40}, {50, 40}}}})
            COMPARE_TEXT(report(roadWithGoals({{{0, 100}, {shape}}})), "");
    }

    void goalClosesBeforeTheStart()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].initial.step = 101;
        COMPARE_TEXT(report(scenario), "error goal_closed: planning problem 100: the goal closes at step 100, before "
                                       "the start at step 101");
        scenario.problems[0].initial.step = 100;
        COMPARE_TEXT(report(scenario), "");
    }

    /// From 10 m/s, v² grows by 2 · 11.5 · 7.319 a second, which makes 32.18 m in 2 s. A point mass that starts 2 m/s
    /// too fast makes 47 m, and the position tolerances add 0.75 m.
    void goalTooFar()
    {
        COMPARE_TEXT(report(roadWithGoals({goalAt({33, 0}, 20)})), "");
        COMPARE_TEXT(report(roadWithGoals({goalAt({48.7, 0}, 20)})),
                     "warning goal_too_far: planning problem 100: the goal is 47.70 m away in a straight line, but at "
                     "full throttle a BMW 320i covers 32.18 m by step 20 (2 s)");
        VERIFY_CONTAINS(report(roadWithGoals({goalAt({48.8, 0}, 20)})), "error goal_too_far");
    }

    void theReachIsThatOfTheVehicleModel()
    {
        Scenario scenario = straightRoad(1, 2000);
        scenario.problems[0].initial.speed = 0;
        const double reach = driven(scenario.problems[0], 200, {.acceleration = 11.5}).states.back().position.x;
        scenario.problems[0].goals = {goalAt({reach + 1, 0}, 200)};
        COMPARE_TEXT(report(scenario), "");
        scenario.problems[0].goals = {goalAt({reach + 1.3, 0}, 200)};
        VERIFY_CONTAINS(report(scenario), "warning goal_too_far");
    }

    void goalTooFarAlongTheLanes()
    {
        Scenario scenario = roadWithGoals({goalAt({0, 20}, 20)});
        scenario.lanelets = {laneAlong(1, {{-20, 0}, {50, 0}, {60, 10}, {50, 20}, {-20, 20}})};
        VERIFY_CONTAINS(report(scenario), "warning goal_too_far: planning problem 100: the goal is 127.");
        VERIFY_CONTAINS(report(scenario), "m away along the lanes");
    }

    void aGoalInTheNextLaneIsNoFurtherThanItsEdge()
    {
        Scenario scenario = straightRoad(2);
        scenario.problems[0].goals = {{{0, 10}, {Rectangle{200, 3, {105, laneWidth}}}}};
        COMPARE_TEXT(report(scenario), "");
    }

    void goalSpeedOutOfReach()
    {
        COMPARE_TEXT(report(roadWithGoals({{.steps = {0, 10}, .speed = Interval{23.4, 30}}})), "");
        COMPARE_TEXT(report(roadWithGoals({{.steps = {0, 10}, .speed = Interval{24, 30}}})),
                     "error goal_speed_unreachable: planning problem 100: the goal needs the speed to change by 14.0 "
                     "m/s by step 10 (1 s), which takes more than 11.5 m/s²");
    }

    void oneGoodGoalTurnsErrorsIntoWarnings()
    {
        VERIFY_CONTAINS(report(roadWithGoals({goalAt({50, 0}), goalAt({50, 10})})),
                        "warning goal_off_road: planning problem 100: goal 2 of 2 is");
        VERIFY_CONTAINS(report(roadWithGoals({goalAt({300, 0}, 10), goalAt({50, 10})})), "error goal_off_road");
    }

    void noRoute()
    {
        Scenario scenario = straightRoad(2);
        scenario.problems[0].goals = {goalAt({50, laneWidth})};
        COMPARE_TEXT(report(scenario), "");
        scenario.lanelets[0].left.neighbour = scenario.lanelets[1].right.neighbour = std::nullopt;
        COMPARE_TEXT(report(scenario), "warning no_route: planning problem 100: no successors and lane changes lead "
                                       "from lanelet 1 to the goal, 49.12 m away");
        scenario.problems[0].initial.pose.heading = 3.1;
        COMPARE_TEXT(report(scenario), "warning no_route: planning problem 100: no lanelet at the start (0.00, 0.00) "
                                       "runs the way that the ego faces, 3.10 rad");
    }

    void aGoalAtTheSideOfALaneHasARoute() { COMPARE_TEXT(report(roadWithGoals({goalAt({50, 2.4})})), ""); }

    void aGoalAboveTheTopSpeed()
    {
        VERIFY_CONTAINS(report(roadWithGoals({{.steps = {0, 1000}, .speed = Interval{70, 80}}})),
                        "warning goal_speed_unreachable: planning problem 100: the goal needs 70 m/s");
    }

    void aWedgeBeforeASuccessor()
    {
        Scenario scenario = roadAnd(laneAlong(2, {{400, 0}, {500, 0}}));
        scenario.lanelets[0].successors = {2};
        scenario.lanelets[1].left.points[0].x += 1;
        scenario.lanelets[1].right.points[0].x -= 1;
        VERIFY_CONTAINS(report(scenario), "warning successor_gap: lanelet 1: it ends 0.87 m from its successor 2");
    }

    void unpairedBoundsAndUnorderedSteps()
    {
        Scenario scenario = straightRoad();
        scenario.lanelets[0].left.points.push_back({401, laneWidth / 2});
        scenario.obstacles = {movingCar(7, {{50, 0}}, 10)};
        scenario.obstacles[0].wasListedOutOfOrder = true;
        VERIFY_CONTAINS(report(scenario), "warning unpaired_bounds: lanelet 1: its bounds have 3 and 2 points");
        VERIFY_CONTAINS(report(scenario), "warning unordered_steps: car 7");
    }

    void faultyBounds()
    {
        const auto reportOf = [](Polyline left, Polyline right) {
            return report(roadAnd({2, {std::move(left)}, {std::move(right)}}));
        };
        COMPARE_TEXT(reportOf({{0, 10}, {40, 10}}, {{0, 13}, {40, 13}}),
                     "warning swapped_bounds: lanelet 2: its left bound, from (0.00, 10.00), lies to the right of its "
                     "right bound");
        COMPARE_TEXT(reportOf({{0, 13}, {40, 9}}, {{0, 10}, {40, 10}}),
                     "warning crossed_bounds: lanelet 2: its bounds cross at (30.00, 10.00)");
        COMPARE_TEXT(reportOf({{0, 13}, {1, 13}}, {{1, 10}, {0, 10}}), "");
        COMPARE_TEXT(
            reportOf({{0, 19}, {40, 19}}, {{40, 10}, {0, 10}}),
            "warning opposed_bounds: lanelet 2: its bounds run in opposite directions, and start 41.00 m apart");
        COMPARE_TEXT(reportOf({{0, 13}, {40, 10}}, {{0, 10}, {40, 10}}), "");
        COMPARE_TEXT(reportOf({{0, 10}, {0.5, 10}}, {{0, 13}, {0.5, 13}}), "");
    }

    void aUTurnIsNoFault() { COMPARE_TEXT(report(roadAnd(laneAlong(2, arcFrom({{0, 20}}, 3, 15, 20)))), ""); }

    void gapBeforeASuccessor()
    {
        const auto reportOf = [](Point start) {
            Scenario scenario = roadAnd(laneAlong(2, {start, start + Point{50, 0}}));
            scenario.lanelets[0].successors = {2};
            return report(scenario);
        };
        COMPARE_TEXT(reportOf({400.25, 0}),
                     "warning successor_gap: lanelet 1: it ends 0.25 m from its successor 2, at (400.00, 0.00)");
        for (const Point start : {Point{400, 0}, {399, 0}, {400, 0.5}})
            COMPARE_TEXT(reportOf(start), "");
    }

    void oneSidedAdjacency()
    {
        Scenario scenario = roadAnd(laneAlong(2, {{400, laneWidth}, {-20, laneWidth}}));
        scenario.lanelets[0].left.neighbour = {2, false};
        COMPARE_TEXT(report(scenario), "warning one_sided_adjacency: lanelet 1: it has 2 on its left (opposite "
                                       "direction), but 2 has nothing on its left");
        scenario.lanelets[1].left.neighbour = {1, false};
        COMPARE_TEXT(report(scenario), "");
    }

    void everyKindOfDanglingId()
    {
        Scenario scenario = roadWithGoals({goalAt({50, 0})});
        Lanelet& lanelet = scenario.lanelets[0];
        lanelet.predecessors = {900};
        lanelet.successors = {901};
        lanelet.left.neighbour = {902};
        lanelet.right.neighbour = {903};
        lanelet.signs = {904};
        lanelet.lights = {905};
        lanelet.stopLine = {.signs = {906}, .lights = {907}};
        scenario.intersections = {{50, {{51, {908}, {909}, {910}, {911}, 912}}, {913}}};
        scenario.problems[0].goals[0].lanelets = {914};

        const std::string lines = report(scenario);
        QCOMPARE(lint(scenario).size(), 15U);
        for (Id id = 900; id <= 914; ++id)
            VERIFY_CONTAINS(lines, std::to_string(id) + ", which does not exist");
        VERIFY_CONTAINS(lines, "warning dangling_id: lanelet 1: its successor is lanelet 901, which does not exist");
    }

    void duplicateIds()
    {
        Scenario scenario = roadAnd(laneAlong(1, {{0, 20}, {50, 20}}));
        scenario.signs = {{.id = 7}};
        scenario.obstacles = {movingCar(7, {{50, 0}}, 10), movingCar(problemId, {{90, 0}}, 10)};
        COMPARE_TEXT(report(scenario), "warning duplicate_id: lanelet 1: another lanelet has the same id\n"
                                       "warning duplicate_id: traffic sign 7: the obstacle has the same id");
        scenario.problems.push_back({problemId, {.pose = {{20, 0}}}, scenario.problems[0].goals});
        VERIFY_CONTAINS(report(scenario), "planning problem 100: another planning problem has the same id");
    }

    void skippedAndRepeatedSteps()
    {
        Scenario scenario = straightRoad();
        Obstacle& car = scenario.obstacles.emplace_back(movingCar(7, {{50, 0}}, 10, 5));
        car.states[2].step = 1;
        car.states[5].step = lastPossibleStep;
        COMPARE_TEXT(report(scenario),
                     "warning skipped_steps: car 7: it has no state at step 2 (and 1 more, up to step 999999999)\n"
                     "warning repeated_steps: car 7: it has several states at step 1");
        car.states.resize(1);
        car.occupancies = {{{1, 5}, {Circle{1, {50, 0}}}}, {{5, lastPossibleStep}, {Circle{2, {50, 0}}}}};
        COMPARE_TEXT(report(scenario), "");
    }

    void theWidestStepRangeIsClean()
    {
        Scenario scenario = roadWithGoals({goalAt({300, 0}, lastPossibleStep)});
        scenario.problems[0].initial.step = -lastPossibleStep;
        COMPARE_TEXT(report(scenario), "");
    }

    void errorsComeBeforeWarningsWhichIncludeTheReaders()
    {
        Scenario scenario = roadWithGoals({goalAt({50, 0}), goalAt({50, 10})});
        scenario.problems.push_back({101, {.pose = {{20, 0}}}});
        scenario.warnings = {{"a.xml", 4, "<x> is not a finite number", "it is ignored"}};
        const std::vector<LintIssue> issues = lint(scenario);
        QCOMPARE(issues.size(), 3U);
        COMPARE_TEXT(issues[0].rule, "no_goal");
        COMPARE_TEXT(issues[2].text, "a.xml:4: <x> is not a finite number; it is ignored");
    }
};

QTEST_APPLESS_MAIN(LintTest)
#include "LintTest.moc"

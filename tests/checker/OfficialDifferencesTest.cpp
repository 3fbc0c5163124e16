// One test for each row of "Where the official checker differs" in docs/checks.md.
#include "checker/Checker.h"
#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

class OfficialDifferencesTest : public QObject {
    Q_OBJECT

    Scenario m_scenario;
    Solution m_solution;

    PlanningProblem& problem() { return m_scenario.problems[0]; }
    std::vector<VehicleState>& states() { return m_solution.trajectories[0].states; }
    void drive(Dynamics dynamics) { m_solution.trajectories = {driven(problem(), 50, {}, dynamics)}; }
    Check check(std::string_view name) const { return *judge(m_scenario, m_solution).find(name); }

    /// The note of a check that passes, or its failure.
    std::string noteOn(std::string_view name) const
    {
        return check(name).status == Status::Pass ? check(name).note : check(name).summary();
    }

private slots:
    void init()
    {
        m_scenario = straightRoad(2);
        m_solution = solutionOf(m_scenario, {driven(problem(), 50)});
    }

    void nanIsRefused()
    {
        states()[1].heading = std::nan("");
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readSolution({"s.xml", writeSolution(m_solution)}); }),
                        "s.xml:17: <orientation> is 'nan'");
    }

    void skippedAndRepeatedStepsAreInfeasible()
    {
        for (VehicleState& state : std::span(states()).subspan(10))
            state.step += 2;
        states()[50].step = states()[49].step;
        const Check feasibility = check("solution_feasible");
        QCOMPARE(feasibility.spans, (std::vector<StepRange>{{12, 12}, {51, 51}}));
        COMPARE_TEXT(feasibility.evidence.at(0).text, "step 12 follows step 9, skipping steps 10..11");
        COMPARE_TEXT(feasibility.evidence.at(1).text, "step 51 is written twice");
    }

    void farOutsideTheMapIsOffTheRoad()
    {
        problem().initial.pose.position.y = 100;
        drive(bmw);
        COMPARE_TEXT(check("boundary_collision").summary(), "[FAIL] boundary_collision t=0..50");
    }

    void anOccupancyHoldsForItsWholeInterval()
    {
        Obstacle car = movingCar(2, {{30, 0}}, 0, 0);
        car.occupancies = {{{1, 40}, {Rectangle{4, 2, {30, 0}}}}};
        m_scenario.obstacles = {car};
        COMPARE_TEXT(check("obstacle_collision").summary(), "[FAIL] obstacle_collision t=26..34 obstacle=2");
    }

    void obstacleStatesKeepTheirOwnSteps()
    {
        Obstacle car = movingCar(2, {{30, 0}}, 0, 30);
        for (ObstacleState& state : std::span(car.states).subspan(1))
            state.step += 40;
        m_scenario.obstacles = {car};
        VERIFY_CONTAINS(noteOn("obstacle_collision"), "by their order in the file");
    }

    void aPointMassHasItsTrueHeading()
    {
        transform(m_scenario, {{}, 2.5});
        problem().goals[0].heading = {2.4, 2.6};
        drive({VehicleModel::PointMass, VehicleType::Bmw320i});
        VERIFY_CONTAINS(noteOn("goal_reached"), "atan2(vy, speed)");
    }

    void startHeadingsAFullTurnApartMatch()
    {
        problem().initial.pose.heading = 2 * std::numbers::pi;
        VERIFY_CONTAINS(noteOn("starts_at_correct_state"), "a multiple of 2π apart");
    }

    void theInitialYawRateIsRead()
    {
        problem().initial.yawRate = 0.2;
        drive({VehicleModel::SingleTrack, VehicleType::Bmw320i});
        COMPARE_TEXT(noteOn("starts_at_correct_state"), "");
        problem().initial.acceleration.reset();
        VERIFY_CONTAINS(noteOn("starts_at_correct_state"), "reads the initial yaw rate and slip angle as 0");
    }

    void aWideGoalHeadingIsJudged()
    {
        problem().goals[0].heading = {-2, 2};
        VERIFY_CONTAINS(noteOn("goal_reached"), "wider than π");
        problem().goals[0].heading = {1, 5};
        QCOMPARE(check("goal_reached").status, Status::Fail);
    }

    void oneSidedAndDanglingAdjacencyIsJudged()
    {
        problem().initial.pose.position.y = laneWidth / 2;
        drive(bmw);
        m_scenario.lanelets[1].right.points[0].y += 0.3;
        m_scenario.lanelets[1].right.neighbour.reset();
        VERIFY_CONTAINS(noteOn("boundary_collision"), "lanelet 1 names the neighbour 2, which does not name it back");
        m_scenario.lanelets[1].right.neighbour = {1};
        m_scenario.lanelets[1].left.neighbour = {9};
        VERIFY_CONTAINS(noteOn("boundary_collision"), "lanelet 2 names the neighbour 9, which does not exist");
    }

    void aMapThatCannotBeTriangulatedIsJudged()
    {
        Lanelet crossed = laneAlong(3, {{0, 0}, {0, 0.0001}, {20, 0}, {40, 0}});
        std::swap(crossed.left.points.back(), crossed.right.points.back());
        Lanelet flat = laneAlong(4, {{0, 0}, {40, 0}});
        flat.left = flat.right;
        m_scenario.lanelets.insert(m_scenario.lanelets.end(), {crossed, flat});
        QCOMPARE(check("boundary_collision").status, Status::Pass);
    }

    void aSingleStateIsJudged()
    {
        states().resize(1);
        VERIFY_CONTAINS(noteOn("solution_feasible"), "a trajectory of one state");
    }

    void theTrailerModelIsJudged()
    {
        drive({VehicleModel::KinematicTrailer, VehicleType::Truck});
        COMPARE_TEXT(noteOn("solution_feasible"), "the official checker cannot read KST solutions");
    }

    void anyDateIsRead()
    {
        for (const char* date : {"2023-01-31", "2023-01-31T19:28:58"}) {
            m_solution.date = date;
            COMPARE_TEXT(noteOn("goal_reached"), "");
        }
        for (const char* date : {"2023-01-31-19-28-58", "2023-01-31T19:28:58Z", "today"}) {
            m_solution.date = date;
            VERIFY_CONTAINS(noteOn("goal_reached"), "cannot read the date");
        }
    }

    void oneIllegalInputFailsOnlyFeasibility()
    {
        m_solution.trajectories = {{problemId, bmw, "SM1", {}, {{0, 0, 0}, {1, 0, -30}, {2, 0, 0}}}};
        COMPARE_TEXT(judge(m_scenario, m_solution).badge(), "FAIL 1/7");
        COMPARE_TEXT(check("solution_feasible").summary(), "[FAIL] solution_feasible t=1..1");
        COMPARE_NEAR(egosOf(m_scenario, m_solution)[0].states.at(3).speed, 10 - 1.15, 1e-9);
        VERIFY_CONTAINS(noteOn("goal_reached"), "one illegal input stops its simulation");
    }

    // Above the power limit the objective is flat, and the official search can stop there, 2.2 cm away.
    void aFeasibleInputIsFound()
    {
        states() = {{0, {0, 0}, 0, 9.4}, {1, {0.9611, 0}, 0, 10.2}};
        VERIFY_CONTAINS(noteOn("solution_feasible"), "the official checker's search may miss");
    }

    void anUncertainObstacleOfSeveralShapesIsJudged()
    {
        Obstacle car = movingCar(2, {{30, laneWidth}}, 0);
        car.body.push_back({Circle{0.5}});
        car.states[3].headingSpread = 0.1;
        m_scenario.obstacles = {car};
        VERIFY_CONTAINS(noteOn("obstacle_collision"), "an uncertain obstacle of several shapes");
    }

    void theSingleTrackModelIsUnstableInReverse()
    {
        const Dynamics singleTrack(VehicleModel::SingleTrack, VehicleType::Bmw320i);
        problem().initial.speed = -1;
        drive(singleTrack);
        VERIFY_CONTAINS(noteOn("solution_feasible"), "unstable in reverse");

        problem().goals[0].steps = {2, 2};
        m_solution.trajectories = {{problemId, singleTrack, "SM1", {}, {{0, 0.01, 0}, {1, 0.01, 0}}}};
        VERIFY_CONTAINS(check("solution_feasible").message,
                        "step 0 cannot be simulated, as the ST model diverges; it is unstable in reverse");
        for (const char* name : {"goal_reached", "obstacle_collision", "boundary_collision"})
            COMPARE_TEXT(noteOn(name), std::string("[SKIP] ") + name + " the inputs cannot be simulated beyond step 0");
    }

    // Not a difference: the official checker passes what its own conversion to the multi-body model leads to.
    void aSuspensionThatCannotBeIntegratedLeavesTheVehicleWhereItIs()
    {
        const Dynamics multiBody(VehicleModel::MultiBody, VehicleType::Bmw320i);
        VehicleState state = multiBody.start(problem().initial);
        state.suspension[Suspension::FrontAxle + int{Suspension::AxleDrop}] = 4.6e8;
        m_solution.trajectories = {{problemId, multiBody, "SM1", {state, state}}};
        states()[1].step = 1;
        QCOMPARE(check("solution_feasible").status, Status::Pass);
        states()[1].position.x = 1;
        QCOMPARE(check("solution_feasible").status, Status::Fail);
    }
};

QTEST_APPLESS_MAIN(OfficialDifferencesTest)
#include "OfficialDifferencesTest.moc"

#include "planner/lattice/Fallback.h"
#include "planner/lattice/LateralOptimiser.h"
#include "tests/planner/Rig.h"
#include "tests/support/Assertions.h"

using namespace egoscope;
using namespace egoscope::lattice;
using namespace egoscope::test;

namespace {

/// The furthest that any state of any plan is from the start.
double reachOfPlans(const Drive& drive)
{
    double reach = 0;
    for (const TracePlan& plan : drive.track().plans)
        for (const TraceState& state : plan.states)
            reach = std::max(reach, distance(state.pose.position, drive.states().front().position));
    return reach;
}

/// Nothing avoids the wall, so the planner falls back on braking.
Scenario hopelessWall()
{
    Scenario scenario = roadFor(20, 50);
    scenario.obstacles = {fixedObstacle(7, Rectangle{1, 6, {14, 0}})};
    return scenario;
}

std::vector<Manoeuvre> candidatesOfKind(Rig& rig, const Motion& guide, std::string_view kind)
{
    const Bundle bundle = longitudinalCandidates(rig.approach, {{0, guide.lastStep}, *rig.approach.start, guide});
    std::vector<Manoeuvre> found;
    for (std::size_t i = 0; i < bundle.kinds.size(); ++i)
        if (bundle.kinds[i] == kind)
            found.push_back(bundle.manoeuvres[i]);
    return found;
}

} // namespace

/// Eighteen faults of Apollo's lattice planner and of its Python port.
class DefectsTest : public QObject {
    Q_OBJECT

private slots:
    void defect1JerkPeaksAfterTheLastSample()
    {
        const Manoeuvre curve = thenHold(0, quartic({0, 30.93, 2.39}, {0, 30.57, -3.38}, 1.8694), 1.8694);
        QVERIFY(!longitudinalFault(curve.pieces, {0, 1.8}, {}));
        QCOMPARE(longitudinalFault(curve.pieces, {0, 8}, {}), Fault::Jerk);
    }

    void defect2LateralAccelerationPeaksInTheLastPartialStep()
    {
        const Manoeuvre along = thenHold(0, quartic({0, 18}, {0, 18.1}, 0.5536), 0.5536);
        const Curve across{{0, cubic({}, 1.27e-3)}};
        const auto lateralAt = [&](double time) {
            const FrenetState state = stateOn(along.pieces, across, time);
            return state.across.second * std::pow(state.along.first, 2) + state.across.first * state.along.second;
        };
        QVERIFY(lateralAt(0.5) < 4 && lateralAt(0.5536) > 4);
        QVERIFY(keepsLateralLimit(along.pieces, across, {0, 0.5}, 4));
        QVERIFY(!keepsLateralLimit(along.pieces, across, {0, 0.5536}, 4));
    }

    void defect3TheExtensionIsCheckedToo()
    {
        const Manoeuvre curve = thenHold(0, quartic({0, 30}, {0, 36, 4}, 3), 3);
        COMPARE_NEAR(pointOn(curve.pieces, 8).first, 56, 1e-9);
        QVERIFY(!longitudinalFault(curve.pieces, {0, 3}, {}));
        QCOMPARE(longitudinalFault(curve.pieces, {0, 8}, {}), Fault::Speed);
    }

    void defect4AtRestAcrossTheLaneThePlanIsFinite()
    {
        Scenario scenario = roadFor(0, 50, 3);
        scenario.problems[0].initial.pose = {{0, laneWidth}, 1};
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(reachOfPlans(drive) < 60);
    }

    void defect5FacingBackwardItTakesTheLaneThatRunsItsWay()
    {
        Scenario scenario = roadFor(1, 80);
        addOncomingLane(scenario);
        scenario.problems[0].initial.pose = {{200, 0}, std::numbers::pi};
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        COMPARE_NEAR(drive.states().back().position.y, laneWidth, 0.3);
        QVERIFY(drive.states().back().position.x < 180);
    }

    void defect5WithNoSuchLaneItSaysSo()
    {
        Scenario scenario = roadFor(1, 80);
        scenario.problems[0].initial.pose = {{100, 0}, std::numbers::pi};
        scenario.problems[0].goals[0].region = {Circle{2, {150, 0}}};
        COMPARE_TEXT(Drive(scenario).track().failure, "it found no route to the goal");
    }

    void defect6BrakingRampsOut()
    {
        const Curve curve = braking(0, {0, 6}, 4, 4);
        for (int step = 1; step <= 40; ++step)
            QVERIFY(std::abs(pointOn(curve, step * 0.1).second - pointOn(curve, (step - 1) * 0.1).second) <=
                    0.4 + 1e-9);

        Scenario scenario = roadFor(2, 60);
        scenario.obstacles = {parkedCar(7, {8, 0})};
        const Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(std::ranges::max(drive.harshness.jerks) <= 4.1);
    }

    void defect7AFallbackIsValidatedLikeAnyPlan()
    {
        Rig rig(hopelessWall());
        const Motion motion = *fallback(rig.approach, 0, *rig.approach.start, {});
        QVERIFY(!validate(rig.approach, {motion.along, motion.across, {0, motion.lastStep}, motion.limits}).rejection);
        QCOMPARE(validate(rig.approach, {motion.along, motion.across, {0, motion.lastStep + 1}, motion.limits})
                     .rejection->fault,
                 Fault::Obstacle);

        const Drive drive(hopelessWall());
        QVERIFY(drive.hasFallenBack());
        QVERIFY(reachOfPlans(drive) < 14);
        VERIFY_CONTAINS(drive.track().failure, "7 is in the way");
        QVERIFY2(drive.failures.starts_with("[FAIL] goal_reached") &&
                     drive.failures.find("[FAIL]", 1) == std::string::npos,
                 drive.failures.c_str());
    }

    void defect8EveryPlanStartsAtThePresentState()
    {
        const Drive drive(hopelessWall());
        QVERIFY(drive.track().plans.size() > 3);
        for (std::size_t i = 0; i < drive.track().plans.size(); ++i) {
            QCOMPARE(drive.track().plans[i].states.front().pose.position, drive.states()[i].position);
            QCOMPARE(drive.track().plans[i].states.front().speed, drive.states()[i].speed);
        }
    }

    void defect9LimitsHoldAcrossCycles()
    {
        Scenario scenario = roadFor(14, 150);
        scenario.obstacles = {movingCar(7, {{45, 0}}, 3, 150)};
        for (const Prediction prediction : {Prediction::Truth, Prediction::ConstantVelocity}) {
            const Drive drive(scenario, {.prediction = prediction});
            COMPARE_TEXT(drive.failures, "");
            QVERIFY(drive.states().back().speed < 4);
            QVERIFY(std::ranges::max(drive.harshness.accelerations) <= 6);
            QVERIFY(std::ranges::max(drive.harshness.jerks) <= 4.1);
        }
    }

    void defect10StopsAimShortOfTheStopPoint()
    {
        Rig rig(roadFor(6, 80, 1, 30));
        const Motion guide = rig.steady(80);
        const std::vector<Manoeuvre> stops = candidatesOfKind(rig, guide, "stop");
        QVERIFY(std::ranges::any_of(stops, [&](const Manoeuvre& stop) {
            return pointOn(stop.pieces, 8).first == 0 &&
                   !validate(rig.approach, {stop.pieces, guide.across, {0, 80}, guide.limits}).rejection;
        }));
    }

    void defect11AboveTheCruiseSpeedThereAreSlowerCandidates()
    {
        Scenario scenario = roadFor(20, 80);
        scenario.lanelets[0].speedLimit = 10;
        Rig rig(scenario);
        const std::vector<Manoeuvre> cruises = candidatesOfKind(rig, rig.steady(80), "cruise");
        QVERIFY(cruises.size() > 20 && cruises.size() < 60);
        QVERIFY(std::ranges::all_of(cruises, [](const Manoeuvre& cruise) {
            return Interval{0, 40}.contains(pointOn(cruise.pieces, 8).first);
        }));
        QVERIFY(std::ranges::any_of(cruises, [](const Manoeuvre& cruise) {
            return Interval{9, 10}.contains(pointOn(cruise.pieces, 8).first);
        }));
        COMPARE_NEAR(Drive(scenario).states().back().speed, 9.7, 0.3);
    }

    void defect12AFasterCarFromBehindIsSeen()
    {
        Scenario scenario = roadFor(10, 100);
        scenario.obstacles = {movingCar(7, {{-18, 0}}, 15)};
        for (const Prediction prediction : {Prediction::Truth, Prediction::ConstantVelocity}) {
            const Drive drive(scenario, {.prediction = prediction});
            COMPARE_TEXT(drive.failures, "");
            QVERIFY(std::ranges::max(drive.states(), {}, &VehicleState::speed).speed > 14.5);
        }
    }

    void defect13ALeaderThatLeavesAndComesBackBraking()
    {
        Scenario scenario = roadFor(12, 100);
        Obstacle& leader = scenario.obstacles.emplace_back(movingCar(7, {{25, 0}}, 12));
        for (ObstacleState& state : leader.states) {
            const double time = state.step * 0.1;
            const double braked = std::clamp(time - 4, 0.0, 3.0);
            state.pose.position = {25 + 12 * std::min(time, 4.0) + 12 * braked - 2 * braked * braked,
                                   time > 1 && time < 5 ? 30.0 : 0.0};
            state.speed = 12 - 4 * braked;
        }
        Rig rig(scenario);
        COMPARE_NEAR(rig.approach.graph.at(5).blockers.at(0).station, rig.stationOf(31), 0.01);
        QVERIFY(rig.approach.graph.at(30).blockers.empty());
        COMPARE_NEAR(rig.approach.graph.at(80).blockers.at(0).station, rig.stationOf(91), 0.01);
        COMPARE_TEXT(Drive(scenario).failures, "");
    }

    void defect14AParkedCarNarrowsTheBoundsAlongAllOfIt()
    {
        Scenario scenario = roadFor(4, 80, 2);
        scenario.obstacles = {fixedObstacle(7, Rectangle{5, 2, {18, -1.5}})};
        Rig rig(scenario);
        const Motion guide = rig.steady(80);
        const LateralProblem problem = *lateralProblem(rig.approach, {{0, 80}, *rig.approach.start, guide});
        const Curve curve = *solve(problem);
        const Vehicle& car = bmw.vehicle();
        for (const double centre : {15.5 - car.length / 2, 16.0, 18.0, 20.0, 20.5 + car.length / 2})
            QVERIFY(pointOn(curve, rig.stationOf(centre - car.centreToRearAxle)).value - car.width / 2 > -0.5 + 0.3);
        QVERIFY(problem.bounds[3].low < 0);
    }

    void defect15WhereTheRoadEndsItStops()
    {
        const Drive drive(roadFor(15, 60, 1, 20));
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(drive.states().back().speed < 0.5);
    }

    void defect16CostsDoNotDependOnWhereStationsStart()
    {
        Scenario scenario = roadFor(10, 80, 2);
        scenario.problems[0].initial.pose.position.y = 0.8;
        scenario.obstacles = {parkedCar(7, {60, -1})};
        Scenario longer = scenario;
        for (Lanelet& lanelet : longer.lanelets)
            lanelet.left.points.front().x = lanelet.right.points.front().x = -120;

        const std::vector<Candidate> near = Drive(scenario, {.candidates = 20}).track().plans.front().candidates;
        const std::vector<Candidate> far = Drive(longer, {.candidates = 20}).track().plans.front().candidates;
        QCOMPARE(near.size(), 20);
        for (std::size_t i = 0; i < near.size(); ++i)
            COMPARE_NEAR(*far.at(i).cost, *near[i].cost, 1e-4 * *near[i].cost);
    }

    void defect17ItBrakesAsHardAsAWallNeeds()
    {
        for (const double wall : {40.0, 24.0}) {
            Scenario scenario = roadFor(20, 60);
            scenario.obstacles = {fixedObstacle(7, Rectangle{1, 6, {wall + 0.5, 0}})};
            COMPARE_TEXT(Drive(scenario).failures, "");
        }
    }

    void defect18ItTakesATurnOfFourAndAHalfMetres()
    {
        Scenario scenario = roadFor(4, 0);
        scenario.lanelets = {bendingLane(15, 4.5, std::numbers::pi / 2)};
        scenario.problems[0].goals = {{{0, 200}, {Circle{2, {19.5, 25}}}}};
        COMPARE_TEXT(Drive(scenario).failures, "");
    }
};

QTEST_APPLESS_MAIN(DefectsTest)
#include "DefectsTest.moc"

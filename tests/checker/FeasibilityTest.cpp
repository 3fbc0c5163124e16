#include "checker/Checker.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

Check feasibilityOf(const Trajectory& trajectory)
{
    const Scenario scenario = straightRoad();
    return *judge(scenario, solutionOf(scenario, {trajectory})).find("solution_feasible");
}

PlanningProblem startingAt(double speed)
{
    return {problemId, {.speed = speed}};
}

/// Steers into a tight bend and holds it.
Trajectory bend(Dynamics dynamics = bmw, double dt = 0.1)
{
    std::vector<VehicleInput> inputs(40);
    for (VehicleInput& input : std::span(inputs).first(10))
        input.steeringRate = 0.035 / std::max(dt, 0.1);
    return driven(startingAt(8.5), inputs, dynamics, dt);
}

/// The `cause` fact, or `none`.
std::string causeOf(const Trajectory& trajectory)
{
    const Check check = feasibilityOf(trajectory);
    if (check.status != Status::Fail)
        return "feasible";
    const Fact& first = check.evidence.at(0).facts.at(0);
    return first.name == "cause" ? std::get<std::string>(first.value) : "none";
}

} // namespace

class FeasibilityTest : public QObject {
    Q_OBJECT

private slots:
    void speedIsNotTestedButSteersTheSearch()
    {
        Trajectory trajectory = driven(startingAt(5), 1);
        trajectory.states[1].speed += 0.3;
        QCOMPARE(feasibilityOf(trajectory).status, Status::Pass);
        trajectory.states[1].speed += 0.15;
        const Check check = feasibilityOf(trajectory);
        COMPARE_TEXT(check.infeasibility->reason, "state_deviation");
        VERIFY_CONTAINS(check.message, "m/s² for its position but 4.50 for its speed");
    }

    void theNextSteeringAngleIsNotCompared()
    {
        Trajectory trajectory = driven(startingAt(10), 1);
        trajectory.states[1].steeringAngle = 0.8;
        QCOMPARE(feasibilityOf(trajectory).status, Status::Pass);
    }

    void namesTheAccelerationNeededAndItsLimit()
    {
        Trajectory trajectory = driven(startingAt(10), 5);
        trajectory.states[5].position.x -= 0.1;
        trajectory.states[5].speed = 8;
        const Check check = feasibilityOf(trajectory);
        COMPARE_TEXT(check.message, "step 5 needs an acceleration of -20.00 m/s² (limit -11.5); the nearest legal "
                                    "input ends 4.2 cm and 0.000 rad away (1 of 5 transitions is infeasible)");
        QCOMPARE(check.steps(), (StepRange{5, 5}));
        COMPARE_TEXT(check.vehicleModel, "KS");
        COMPARE_TEXT(check.infeasibility->reason, "acceleration");
        COMPARE_NEAR(check.infeasibility->maxPositionError, 0.0425, 1e-4);
    }

    void namesTheSteeringRateNeeded()
    {
        // A steering rate u turns the heading by v·u·dt² / (2·wheelbase) in one step.
        const Vehicle& vehicle = bmw.vehicle();
        Trajectory trajectory = driven(startingAt(10), 1);
        VehicleState& next = trajectory.states[1];
        next.heading = 10 * 3 * 0.01 / (2 * vehicle.wheelbase());
        next.position = vehicle.centreFromRearAxle({{1 - vehicle.centreToRearAxle, next.heading / 3}, next.heading});
        const Check check = feasibilityOf(trajectory);
        COMPARE_TEXT(check.infeasibility->reason, "steering_rate");
        const Fact& needed = check.evidence.back().facts.at(0);
        COMPARE_TEXT(needed.name, "steeringRateNeeded");
        COMPARE_NEAR(std::get<double>(needed.value), 3, 0.01);
    }

    void corneringBeyondTheFrictionCircleFails()
    {
        Trajectory trajectory = driven(startingAt(20), 0);
        trajectory.states[0].steeringAngle = std::atan(bmw.vehicle().wheelbase() * 12 / 400);
        trajectory.states.push_back(bmw.advance(trajectory.states[0], {}, 0.1));
        const Check check = feasibilityOf(trajectory);
        COMPARE_TEXT(check.infeasibility->reason, "friction_circle");
        VERIFY_CONTAINS(check.message, "needs 12.00 m/s² of grip (friction circle 11.5)");
    }

    void aPointMassIsLimitedByTheNormOfItsInput()
    {
        const Dynamics pointMass(VehicleModel::PointMass, VehicleType::FordEscort);
        QCOMPARE(feasibilityOf(driven(startingAt(10), 3, {.planar = {8, 8}}, pointMass)).status, Status::Pass);
        const Check check = feasibilityOf(driven(startingAt(10), 3, {.planar = {9, 9}}, pointMass));
        COMPARE_TEXT(check.infeasibility->reason, "friction_circle");
        QCOMPARE(check.infeasibility->infeasibleTransitions, 3);
        QVERIFY(!check.infeasibility->maxOrientationError && !check.infeasibility->steeringRateLimit);
    }

    void inputBoundsAreTestedAfterRounding()
    {
        QCOMPARE(feasibilityOf({problemId, bmw, "SM1", {}, {{0, 0.40004, 0}}}).status, Status::Pass);
        COMPARE_TEXT(feasibilityOf({problemId, bmw, "SM1", {}, {{0, 0.40006, 0}}}).infeasibility.value().reason,
                     "input_bounds");
    }

    void theTruckHasNoSingleTrackModel()
    {
        Trajectory trajectory = driven(startingAt(10), 3);
        trajectory.dynamics = {VehicleModel::SingleTrack, VehicleType::Truck};
        QCOMPARE(feasibilityOf(trajectory).status, Status::Skip);
    }

    void findsTheUsualCauses()
    {
        const Vehicle& vehicle = bmw.vehicle();
        COMPARE_TEXT(causeOf(bend()), "feasible");

        Trajectory atRearAxle = bend();
        for (VehicleState& state : atRearAxle.states)
            state.position = vehicle.rearAxle(state.pose());
        COMPARE_TEXT(causeOf(atRearAxle), "rear_axle");

        Trajectory alongPath = bend();
        for (VehicleState& state : alongPath.states)
            state.heading += std::atan(std::tan(state.steeringAngle) * vehicle.centreToRearAxle / vehicle.wheelbase());
        COMPARE_TEXT(causeOf(alongPath), "path_heading");

        COMPARE_TEXT(causeOf(bend(bmw, 0.2)), "dt");
        VERIFY_CONTAINS(feasibilityOf(bend(bmw, 0.125)).message, "the states are 0.125 s apart");
        VERIFY_CONTAINS(feasibilityOf(bend(bmw, 0.04)).message,
                        "likely cause: the states are 0.04 s apart, not the scenario's 0.1 s");

        Trajectory ofATruck = bend({VehicleModel::KinematicSingleTrack, VehicleType::Truck});
        ofATruck.dynamics = {VehicleModel::KinematicSingleTrack, VehicleType::FordEscort};
        VERIFY_CONTAINS(feasibilityOf(ofATruck).message,
                        "likely cause: the run is feasible for vehicle type 4 (truck)");
    }

    void aMomentBeyondTheGripIsNotBlamedOnTheVehicleType()
    {
        std::vector<VehicleInput> inputs(20);
        for (const int step : {3, 4})
            inputs[step].steeringRate = 0.2;
        for (const int step : {5, 6})
            inputs[step].steeringRate = -0.2;
        Trajectory swerve = driven(startingAt(28), inputs);
        COMPARE_TEXT(causeOf(swerve), "none");
        swerve.dynamics = {VehicleModel::KinematicSingleTrack, VehicleType::Truck};
        COMPARE_TEXT(causeOf(swerve), "feasible");
    }

    void namesNoCauseThatDoesNotCureTheRun()
    {
        Trajectory trajectory = bend();
        for (VehicleState& state : trajectory.states)
            state.position = bmw.vehicle().rearAxle(state.pose());
        trajectory.states[3].position.x += 0.04;
        trajectory.states[3].position.y += 0.04;
        COMPARE_TEXT(causeOf(trajectory), "none");
    }
};

QTEST_APPLESS_MAIN(FeasibilityTest)
#include "FeasibilityTest.moc"

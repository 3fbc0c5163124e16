#include "checker/Checker.h"
#include "tests/support/Assertions.h"
#include "tests/support/Random.h"
#include "tests/support/Scenes.h"

#include <set>

using namespace egoscope;
using namespace egoscope::test;

namespace {

Dynamics nthDynamics(int n)
{
    const auto model = VehicleModel(n % 5);
    const Dynamics dynamics(model,
                            model == VehicleModel::KinematicTrailer ? VehicleType::Truck : VehicleType(1 + n / 5 % 4));
    return dynamics.canSimulate() ? dynamics : Dynamics(model, VehicleType::Bmw320i);
}

/// Inputs up to `share` of every limit. It stops where the friction circle has no room left.
Trajectory randomRun(Random& random, const PlanningProblem& problem, Dynamics dynamics, int steps, double share)
{
    Trajectory trajectory = driven(problem, 0, {}, dynamics);
    for (int i = 0; i < steps && dynamics.gripLeft(trajectory.states.back()) > 0; ++i) {
        const double grip = share * dynamics.gripLeft(trajectory.states.back());
        VehicleInput input{i, random.within(share * dynamics.vehicle().maxSteeringRate), random.within(grip)};
        if (dynamics.model() == VehicleModel::SingleTrack) // In reverse its yaw rate grows without bound, at once.
            input.acceleration = std::max(input.acceleration, -trajectory.states.back().speed / 0.1);
        input.planar = dynamics.isPointMass() ? random.between(0, grip) * direction(random.within(4)) : Point{};
        trajectory.states.push_back(dynamics.advance(trajectory.states.back(), input, 0.1));
    }
    return trajectory;
}

std::string summaryOf(const Verdict& verdict)
{
    std::string text;
    for (Check check : verdict.checks) {
        check.message.clear();
        text += check.summary() + "\n";
    }
    return text;
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void aRunFromLegalInputsIsFeasible()
    {
        Random random(3);
        Scenario scenario = straightRoad();
        for (int i = 0; i < 400; ++i) {
            const Dynamics dynamics = nthDynamics(i);
            const bool isMultiBody = dynamics.model() == VehicleModel::MultiBody;
            scenario.problems[0].initial = {.pose = random.pose(1000),
                                            .speed =
                                                random.between(isMultiBody ? 3 : 0, dynamics.vehicle().speeds.high)};
            Trajectory trajectory = randomRun(random, scenario.problems[0], dynamics, isMultiBody ? 3 : 20, 1);
            // The next steering angle is the search's first guess, and the last one is free: spoil it.
            trajectory.states.back().steeringAngle = 0;
            const Check check = *judge(scenario, solutionOf(scenario, {trajectory})).find("solution_feasible");
            QVERIFY2(check.status == Status::Pass, qPrintable(shown(std::to_string(i) + ": " + check.message)));
        }
    }

    void movingAndTurningASceneChangesNothing()
    {
        Random random(4);
        std::set<std::string> outcomes;
        for (int i = 0; i < 200; ++i) {
            Scenario scenario = straightRoad(2, 60);
            scenario.lanelets.push_back(laneAlong(3, arcFrom({{20, 0}}, -30, 40, 15)));
            scenario.obstacles = {
                movingCar(4, {{random.between(10, 40), random.within(4)}, random.within(0.3)}, random.between(0, 9)),
                fixedObstacle(5, Polygon{{{30, random.between(0, 5)}, {34, 9}, {27, 9}}})};
            scenario.problems[0].goals = {
                {{10, 40}, {Rectangle{10, 3, {random.between(15, 50), random.within(2)}}}, {}, Interval{-0.1, 0.1}}};
            Solution solution = solutionOf(
                scenario, {randomRun(random, scenario.problems[0], nthDynamics(i % 5 == 3 ? 1 : i), 40, 0.15)});
            if (i % 3 == 0) // Clear of the per-axis tolerances, at any heading.
                solution.trajectories[0].states[i % 2 == 0 ? 0 : 7].position.y += 0.5;

            const std::string before = summaryOf(judge(scenario, solution));
            const Pose move = random.pose(5000);
            transform(scenario, move);
            transform(solution, move);
            COMPARE_TEXT(summaryOf(judge(scenario, solution)), before);
            outcomes.insert(before);
        }
        QVERIFY(outcomes.size() > 100);
    }
};

QTEST_APPLESS_MAIN(PropertiesTest)
#include "PropertiesTest.moc"

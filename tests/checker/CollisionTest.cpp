#include "checker/Checker.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// The ego passes x = n at step n; its front is 2.254 m ahead. The whole scene is turned by `heading`.
Check collisionWith(std::vector<Obstacle> obstacles, double heading = 0)
{
    Scenario scenario = straightRoad();
    scenario.obstacles = std::move(obstacles);
    transform(scenario, {{}, heading});
    return *judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 100)})).find("obstacle_collision");
}

} // namespace

class CollisionTest : public QObject {
    Q_OBJECT

private slots:
    void explainsEachSideAtAnyHeading()
    {
        for (const double heading : {0.0, 1.0, -2.5}) {
            // Braking takes 100 / 23 = 4.35 m, and the bumper must stop before x = 48.
            COMPARE_TEXT(collisionWith({fixedObstacle(2, Rectangle{4, 2, {50, 0}})}, heading).message,
                         "the ego's front touches obstacle 2 at steps 46..54, closing at 10.0 m/s; full braking by "
                         "step 41 would have avoided it");
            COMPARE_TEXT(
                collisionWith({movingCar(3, {{-30, 0}}, 35)}, heading).message,
                "struck from behind by car 3 at steps 11..13, closing at 25.0 m/s; braking would not have avoided it");
            VERIFY_CONTAINS(collisionWith({movingCar(4, {{30, -32.5}, std::numbers::pi / 2}, 10)}, heading).message,
                            "the ego's right side touches car 4 at steps 30..33, closing at 10.0 m/s");
            VERIFY_CONTAINS(collisionWith({movingCar(5, {{0, 4}, -0.1}, 10)}, heading).message,
                            "the ego's left side touches car 5");
        }
    }

    void theClosingSpeedIsAlongTheContactsNormal()
    {
        for (const double angle : {0.5, 0.8}) {
            const Check check = collisionWith({fixedObstacle(2, Rectangle{40, 0.2, {50, 0}, angle})});
            COMPARE_TEXT(check.evidence.at(0).facts.at(2).name, "closingSpeed");
            COMPARE_NEAR(std::get<double>(check.evidence[0].facts[2].value), 10 * std::sin(angle), 1e-6);
        }
        Obstacle drifting = movingCar(2, {{0, 4}}, 10);
        for (ObstacleState& state : drifting.states)
            state.pose.position.y -= 0.1 * state.step;
        VERIFY_CONTAINS(collisionWith({drifting}).message,
                        "left side touches car 2 at steps 22..58, closing at 1.0 m/s");
    }

    void brakingIsFollowedBeyondTheEndOfTheRecording()
    {
        Scenario scenario = straightRoad();
        const auto messageFor = [&](const Obstacle& obstacle, int steps) {
            scenario.obstacles = {obstacle};
            return judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], steps)}))
                .find("obstacle_collision")
                ->message;
        };
        VERIFY_CONTAINS(messageFor(movingCar(2, {{50, 0}}, 0), 46), "full braking by step 41 ");
        VERIFY_CONTAINS(messageFor(movingCar(2, {{50, 0}}, 0, 46), 100), "full braking by step 41 ");
        VERIFY_CONTAINS(messageFor(movingCar(2, {{50, 0}, std::numbers::pi}, 10), 23),
                        "braking would not have avoided it");
    }

    void onlyAnAdvancingObstacleStrikesFromBehind()
    {
        Obstacle predicted = movingCar(2, {{-30, 0}}, 0, 0);
        for (TimeStep step = 1; step < 20; ++step)
            predicted.occupancies.push_back({{step, step}, {Rectangle{4, 2, {-30 + 4.0 * step, 0}}}});
        VERIFY_CONTAINS(collisionWith({predicted}).message, "struck from behind by the predicted occupancy of car 2");

        Scenario scenario = straightRoad();
        scenario.problems[0].initial.speed = -5;
        scenario.obstacles = {movingCar(2, {{-10, 0}}, 0.02)};
        VERIFY_CONTAINS(judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 20)}))
                            .find("obstacle_collision")
                            ->message,
                        "the ego's rear touches car 2");
    }

    void namesTheObstacleHitFirstAndSpansEveryContact()
    {
        const Check check = collisionWith(
            {fixedObstacle(2, Circle{1, {80, 0}}), fixedObstacle(3, Polygon{{{20, 0}, {21, 5}, {19, 5}}})});
        COMPARE_TEXT(check.summary(), "[FAIL] obstacle_collision t=18..83 obstacle=3");
        QCOMPARE(check.spans, (std::vector<StepRange>{{18, 22}, {77, 83}}));
    }

    void theFirstStepCounts()
    {
        const Check check = collisionWith({movingCar(2, {{4, 0}}, 50, 0)});
        COMPARE_TEXT(check.summary(), "[FAIL] obstacle_collision t=0..0 obstacle=2");
        VERIFY_CONTAINS(check.message, "the run starts in contact");
    }

    void absentAndGhostlyObstaclesAreNotHit()
    {
        Obstacle building = fixedObstacle(3, Circle{5, {20, 0}});
        building.role = ObstacleRole::Environment;
        const Obstacle phantom{
            .id = 4, .role = ObstacleRole::Phantom, .occupancies = {{{0, 100}, {Circle{5, {20, 0}}}}}};
        QCOMPARE(collisionWith({movingCar(2, {{50, 0}}, 0, 45), building, phantom}).status, Status::Pass);
    }

    void anUncertainStateCoversAllThatItAllows()
    {
        Obstacle car = movingCar(2, {{50, 2}}, 0);
        QCOMPARE(collisionWith({car}).status, Status::Pass);
        car.states[50].positionRegion = {Circle{0.2, {50, 2}}};
        COMPARE_TEXT(collisionWith({car}).summary(), "[FAIL] obstacle_collision t=50..50 obstacle=2");
    }

    void anObstacleWithNoPositionCannotBeJudged()
    {
        Obstacle car = movingCar(2, {{50, 0}}, 0, 0);
        car.unplacedSteps = {1};
        COMPARE_TEXT(collisionWith({car}).summary(), "[SKIP] obstacle_collision car 2 has no position at step 1");
    }

    void twoEgosCollideOnlyAtOneStep()
    {
        Scenario scenario = straightRoad();
        scenario.problems.push_back({101, {.pose = {{30, 0}}, .speed = 5}, scenario.problems[0].goals});
        const auto checkFor = [&](int steps) {
            return *judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 100),
                                                          driven(scenario.problems[1], steps)}))
                        .find("ego_collision");
        };
        QCOMPARE(checkFor(50).status, Status::Pass);
        COMPARE_TEXT(checkFor(100).message, "the egos of problems 100 and 101 touch at steps 51..69");
    }
};

QTEST_APPLESS_MAIN(CollisionTest)
#include "CollisionTest.moc"

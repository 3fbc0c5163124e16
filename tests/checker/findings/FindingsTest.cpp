#include "checker/findings/Findings.h"

#include "tests/checker/measures/Runs.h"
#include "tests/support/Assertions.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

constexpr double north = std::numbers::pi / 2;
constexpr double junctionStart = 20;

std::vector<Finding> findingsIn(const Scenario& scenario, std::vector<Trajectory> trajectories)
{
    const PlacedRun run(scenario, std::move(trajectories));
    return findingsOf(run.scenario, run.egos);
}

/// A line for each finding: its kind and its text.
std::string report(const Scenario& scenario, const Trajectory& trajectory)
{
    std::string lines;
    for (const Finding& finding : findingsIn(scenario, {trajectory}))
        lines += (lines.empty() ? "" : "\n") + std::string(finding.kind) + ": " + finding.evidence.text;
    return lines;
}

TrafficLight steadyLight(Id id, LightColour colour, std::string direction = "all")
{
    return {.id = id, .cycle = {{colour, 100}}, .direction = std::move(direction)};
}

/// Lane 1 ends at the lights. From there lane 2 goes straight on, 3 turns left and 4 right.
Scenario junction(std::vector<TrafficLight> lights)
{
    Scenario scenario = straightRoad(1, junctionStart);
    scenario.lanelets.push_back(laneAlong(2, {{junctionStart, 0}, {100, 0}}));
    scenario.lanelets.push_back(laneAlong(3, arcFrom({{junctionStart, 0}}, 13, 20, 21)));
    scenario.lanelets.push_back(laneAlong(4, arcFrom({{junctionStart, 0}}, -13, 20, 21)));
    scenario.lanelets[0].successors = {2, 3, 4};
    for (const TrafficLight& light : lights)
        scenario.lanelets[0].lights.push_back(light.id);
    scenario.lights = std::move(lights);
    return scenario;
}

/// Through the junction at 10 m/s, on a radius that is positive to the left.
Trajectory turning(double radius)
{
    Polyline points;
    for (int x = 0; x < junctionStart; ++x)
        points.push_back({double(x), 0});
    std::ranges::copy(arcFrom({{junctionStart, 0}}, radius, 19, 20), std::back_inserter(points));
    return runThrough(points, 10);
}

/// Lane 1 runs east, and lane 2 west on its left.
Scenario twoWayRoad()
{
    Scenario scenario = straightRoad();
    Polyline centre;
    for (int x = 400; x >= -20; --x)
        centre.push_back({double(x), laneWidth});
    scenario.lanelets.push_back(laneAlong(2, centre));
    return scenario;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addRoadHeadings(); }

    void findsNothingInShortOrEmptyRuns()
    {
        const Scenario scenario = junction({steadyLight(9, LightColour::Red)});
        COMPARE_TEXT(report(scenario, {}), "");
        COMPARE_TEXT(report(scenario, straightRun({{19, 0}}, 10, 0)), "");
        COMPARE_TEXT(report({}, straightRun({}, 10, 50)), "");
    }

    void sweepsOverAThinObstacle()
    {
        Scenario scenario = straightRoad();
        scenario.dt = 0.5;
        scenario.obstacles = {fixedObstacle(7, Circle{0.346, {15, 0}})};
        const std::vector<Finding> findings = findingsIn(scenario, {runThrough({{0, 0}, {10, 0}, {20, 0}}, 20)});
        QCOMPARE(findings.size(), 1);
        const Evidence& contact = findings[0].evidence;
        COMPARE_TEXT(contact.text,
                     "the ego touches obstacle 7 between steps 1 and 2, at 0.62 s, though at no whole step");
        QCOMPARE(contact.obstacleId, 7);
        COMPARE_NEAR(distance(*contact.place, LocalFrame(roadPose()).toWorld({14.654, 0})), 0, 0.02);
    }

    void sweepsAFastCrossingCar()
    {
        Scenario scenario = straightRoad();
        scenario.obstacles = {movingCar(7, {{0, -10.5}, north}, 70)};
        COMPARE_TEXT(report(scenario, straightRun({}, 0, 5)),
                     "swept_contact: the ego touches car 7 between steps 1 and 2, at 0.11 s, though at no whole step");
    }

    void leavesContactsAtWholeStepsToTheCheck()
    {
        Scenario scenario = straightRoad();
        scenario.obstacles = {movingCar(7, {{20, 0}}, 0)};
        COMPARE_TEXT(report(scenario, straightRun({}, 10, 50)), "");
    }

    void sweepsNothingThatAppearsOrJumps()
    {
        Scenario scenario = straightRoad();
        scenario.obstacles = {movingCar(7, {{-6, 0}}, 20), movingCar(8, {{0, -9}, north}, 180)};
        scenario.obstacles[0].states = {{.step = 1, .pose = {{-3, 0}}}};
        COMPARE_TEXT(report(scenario, straightRun({}, 20, 3)), "");
    }

    void mergesStepsBeyondTheVehiclesLimits()
    {
        Trajectory run = straightRun({}, 50.805, 9);
        run.states[2].speed = 51;
        run.states[3].speed = 52;
        run.states[0].steeringAngle = 1.0665;
        run.states[1].steeringAngle = -1.2;
        COMPARE_TEXT(report(straightRoad(), run),
                     "steering_range: the steering angle reaches -1.200 rad at step 1, beyond the BMW 320i's limit of "
                     "-1.066 rad\n"
                     "speed_range: the speed reaches 52.00 m/s at steps 2..3, beyond the BMW 320i's limit of 50.8 m/s");
    }

    void namesTheProblemAmongSeveral()
    {
        Trajectory second = straightRun({}, 60, 2);
        second.problemId = 101;
        const std::vector<Finding> findings = findingsIn(straightRoad(), {straightRun({}, 10, 2), second});
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings[0].evidence.problemId, 101);
        VERIFY_CONTAINS(findings[0].evidence.text, "problem 101: the speed");
    }

    void spotsAnImpossibleSuspension()
    {
        const Scenario scenario = straightRoad();
        Trajectory run =
            driven(scenario.problems[0], 5, {.acceleration = -8}, {VehicleModel::MultiBody, VehicleType::Bmw320i});
        COMPARE_TEXT(report(scenario, run), "");
        for (VehicleState& state : run.states)
            state.suspension[int{Suspension::FrontAxle} + Suspension::AxleDrop] = 4.6e8;
        VERIFY_CONTAINS(report(scenario, run), "unphysical_state: zPositionFront reaches 4.6e+08 at steps 0..5");
    }

    void catchesTheFrontAtARedLight()
    {
        Scenario scenario = junction({steadyLight(9, LightColour::Red)});
        COMPARE_TEXT(report(scenario, straightRun({}, 10, 18)),
                     "red_light: the ego runs red light 9 on lanelet 1 between steps 17 and 18, at 10.0 m/s");
        COMPARE_TEXT(report(scenario, straightRun({{junctionStart - halfLength - 10 + 0.01, 0}}, 10, 10)), "");

        scenario.lanelets[0].lights.clear();
        scenario.lanelets[0].stopLine = {.line = {{15, -1.75}, {15, 1.75}}, .lights = {9}};
        VERIFY_CONTAINS(report(scenario, straightRun({}, 10, 40)), "between steps 12 and 13");
        COMPARE_TEXT(report(scenario, straightRun({{14, 0}}, 10, 40)), "");
    }

    void acceptsALightThatTurnsRedDuringOrAfterTheCrossing()
    {
        const auto redFrom = [](TimeStep step) {
            return report(junction({{9, {{LightColour::Yellow, step}, {LightColour::Red, 100}}}}),
                          straightRun({}, 10, 40));
        };
        VERIFY_CONTAINS(redFrom(17), "red_light");
        COMPARE_TEXT(redFrom(18), "");
    }

    void heedsOnlyTheLightsForItsTurn()
    {
        const Trajectory straight = straightRun({}, 10, 40);
        const Scenario redLeft = junction({steadyLight(9, LightColour::Red, "left")});
        VERIFY_CONTAINS(report(redLeft, turning(13)), "red light 9");
        COMPARE_TEXT(report(redLeft, straight), "");

        const Scenario redStraight = junction({steadyLight(9, LightColour::Red, "leftStraight")});
        VERIFY_CONTAINS(report(redStraight, straight), "red light 9");
        COMPARE_TEXT(report(redStraight, turning(-13)), "");
        COMPARE_TEXT(report(redStraight, straightRun({}, 10, 22)), ""); // It may yet turn right.

        const Scenario arrow =
            junction({steadyLight(9, LightColour::Red), steadyLight(10, LightColour::Green, "right")});
        VERIFY_CONTAINS(report(arrow, straight), "red light 9");
        COMPARE_TEXT(report(arrow, turning(-13)), "");
    }

    void takesTurnsFromTheIntersection()
    {
        Scenario scenario = junction({steadyLight(9, LightColour::Red, "right")});
        scenario.intersections = {{20, {{.id = 21, .lanelets = {1}, .successorsRight = {2}}}}};
        VERIFY_CONTAINS(report(scenario, straightRun({}, 10, 40)), "red light 9");
    }

    void turnsRightAtAGreenArrowSign()
    {
        Scenario scenario = junction({steadyLight(9, LightColour::Red)});
        scenario.signs = {{30, {{"720"}}}};
        scenario.lanelets[0].signs = {30};
        COMPARE_TEXT(report(scenario, turning(-13)), "");
        VERIFY_CONTAINS(report(scenario, turning(13)), "red light 9");
    }

    void seesALightOnALaneShorterThanAStep()
    {
        Scenario scenario = straightRoad(1, 20.3);
        scenario.lanelets.push_back(laneAlong(2, {{20.3, 0}, {20.6, 0}}));
        scenario.lanelets.push_back(laneAlong(3, {{20.6, 0}, {100, 0}}));
        scenario.lanelets[0].successors = {2};
        scenario.lanelets[1].successors = {3};
        scenario.lanelets[1].lights = {9};
        scenario.lights = {steadyLight(9, LightColour::Red)};
        VERIFY_CONTAINS(report(scenario, straightRun({}, 10, 40)), "on lanelet 2 between steps 18 and 19");
    }

    void ignoresTheRulesOfALaneThatOnlyOverlapsItsOwn()
    {
        Scenario scenario = junction({});
        Lanelet merging = laneAlong(5, {{0, -6}, {junctionStart, 0}});
        merging.successors = {2};
        merging.lights = {9};
        merging.speedLimit = 5;
        scenario.lanelets.insert(scenario.lanelets.begin(), merging);
        scenario.lanelets.push_back(laneAlong(6, {{45, 0}, {25, 0}}));
        scenario.lights = {steadyLight(9, LightColour::Red)};
        COMPARE_TEXT(report(scenario, straightRun({{0, -0.5}}, 10, 60)), "");
    }

    void reportsSpeeding()
    {
        Scenario scenario = junction({});
        scenario.lanelets[1].speedLimit = 50 / 3.6;
        COMPARE_TEXT(report(scenario, straightRun({}, 13.9, 40)), "");
        COMPARE_TEXT(
            report(scenario, straightRun({}, 15, 40)),
            "speed_limit: the ego reaches 15.00 m/s at steps 14..40, where lanelet 2 allows 13.89 m/s (50 km/h)");
        VERIFY_CONTAINS(report(scenario, straightRun({{40, 0}}, 15, 0)), "; the run starts too fast");
    }

    void reportsDrivingAgainstTheLane()
    {
        Scenario scenario = twoWayRoad();
        COMPARE_TEXT(report(scenario, straightRun({{0, laneWidth}}, 10, 40)),
                     "wrong_way: the ego drives 40.00 m against the direction of lanelet 2 at steps 0..40");
        VERIFY_CONTAINS(report(scenario, straightRun({{50, 0}}, -5, 40)), "reverses 20.00 m against");
    }

    void excusesLinesManoeuvresAndTwoWayLanes()
    {
        Scenario scenario = twoWayRoad();
        COMPARE_TEXT(report(scenario, straightRun({{0, laneWidth / 2 + 0.3}}, 10, 40)), "");
        COMPARE_TEXT(report(scenario, straightRun({{50, 0}}, -2, 40)), "");
        scenario.lanelets[1].bidirectionalUsers = {"vehicle"};
        COMPARE_TEXT(report(scenario, straightRun({{0, laneWidth}}, 10, 40)), "");
        scenario.lanelets[1].bidirectionalUsers = {"bicycle"};
        VERIFY_CONTAINS(report(scenario, straightRun({{0, laneWidth}}, 10, 40)), "wrong_way");
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "FindingsTest.moc"

#include "model/road/Route.h"

#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

std::vector<Id> idsOf(const Route& route)
{
    std::vector<Id> ids(route.lanes.size());
    std::ranges::transform(route.lanes, ids.begin(), [](const Lane* lane) { return lane->lanelet->id; });
    return ids;
}

/// Lane 1 forks at x = 30 into 2, which bends left, and 3, which goes straight on.
Scenario forkedRoad()
{
    Scenario scenario = straightRoad(1, 30);
    scenario.lanelets.front().successors = {2, 3, 99};
    scenario.lanelets.push_back(laneAlong(2, arcFrom({{30, 0}}, 30, 45, 20)));
    scenario.lanelets.push_back(laneAlong(3, {{30, 0}, {130, 0}}));
    return scenario;
}

} // namespace

class RouteTest : public QObject {
    Q_OBJECT

private slots:
    void takesTheBranchThatHoldsTheGoal()
    {
        Scenario scenario = forkedRoad();
        scenario.problems[0].goals[0].region = {Circle{2, scenario.lanelets[1].centreLine()[15]}};
        const LaneletGraph graph(scenario);
        const Route route = findRoute(graph, scenario.problems[0], 100);
        QCOMPARE(idsOf(route), (std::vector<Id>{1, 2}));
        QCOMPARE(route.startStation, 20);
        COMPARE_NEAR(route.goalStations->middle(), 50 + 45.0 * 15 / 19, 0.5);
    }

    void goesStraightWithoutAGoalPosition()
    {
        const Scenario scenario = forkedRoad();
        const LaneletGraph graph(scenario);
        const Route route = findRoute(graph, scenario.problems[0], 100);
        QCOMPARE(idsOf(route), (std::vector<Id>{1, 3}));
        QCOMPARE(route.goal, scenario.problems[0].goals.data());
    }

    void changesAcrossTwoPointLanesWithNoSuccessors()
    {
        Scenario scenario = straightRoad(3);
        scenario.problems[0].goals[0].region = {Rectangle{20, 3, {150, 2 * laneWidth}}};
        const LaneletGraph graph(scenario);
        const Route route = findRoute(graph, scenario.problems[0], 100);
        QCOMPARE(idsOf(route), (std::vector<Id>{1, 2, 3}));
        COMPARE_NEAR(distance(route.path.pointAt(route.startStation), {0, 0}), 0, 1e-3);
        COMPARE_NEAR(distance(route.path.pointAt(route.goalStations->middle()), {150, 2 * laneWidth}), 0, 0.5);
    }

    void doesNotLeadToAGoalBehind()
    {
        Scenario scenario = straightRoad();
        scenario.problems[0].goals[0].region = {Circle{1, {-10, 0}}};
        const LaneletGraph graph(scenario);
        QVERIFY(!findRoute(graph, scenario.problems[0], 100).goal);
    }

    void offersEachBranchOfAFork()
    {
        const Scenario scenario = forkedRoad();
        const LaneletGraph graph(scenario);
        const std::vector<Way> ways = findWays(graph, scenario.problems[0], 100, Links::Declared);
        QCOMPARE(ways.size(), 2);
        QCOMPARE(ways[0].lanes.back()->lanelet->id, 3);
        QCOMPARE(ways[1].lanes.back()->lanelet->id, 2);
    }

    void infersLinksOnlyWhenAsked()
    {
        Scenario scenario = forkedRoad();
        scenario.lanelets.front().successors.clear();
        scenario.problems[0].goals[0].region = {Circle{2, {100, 0}}};
        const LaneletGraph graph(scenario);
        QCOMPARE(findWays(graph, scenario.problems[0], 100, Links::Declared).front().lanesToGoal, 0);
        QCOMPARE(findWays(graph, scenario.problems[0], 100, Links::Inferred).front().lanesToGoal, 2);
    }

    void runsStraightAheadOnAnEmptyMap()
    {
        const Scenario scenario = straightRoad(0);
        const LaneletGraph graph(scenario);
        QCOMPARE(findRoute(graph, scenario.problems[0], 100).path.pointAt(100), (Point{100, 0}));
    }
};

QTEST_APPLESS_MAIN(RouteTest)
#include "RouteTest.moc"

#include "checker/Checker.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// The ego, 4.508 m by 1.61 m, passes (n, y) at step n.
Check boundaryOn(Scenario scenario, double y = 0)
{
    scenario.problems[0].initial.pose.position.y = y;
    return *judge(scenario, solutionOf(scenario, {driven(scenario.problems[0], 100)})).find("boundary_collision");
}

Scenario roadWithGapAhead(double gap)
{
    Scenario scenario = straightRoad(1, 50);
    scenario.lanelets.push_back(laneAlong(2, {{50 + gap, 0}, {200, 0}}));
    return scenario;
}

} // namespace

class BoundaryTest : public QObject {
    Q_OBJECT

private slots:
    void saysHowFarOverTheEdge()
    {
        QCOMPARE(boundaryOn(straightRoad(), 0.945).status, Status::Pass);
        const Check check = boundaryOn(straightRoad(), -1.245);
        QCOMPARE(check.steps(), (StepRange{0, 100}));
        VERIFY_CONTAINS(check.message, " right corner is 0.30 m over the edge");
    }

    void theOpenEndIsOffTheRoad()
    {
        COMPARE_TEXT(boundaryOn(straightRoad(1, 100)).message,
                     "off the road at steps 98..100; the front left corner is 2.25 m over the edge at step 100, at "
                     "(102.25, 0.81)");
    }

    void aGapIsRoadOnlyBetweenNeighbours()
    {
        Scenario scenario = straightRoad(2);
        for (Point& point : scenario.lanelets[1].right.points)
            point.y += 0.3;
        QCOMPARE(boundaryOn(scenario, laneWidth / 2).status, Status::Pass);
        scenario.lanelets[0].left.neighbour = scenario.lanelets[1].right.neighbour = std::nullopt;
        VERIFY_CONTAINS(boundaryOn(scenario, laneWidth / 2).message, " is 0.15 m over the edge");
    }

    void oncomingLanesJoinTheSection()
    {
        Scenario scenario = straightRoad();
        scenario.lanelets.push_back(
            laneAlong(2, {{400, laneWidth + 0.3}, {100, laneWidth + 0.3}, {-20, laneWidth + 0.3}}));
        scenario.lanelets[0].left.neighbour = {2, false};
        scenario.lanelets[1].left.neighbour = {1, false};
        QCOMPARE(boundaryOn(scenario, laneWidth / 2).status, Status::Pass);
        QCOMPARE(boundaryOn(scenario, 4.8).status, Status::Fail);
    }

    void aLaneletIsRoadWhateverItsLinksClaim()
    {
        Scenario scenario = straightRoad(2);
        scenario.lanelets[1] = laneAlong(2, {{400, laneWidth}, {-20, laneWidth}});
        scenario.lanelets[1].left.neighbour = {1, false};
        for (const double y : {0.0, laneWidth})
            QCOMPARE(boundaryOn(scenario, y).status, Status::Pass);
    }

    void roundingLeavesNoCrackButAMillimetreIsOne()
    {
        QCOMPARE(boundaryOn(roadWithGapAhead(0)).status, Status::Pass);
        QCOMPARE(boundaryOn(roadWithGapAhead(3e-6)).status, Status::Pass);
        const Check check = boundaryOn(roadWithGapAhead(1e-3));
        QCOMPARE(check.steps(), (StepRange{48, 52}));
        VERIFY_CONTAINS(check.message, "crosses a gap or a corner of the road at (50.00, ");
    }

    void aHoleUnderTheVehicleIsOffTheRoad()
    {
        Scenario scenario = roadWithGapAhead(0.5);
        scenario.lanelets.push_back(laneAlong(3, {{0, 2}, {100, 2}}));
        scenario.lanelets.push_back(laneAlong(4, {{0, -2}, {100, -2}}));
        QCOMPARE(boundaryOn(scenario).steps(), (StepRange{48, 52}));
    }

    void aMapWithNoLaneletsHasNoRoad()
    {
        COMPARE_TEXT(boundaryOn(straightRoad(0)).message, "the scenario has no lanelets, so there is no road");
    }
};

QTEST_APPLESS_MAIN(BoundaryTest)
#include "BoundaryTest.moc"

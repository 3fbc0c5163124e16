#include "app/drawing/SceneDrawing.h"

#include "app/drawing/Look.h"
#include "tests/ui/Figures.h"

#include <QTest>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// A straight lane 4 m wide.
Lanelet lane(Id id, Point from, Point to)
{
    const Point side = 2 / distance(from, to) * leftOf(to - from);
    return {.id = id, .left = {{from + side, to + side}}, .right = {{from - side, to - side}}};
}

/// Two lanes that run east for 18 m and meet at y = 2.
Scenario twoLanes(Point origin = {})
{
    Scenario scenario;
    scenario.lanelets = {lane(1, origin, origin + Point{18, 0}), lane(2, origin + Point{0, 4}, origin + Point{18, 4})};
    scenario.lanelets[0].left.neighbour = Neighbour{2};
    scenario.lanelets[1].right.neighbour = Neighbour{1};
    return scenario;
}

} // namespace

class SceneDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void drawsSurfaceEdgesAndImpliedDashesAnywhereOnEarth()
    {
        for (const Point origin : {Point{}, Point{690'000, 5'330'000}}) {
            const Drawing drawing = drawScene(twoLanes(origin));
            QCOMPARE(figuresOf(drawing, look::road, origin), (QStringList{"0,-2 18,-2 18,2 0,2", "0,2 18,2 18,6 0,6"}));
            QCOMPARE(linesOf(drawing, look::roadEdge, origin), (QStringList{"0,-2 18,-2", "0,6 18,6"}));
            QCOMPARE(linesOf(drawing, look::impliedMarking, origin), (QStringList{"3,2 6,2", "12,2 15,2"}));
            QCOMPARE(drawing.figures.size(), 6U);
        }
    }

    void impliesASolidLineBetweenOppositeLanes()
    {
        Scenario scenario;
        scenario.lanelets = {lane(1, {0, 0}, {18, 0}), lane(2, {18, 4}, {0, 4})};
        scenario.lanelets[0].left.neighbour = Neighbour{2, false};
        scenario.lanelets[1].left.neighbour = Neighbour{1, false};
        QCOMPARE(linesOf(drawScene(scenario), look::impliedMarking), QStringList{"0,2 18,2"});
    }

    void drawsTheFilesMarkingsOnce()
    {
        Scenario scenario = twoLanes();
        scenario.lanelets[0].left.marking = scenario.lanelets[1].right.marking = LineMarking::DashedSolid;
        scenario.lanelets[0].right.marking = LineMarking::BroadSolid;
        scenario.lanelets[0].stopLine = StopLine{{{17, -2}, {17, 2}}};
        const Drawing drawing = drawScene(scenario);
        QCOMPARE(linesOf(drawing, look::marking), (QStringList{"3,2.13 6,2.13", "12,2.13 15,2.13", "0,1.87 18,1.87"}));
        QCOMPARE(linesOf(drawing, look::broadMarking), QStringList{"0,-2 18,-2"});
        QCOMPARE(linesOf(drawing, look::stopLine), QStringList{"17,-2 17,2"});
        QCOMPARE(linesOf(drawing, look::impliedMarking), QStringList());
    }

    void believesNoMarkingOnlyInAFileThatHasSome()
    {
        Scenario scenario = twoLanes();
        scenario.lanelets[0].left.marking = LineMarking::None;
        QCOMPARE(linesOf(drawScene(scenario), look::impliedMarking).size(), 2);
        scenario.lanelets[0].right.marking = LineMarking::Solid;
        QCOMPARE(linesOf(drawScene(scenario), look::impliedMarking).size(), 0);
    }

    void leavesAJunctionClear()
    {
        Scenario scenario = twoLanes();
        scenario.lanelets.push_back(lane(3, {9, -10}, {9, 14}));
        const Drawing drawing = drawScene(scenario);
        QCOMPARE(linesOf(drawing, look::impliedMarking), QStringList());
        QCOMPARE(linesOf(drawing, look::roadEdge, {}, 0.1),
                 (QStringList{"0,-2 7,-2", "11,-2 18,-2", "0,6 7,6", "11,6 18,6", "7,-10 7,-2", "7,6 7,14",
                              "11,-10 11,-2", "11,6 11,14"}));
    }

    void endsTheRoadAtASidewalk()
    {
        Scenario scenario = twoLanes();
        scenario.lanelets[1].types = {"sidewalk"};
        const Drawing drawing = drawScene(scenario);
        QCOMPARE(figuresOf(drawing, look::sidewalk), QStringList{"0,2 18,2 18,6 0,6"});
        QCOMPARE(linesOf(drawing, look::roadEdge), (QStringList{"0,2 18,2", "0,-2 18,-2"}));
        QCOMPARE(linesOf(drawing, look::impliedMarking), QStringList());
    }

    void drawsGoalsAndFixedObstacles()
    {
        Scenario scenario;
        scenario.problems = {{.goals = {{.region = {Rectangle{4, 2, {10, 0}}}}, {}}}};
        scenario.obstacles = {{.id = 7, .body = {{Rectangle{2, 2}}}, .states = {{.pose = {{5, 5}}}}}};
        scenario.obstacles.push_back({8, ObstacleRole::Static, "roadBoundary", {{Rectangle{2, 2}}}, {{}}});
        const Drawing drawing = drawScene(scenario);
        QCOMPARE(figuresOf(drawing, look::scenery), QStringList{"1,1 -1,1 -1,-1 1,-1"});
        QCOMPARE(figuresOf(drawing, look::goal), QStringList{"12,1 8,1 8,-1 12,-1"});
        QCOMPARE(figuresOf(drawing, look::fixedObstacle), QStringList{"6,6 4,6 4,4 6,4"});
        QCOMPARE(labelsOf(drawing), QStringList{"goal"});
    }

    void limitsTheDashesOfAnAbsurdlyLongLane()
    {
        Scenario scenario;
        scenario.lanelets = {lane(1, {0, 0}, {largestNumber, 0})};
        scenario.lanelets[0].left.marking = LineMarking::Dashed;
        QCOMPARE(linesOf(drawScene(scenario), look::marking).size(), 2000);
    }
};

QTEST_GUILESS_MAIN(SceneDrawingTest)
#include "SceneDrawingTest.moc"

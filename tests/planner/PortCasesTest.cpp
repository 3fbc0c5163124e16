#include "tests/planner/Rig.h"
#include "tests/support/Assertions.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

Scenario portRoad(double speed = 1, TimeStep steps = 30, int lanes = 1)
{
    return roadFor(speed, steps, lanes, 200);
}

Scenario withCars(Scenario scenario, const Polyline& centres)
{
    for (const Point centre : centres)
        scenario.obstacles.push_back(parkedCar(Id(10 + scenario.obstacles.size()), centre));
    return scenario;
}

Scenario curvedRoad(double speed)
{
    Scenario scenario = portRoad(speed);
    scenario.lanelets = {bendingLane(0, 60, 2)};
    return scenario;
}

Scenario withLeader(Scenario scenario, double station, double speed)
{
    scenario.obstacles = {movingCar(10, {{station, 0}}, speed)};
    return scenario;
}

Scenario borrowing(double speed, TimeStep steps, const Polyline& cars, bool isMirrored = false)
{
    Scenario scenario = withCars(portRoad(speed, steps), cars);
    addOncomingLane(scenario);
    if (isMirrored) {
        scenario.lanelets[1] = laneAlong(2, {{200, -laneWidth}, {-20, -laneWidth}});
        scenario.lanelets[0].right.neighbour = std::exchange(scenario.lanelets[0].left.neighbour, std::nullopt);
        scenario.lanelets[1].right.neighbour = {1, false};
    }
    return scenario;
}

} // namespace

/// The closed-loop cases of the Python port of Apollo's lattice planner. Here each must pass all seven checks too, and
/// none may need the fallback.
class PortCasesTest : public QObject {
    Q_OBJECT

private slots:
    void drives_data()
    {
        QTest::addColumn<Scenario>("scenario");
        QTest::addColumn<double>("leastTravel");
        QTest::addColumn<Interval>("offsets");
        const auto add = [](const char* name, const Scenario& scenario, double leastTravel,
                            Interval offsets = {0, 100}) { QTest::newRow(name) << scenario << leastTravel << offsets; };

        add("from 0.1 m/s", portRoad(0.1), 2);
        add("from 0.3 m/s", portRoad(0.3), 2);
        add("from 1 m/s", portRoad(1), 6);
        add("from 5 m/s", portRoad(5), 12);
        Scenario later = portRoad(3);
        later.problems[0].initial.pose.position.x = 20;
        add("from station 20", later, 6);
        add("on 150 m", roadFor(2, 30, 1, 150), 6);
        Scenario offCentre = portRoad(2);
        offCentre.problems[0].initial.pose.position.y = 0.6;
        add("off centre", offCentre, 4);
        add("on a curve", curvedRoad(2), 4);

        add("car at 8 m", withCars(portRoad(), {{8, 0}}), 0);
        add("car at 18 m", withCars(portRoad(), {{18, 0}}), 0);
        add("cars at 22 and 45 m", withCars(portRoad(), {{22, 0}, {45, 0}}), 0);
        add("car on the curve", withCars(curvedRoad(1), {arcFrom({}, 60, 35, 2).back()}), 0);
        add("car at 30 m", withCars(portRoad(), {{30, 0}}), 2);
        add("car at 35 m", withCars(portRoad(), {{35, 0}}), 2);
        add("car at 60 m", withCars(portRoad(), {{60, 0}}), 6);
        add("car aside", withCars(portRoad(), {{28, 2.8}}), 6, {0, 1.5});
        add("slow leader", withLeader(portRoad(8), 28, 4), 0);
        add("car at 22 m from 6 m/s", withCars(portRoad(6), {{22, 0}}), 0);
        add("own lane only", withCars(portRoad(5, 40), {{30, 0}}), 0, {0, 1});

        add("borrows to the left", borrowing(5, 50, {{30, 0}}), 0, {1, 5});
        add("borrows to the right", borrowing(5, 50, {{30, 0}}, true), 0, {1, 5});
        add("borrows at 45 m", borrowing(6, 70, {{45, 0}}), 0, {1, 5});
        add("borrows twice", borrowing(6, 80, {{22, 0}, {55, 0}}), 0, {1, 5});
        add("changes lanes", withLeader(portRoad(10, 20, 2), 20, 3), 0, {1, 5});
    }

    void drives()
    {
        QFETCH(Scenario, scenario);
        QFETCH(double, leastTravel);
        QFETCH(Interval, offsets);
        // The port has no goal, and always plans 8 s ahead. So the run is longer, and only its beginning is measured.
        const TimeStep steps = scenario.problems[0].deadline();
        scenario.problems[0].goals[0].steps = {steps + 80, steps + 80};
        Drive drive(scenario);
        COMPARE_TEXT(drive.failures, "");
        QVERIFY(!drive.hasFallenBack());
        drive.run.solution.trajectories[0].states.resize(steps + 1);
        QVERIFY2(drive.travel() >= leastTravel, qPrintable(QString::number(drive.travel())));
        QVERIFY2(offsets.contains(drive.greatestOffset()), qPrintable(QString::number(drive.greatestOffset())));
    }

    void sweepsOfOneSecond()
    {
        for (const double station : {10, 15, 20, 30, 40})
            for (const double speed : {0.1, 0.5, 1.0, 3.0, 5.0, 8.0})
                COMPARE_TEXT(Drive(withCars(portRoad(speed, 10), {{station, 0}})).failures, "");
    }
};

QTEST_APPLESS_MAIN(PortCasesTest)
#include "PortCasesTest.moc"

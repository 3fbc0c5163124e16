#include "checker/measures/Measures.h"

#include "tests/checker/measures/Runs.h"
#include "tests/support/Assertions.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

constexpr double exact = 1e-6;
constexpr double touching = 1e-3;   // Forecasts stop a millimetre short.
constexpr double resolution = 0.01; // Of the braking measures.
constexpr double bumpers = halfLength + 2;
constexpr double north = std::numbers::pi / 2;

class Measured {
public:
    Measured(const Scenario& scenario, const Trajectory& trajectory)
    {
        const PlacedRun run(scenario, {trajectory});
        all = measuresOf(run.scenario, run.egos.front());
    }

    const Measure& operator[](std::string_view name) const { return *std::ranges::find(all, name, &Measure::name); }

    /// NaN when there is no reading.
    double at(std::string_view name, TimeStep step = 0) const
    {
        const std::vector<Reading>& readings = (*this)[name].readings;
        const auto found = std::ranges::find(readings, step, &Reading::step);
        return found == readings.end() ? std::nan("") : found->value;
    }

    std::vector<Measure> all;
};

Scenario roadWith(std::vector<Obstacle> obstacles)
{
    Scenario scenario = straightRoad(2);
    scenario.obstacles = std::move(obstacles);
    return scenario;
}

/// On a circle about (0, `centre`), `angle` radians into a left bend.
Pose inBend(double centre, double radius, double angle)
{
    return {Point{0, centre} + radius * direction(angle - north), angle};
}

} // namespace

class MeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addRoadHeadings(); }

    void listsTheSameMeasuresForAnEgoWithNoStates()
    {
        std::string names;
        for (const Measure& measure : Measured(roadWith({movingCar(7, {}, 1)}), {}).all) {
            names += std::string(measure.name) + ' ';
            QVERIFY(measure.readings.empty() && !measure.worst);
        }
        COMPARE_TEXT(names, "clearance time_to_collision headway time_headway required_deceleration time_to_brake "
                            "post_encroachment_time min_risk acceleration lateral_acceleration jerk ");
    }

    void closesOnASlowerCar()
    {
        const Measured measured(roadWith({movingCar(7, {{30 + bumpers, 0}}, 10), movingCar(8, {{90, 0}}, 10)}),
                                straightRun({}, 20, 20));
        for (const TimeStep step : {0, 10, 20}) {
            const double gap = 30 - step;
            COMPARE_NEAR(measured.at("clearance", step), gap, exact);
            COMPARE_NEAR(measured.at("headway", step), gap, touching);
            COMPARE_NEAR(measured.at("time_headway", step), gap / 20, touching);
            COMPARE_NEAR(measured.at("time_to_collision", step), gap / 10, touching);
            COMPARE_NEAR(measured.at("required_deceleration", step), 100 / (2 * gap), resolution);
            COMPARE_NEAR(measured.at("time_to_brake", step), gap / 10 - 10 / (2 * 11.5), resolution);
        }
        for (const auto* name : {"clearance", "headway", "time_to_collision", "required_deceleration"}) {
            QCOMPARE(measured[name].worst->step, 20);
            QCOMPARE(measured[name].worst->obstacleId, 7);
        }
        QVERIFY(measured["post_encroachment_time"].readings.empty());
    }

    void looksBeyondTheEndOfBothRecordings()
    {
        const Measured measured(roadWith({movingCar(7, {{45 + bumpers, 0}}, 10, 0)}), straightRun({}, 15, 0));
        COMPARE_NEAR(measured.at("time_to_collision"), 9, touching);
        COMPARE_NEAR(measured.at("required_deceleration"), 25.0 / 90, resolution);
        QVERIFY(measured["acceleration"].readings.empty());
    }

    void ignoresTrafficThatIsNotInTheWay()
    {
        const Measured measured(roadWith({movingCar(7, {{10, laneWidth}}, 5), movingCar(8, {{-15, 0}}, 10),
                                          movingCar(9, {{100, -laneWidth}, std::numbers::pi}, 20)}),
                                straightRun({}, 10, 50));
        QVERIFY(measured["headway"].readings.empty());
        QVERIFY(measured["time_to_collision"].readings.empty());
        COMPARE_NEAR(measured["clearance"].worst->value, laneWidth - 1 - halfWidth, exact);
        QCOMPARE(measured["clearance"].worst->step, 12);
    }

    void meetsEveryShape()
    {
        const Polygon notch{{{30, -3}, {40, -3}, {40, 3}, {30, 3}, {30, 2}, {35, 2}, {35, -2}, {30, -2}}};
        const std::vector<std::pair<Shape, double>> fronts{
            {Circle{1, {36, 0}}, 35}, {Rectangle{2, 2, {35, 0}, north / 2}, 35 - std::numbers::sqrt2}, {notch, 35}};
        for (const auto& [shape, front] : fronts) {
            const Measured measured(roadWith({fixedObstacle(7, shape)}), straightRun({}, 10, 1));
            const double gap = front - halfLength;
            COMPARE_NEAR(measured.at("headway"), gap, touching);
            COMPARE_NEAR(measured.at("time_to_collision"), gap / 10, touching);
            COMPARE_NEAR(measured.at("required_deceleration"), 100 / (2 * gap), resolution);
        }
    }

    void servesEveryVehicleModel()
    {
        using enum VehicleModel;
        const Scenario scenario = roadWith({movingCar(7, {{20 + bumpers, 0}}, 5)});
        for (const VehicleModel model : {PointMass, KinematicSingleTrack, SingleTrack, MultiBody, KinematicTrailer}) {
            const Measured measured(scenario, driven(scenario.problems[0], 3, {}, {model, VehicleType::Bmw320i}));
            COMPARE_NEAR(measured.at("time_to_collision"), 4, touching);
        }
    }

    void showsTheNearMissBeforeASwerve()
    {
        Polyline points;
        for (int x = 0; x <= 60; ++x)
            points.push_back({double(x), std::clamp((x - 20) / 10.0, 0.0, 1.0) * laneWidth});
        const Measured measured(roadWith({movingCar(7, {{35, 0}}, 0)}), runThrough(points, 10));
        QVERIFY(measured["clearance"].worst->value > 0);
        COMPARE_NEAR(measured.at("time_to_collision", 19), (16 - bumpers) / 10, touching);
        QVERIFY(std::isnan(measured.at("time_to_collision", 31)));
    }

    void followsTheLaneThroughABend()
    {
        constexpr double radius = 50;
        constexpr double chordError = 0.02;
        Scenario scenario = straightRoad();
        Polyline oncoming = arcFrom({{0, -laneWidth}}, radius + laneWidth, 280, 281);
        std::ranges::reverse(oncoming);
        scenario.lanelets = {laneAlong(1, arcFrom(inBend(radius, radius, -0.2), radius, 280, 281)),
                             laneAlong(2, oncoming)};
        Pose against = inBend(radius, radius + laneWidth, 0.7);
        against.heading += std::numbers::pi;
        scenario.obstacles = {movingCar(7, inBend(radius, radius, 0.8), 5, 0), movingCar(8, against, 10, 0),
                              fixedObstacle(9, Circle{1, {25, 0}})};
        const Measured measured(scenario, straightRun({}, 10, 0));

        // The ego's inner front corner meets the leader's rear first.
        const double cornerRadius = norm({radius - halfWidth, halfLength});
        const double gap = radius * (0.8 - std::asin(halfLength / cornerRadius) - std::asin(2 / cornerRadius));
        COMPARE_NEAR(measured.at("headway"), gap, chordError);
        COMPARE_NEAR(measured.at("time_to_collision"), gap / 5, chordError);
        QCOMPARE(measured["time_to_collision"].worst->obstacleId, 7);
    }

    void takesTheForkThatTheRunTakes()
    {
        Scenario scenario = straightRoad(1, 10);
        const Polyline turn = arcFrom({{10, 0}}, 20, 30, 31);
        scenario.lanelets.push_back(laneAlong(2, {{10, 0}, {100, 0}}));
        scenario.lanelets.push_back(laneAlong(3, turn));
        scenario.lanelets[0].successors = {2, 3};
        scenario.obstacles = {fixedObstacle(7, Circle{1, {30, 0}}), fixedObstacle(8, Circle{1, turn.back()})};

        Polyline points;
        for (int x = 0; x < 10; ++x)
            points.push_back({double(x), 0});
        points.insert(points.end(), turn.begin(), turn.begin() + 15);
        QCOMPARE(Measured(scenario, runThrough(points, 10))["headway"].readings.front().obstacleId, 8);
        QCOMPARE(Measured(scenario, straightRun({}, 10, 20))["headway"].readings.front().obstacleId, 7);
    }

    void seesCrossingTrafficComing()
    {
        // The car covers the ego's line from 2.72 s to 3.28 s, and the ego's front gets there at 3 s.
        const Measured measured(roadWith({movingCar(7, {{31 + halfLength, -30}, north}, 10)}), straightRun({}, 10, 0));
        const double cleared = (32 + halfWidth) / 10;
        COMPARE_NEAR(measured.at("time_to_collision"), 3, touching);
        COMPARE_NEAR(measured.at("required_deceleration"), 2 * (10 * cleared - 30) / (cleared * cleared), resolution);
        QVERIFY(measured["headway"].readings.empty());
    }

    void timesAnEncroachment()
    {
        const double conflict = 30.999 + halfLength; // The ego's front is just inside the car's track at step 30.
        const Measured second(roadWith({movingCar(7, {{conflict, -10}, north}, 10)}), straightRun({}, 10, 60));
        COMPARE_NEAR(second["post_encroachment_time"].worst->value, 3 - (12 + halfWidth) / 10, touching);
        QCOMPARE(second["post_encroachment_time"].worst->step, 30);
        QVERIFY(second["time_to_collision"].readings.empty());

        // Its rear is inside until step 36.
        const Measured first(roadWith({movingCar(7, {{conflict, -60}, north}, 10)}), straightRun({}, 10, 60));
        COMPARE_NEAR(first["post_encroachment_time"].worst->value, (58 - halfWidth) / 10 - 3.6, touching);
        QCOMPARE(first["post_encroachment_time"].worst->obstacleId, 7);
    }

    void crossingIsJudgedByMovement()
    {
        Obstacle sideways = movingCar(7, {{30, -10}, north}, 10);
        for (ObstacleState& state : sideways.states)
            state.pose.heading = 0;
        QVERIFY(Measured(roadWith({sideways}), straightRun({}, 10, 60))["post_encroachment_time"].worst.has_value());
    }

    void aPointMassReversesWithoutAJerk()
    {
        const Scenario scenario = roadWith({});
        const Measured measured(scenario, driven(scenario.problems[0], 30, {.planar = {-7, 0}},
                                                 {VehicleModel::PointMass, VehicleType::Bmw320i}));
        COMPARE_NEAR(measured.at("acceleration", 25), -7, exact);
        COMPARE_NEAR(measured["jerk"].worst->value, 0, exact);
    }

    void doesNotBrakeForAFollower()
    {
        const Measured measured(roadWith({movingCar(7, {{-10 - bumpers, 0}}, 15)}), straightRun({}, 10, 21));
        COMPARE_NEAR(measured.at("time_to_collision"), 2, touching);
        QCOMPARE(measured.at("clearance", 21), 0);
        QVERIFY(measured["headway"].readings.empty());
        QVERIFY(measured["required_deceleration"].readings.empty());
    }

    void saysWhenItIsTooLateToBrake()
    {
        const Measured measured(roadWith({movingCar(7, {{2 + bumpers, 0}}, 0)}), straightRun({}, 10, 3));
        QCOMPARE(measured.at("required_deceleration"), 11.5);
        QCOMPARE(measured.at("time_to_brake"), 0);
        QCOMPARE(measured.at("time_to_collision", 3), 0);
        QCOMPARE(measured.at("headway", 3), 0);
    }

    void looksBackWhenReversing()
    {
        const Measured measured(roadWith({movingCar(7, {{-6 - bumpers, 0}}, 0), movingCar(8, {{6, 0}}, 0)}),
                                straightRun({}, -2, 1));
        COMPARE_NEAR(measured.at("headway"), 6, touching);
        COMPARE_NEAR(measured.at("time_to_collision"), 3, touching);
    }

    void usesTheOccupanciesOfASetBasedObstacle()
    {
        Obstacle leader = movingCar(7, {{10.2 + bumpers, 0}}, 5, 0);
        for (TimeStep step = 1; step <= 50; ++step)
            leader.occupancies.push_back({{step, step}, {Rectangle{4, 2, {10.2 + bumpers + step * 0.5, 0}}}});
        const Measured measured(roadWith({leader}), straightRun({}, 10, 10));
        COMPARE_NEAR(measured.at("time_to_collision", 0), 2.1, exact);
        COMPARE_NEAR(measured.at("time_to_collision", 10), 1.1, exact);
        COMPARE_NEAR(measured.at("headway", 10), 5.2, touching);
    }

    void scoresRisk()
    {
        const auto scoreWith = [](Point place, double speed) {
            return Measured(roadWith({movingCar(7, {place}, speed)}), straightRun({}, 10, 0)).at("min_risk");
        };
        QCOMPARE(scoreWith({20, 0}, 10), 5);
        QCOMPARE(scoreWith({-20, 0}, 10), 5);
        QCOMPARE(scoreWith({6.5, 0}, 6), 2);  // A gap of 2 m scores 3, and 0.5 s to close it 1.
        QCOMPARE(scoreWith({0, 2.6}, 10), 3); // 1 m to the side scores 2, and never closing it 5.
        QCOMPARE(scoreWith({5, 3.5}, 0), 2);  // (1 + 0) along and (3 + 5) across.
        QCOMPARE(scoreWith({4, 1}, 10), 0);
        QVERIFY(std::isnan(scoreWith({31, 0}, 0)));
    }

    void differentiatesAcrossSkippedAndRepeatedSteps()
    {
        Trajectory run{.problemId = problemId};
        for (const TimeStep step : {0, 1, 1, 2, 5, 6}) {
            const double time = step / 10.0;
            run.states.push_back({step, {10 * time - std::pow(time, 3) / 2, 0}, 0, 10 - 1.5 * time * time});
        }
        const Measured measured(straightRoad(), run);
        QCOMPARE(measured["acceleration"].readings.size(), 4);
        COMPARE_NEAR(measured.at("acceleration", 2), -3 * 0.35, exact);
        COMPARE_NEAR(measured["acceleration"].worst->value, -3 * 0.55, exact);
        for (const TimeStep step : {1, 2, 5})
            COMPARE_NEAR(measured.at("jerk", step), -3, exact);
    }

    void findsLateralAccelerationOnACircle()
    {
        for (const double radius : {50.0, -50.0}) {
            const Measured measured(straightRoad(), runThrough(arcFrom({}, radius, 20, 21), 10));
            COMPARE_NEAR(measured.at("lateral_acceleration", 10), 100 / radius, 1e-3);
        }
    }

    void keepsTheHeadingOfAPointMassAtRest()
    {
        PlacedRun run(roadWith({movingCar(7, {{5 + bumpers, 0}}, 0)}), {straightRun({}, 0, 2)});
        Ego& ego = run.egos.front();
        ego.dynamics = {VehicleModel::PointMass, VehicleType::Bmw320i};
        for (VehicleState& state : ego.states)
            state.setVelocity({});
        const std::vector<Measure> measures = measuresOf(run.scenario, ego);
        COMPARE_NEAR(std::ranges::find(measures, "headway", &Measure::name)->worst->value, 5, touching);
    }

    void takesStepsFromAnywhere()
    {
        Obstacle wall{8, ObstacleRole::Dynamic};
        wall.occupancies = {{{0, lastPossibleStep}, {Circle{1, {21 + halfLength - 0.5, 0}}}}};
        Trajectory run = straightRun({}, 10, 1);
        run.states[1].step = lastPossibleStep;
        const Measured measured(roadWith({wall}), run);
        COMPARE_NEAR(measured.at("time_to_collision"), 2, exact);
        COMPARE_NEAR(measured.at("clearance", lastPossibleStep), 18.5, exact);
    }
};

QTEST_APPLESS_MAIN(MeasuresTest)
#include "MeasuresTest.moc"

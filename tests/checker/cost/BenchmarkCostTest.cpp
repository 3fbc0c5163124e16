#include "checker/cost/BenchmarkCost.h"

#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"

#include <map>

using namespace egoscope;
using namespace egoscope::test;
using std::numbers::pi;

namespace {

constexpr double roundingError = 1e-6;
constexpr double egoRadius = 1.61 / 2.5;
const Dynamics pointMass{VehicleModel::PointMass, VehicleType::Bmw320i};

/// Steps 0 to 40, with the state at each time in seconds.
Trajectory fourSecondsOf(const std::function<VehicleState(double)>& stateAt)
{
    Trajectory run{.problemId = problemId};
    for (TimeStep step = 0; step <= 40; ++step) {
        run.states.push_back(stateAt(step / 10.0));
        run.states.back().step = step;
    }
    return run;
}

Trajectory cruise(Pose start = {})
{
    return fourSecondsOf([start](double t) {
        return VehicleState{0, start.position + 10 * t * direction(start.heading), start.heading, 10};
    });
}

BenchmarkCost costOf(const Scenario& scenario, const Trajectory& run, std::string_view id)
{
    return benchmarkCost(scenario, egoOf(run, scenario.findProblem(run.problemId), scenario.dt), id);
}

/// The terms of every cost function that applies.
std::map<std::string_view, double> termsOf(const Scenario& scenario, const Trajectory& run)
{
    std::map<std::string_view, double> values;
    for (const std::string_view id : costFunctionIds())
        for (const CostTerm& term : costOf(scenario, run, id).terms)
            values[term.name] = term.value;
    return values;
}

/// Empty when there is a total.
std::string refusalOf(const Scenario& scenario, const Trajectory& run, std::string_view id)
{
    const BenchmarkCost cost = costOf(scenario, run, id);
    return cost.total ? "" : cost.problem;
}

/// Speeds up, steers and drifts left behind a slow car, so that no term is zero by chance.
std::pair<Scenario, Trajectory> busyScene()
{
    Scenario scenario = straightRoad();
    scenario.problems[0].goals[0].speed = {8, 20};
    scenario.obstacles = {movingCar(7, {{40, 0}, 0.01}, 5)};
    return {scenario, fourSecondsOf([](double t) {
                return VehicleState{0, {10 * t + t * t * t / 6, 0.1 * t}, 0.02, 10 + t * t / 2, 0.01 * t};
            })};
}

} // namespace

class BenchmarkCostTest : public QObject {
    Q_OBJECT

private slots:
    void addsUpEachFunction()
    {
        const auto [scenario, run] = busyScene();
        const auto terms = termsOf(scenario, run);
        const auto of = [&terms](std::string_view name) { return terms.at(name); };
        const double shared = 50 * (of("A") + of("SA") + of("SR") + of("O"));
        const std::map<std::string_view, double> totals{
            {"JB1", of("T")},
            {"MW1", 5 * of("Jlat") + 0.5 * of("Jlon") + 0.2 * of("Vlon") + of("ID")},
            {"SA1", 0.1 * (of("SA") + of("SR")) + 100'000 * of("D")},
            {"SM1", shared + of("L") + 20 * of("V")},
            {"SM2", shared + of("L")},
            {"SM3", shared + 20 * of("V")},
            {"TR1", 0.01 * of("Jlon") + 22 * of("SR") + 8 * of("D") + 0.5 * of("LC")},
            {"WX1", 10 * of("T") + of("V") + 0.1 * (of("A") + of("J") + of("D")) + 10 * of("L")}};
        QCOMPARE(costFunctionIds().size(), totals.size());
        for (const auto& [id, total] : totals)
            COMPARE_NEAR(costOf(scenario, run, id).total.value(), total, roundingError);
    }

    /// A difference belongs to the middle of its step, so each one taken trims 0.05 s from both ends of the integral.
    void integratesEachTerm()
    {
        const auto [scenario, run] = busyScene();
        const auto terms = termsOf(scenario, run);
        COMPARE_NEAR(terms.at("T"), 4, roundingError);
        COMPARE_NEAR(terms.at("L"), 40 + 64.0 / 6, roundingError);
        COMPARE_NEAR(terms.at("A"), (std::pow(3.95, 3) - std::pow(0.05, 3)) / 3, roundingError);
        COMPARE_NEAR(terms.at("J"), 3.8, roundingError);
        COMPARE_NEAR(terms.at("SA"), 1e-4 * 64 / 3, roundingError);
        COMPARE_NEAR(terms.at("SR"), 1e-4 * 3.9, roundingError);
        COMPARE_NEAR(terms.at("LC"), 0.01 * 64 / 3, roundingError);
        COMPARE_NEAR(terms.at("O"), 0.02 * 0.02 * 4, roundingError);

        constexpr double simpsonErrorOfAQuartic = 1e-4;
        COMPARE_NEAR(terms.at("V"), 16 + 2 * 64.0 / 3 + 1024.0 / 20, simpsonErrorOfAQuartic);
    }

    void doesNotDependOnWhereTheSceneLies()
    {
        auto [scenario, run] = busyScene();
        const auto expected = termsOf(scenario, run);
        Solution solution = solutionOf(scenario, {run});
        const Pose by{{6000, -3000}, 2.5};
        transform(scenario, by);
        transform(solution, by);
        const auto terms = termsOf(scenario, solution.trajectories[0]);
        for (const auto& [name, value] : expected)
            COMPARE_NEAR(terms.at(name), value, roundingError * std::max(1.0, value));
    }

    /// One-sided slopes turn a steady acceleration a into jerks of 1/4, 1/4 and 1/8 of a/dt at each end.
    void longitudinalJerkComesFromStations()
    {
        COMPARE_NEAR(termsOf(straightRoad(), cruise()).at("Jlon"), 0, roundingError);

        const Trajectory run = fourSecondsOf([](double t) { return VehicleState{0, {10 * t + t * t / 2, 0}, 0, 10}; });
        const double oneEnd = 0.1 / 3 * (2.5 * 2.5 + 4 * 2.5 * 2.5 + 2 * 1.25 * 1.25);
        COMPARE_NEAR(termsOf(straightRoad(), run).at("Jlon"), 2 * oneEnd, roundingError);
    }

    void keepsTheLeaderboardsOddities()
    {
        auto [scenario, run] = busyScene();
        COMPARE_NEAR(termsOf(scenario, run).at("Jlat"), 0.1 * 0.1 * 4, roundingError);
        QCOMPARE(termsOf(scenario, run).at("ID"), 10.0);
        QCOMPARE(termsOf(scenario, run).at("Vlon"), 0.0);
        scenario.problems[0].goals.push_back({.speed = Interval{0, 5}});
        QCOMPARE(termsOf(scenario, run).at("V"), 0.0);
        COMPARE_NEAR(termsOf(scenario, cruise({{}, -4 * pi})).at("O"), 4 * pi * pi * 4, roundingError);
    }

    void aPointMassIsChargedForItsSpeedAlongX()
    {
        Scenario scenario = straightRoad();
        transform(scenario, {{}, pi / 3});
        Trajectory run = cruise({{}, pi / 3});
        run.dynamics = pointMass;
        COMPARE_NEAR(termsOf(scenario, run).at("L"), 20, roundingError);
    }

    void closenessCountsTheNearestCentreAheadInTheLane()
    {
        const auto closenessTo = [](std::vector<Obstacle> obstacles) {
            Scenario scenario = straightRoad(2);
            scenario.obstacles = std::move(obstacles);
            return termsOf(scenario, cruise()).at("D");
        };
        constexpr double almostEast = 1e-9;
        const auto carAt = [](Point place) { return movingCar(7, {place, almostEast}, 10); };
        COMPARE_NEAR(closenessTo({carAt({30, 0}), carAt({10, 2.7})}), 4 * std::exp(-0.2 * (10 - egoRadius)),
                     roundingError);
        QCOMPARE(closenessTo({carAt({-10, 0}), carAt({10, 2.9}), carAt({110, 0})}), 0.0);
        COMPARE_NEAR(closenessTo({fixedObstacle(7, Circle{1, {50, 0}})}),
                     (std::exp(-0.2 * (10 - egoRadius)) - std::exp(-0.2 * (50 - egoRadius))) / 2, 1e-5);

        QCOMPARE(closenessTo({movingCar(7, {{10, 0}}, 10)}), 0.0);
        QCOMPARE(closenessTo({fixedObstacle(7, Polygon{{{50, -1}, {52, 0}, {50, 1}}})}), 0.0);
    }

    void aLaneChangeIsMeasuredFromTheNearerLane()
    {
        const Trajectory run =
            fourSecondsOf([](double t) { return VehicleState{0, {10 * t, laneWidth * t / 4}, 0, 10}; });
        const auto terms = termsOf(straightRoad(2), run);
        COMPARE_NEAR(terms.at("LC"), std::pow(laneWidth / 2, 2) * 4 / 3, roundingError);
        COMPARE_NEAR(terms.at("Jlat"), std::pow(laneWidth / 4, 2) * 4, roundingError);
        COMPARE_NEAR(terms.at("Jlon"), 0, roundingError);
    }

    void anOvertakeIsMeasuredFromTheEgosOwnLane()
    {
        Scenario scenario = straightRoad();
        scenario.lanelets.push_back(laneAlong(2, {{400, laneWidth}, {-20, laneWidth}}));
        const Trajectory run = fourSecondsOf([](double t) { return VehicleState{0, {10 * t, t}, 0, 10}; });
        COMPARE_NEAR(termsOf(scenario, run).at("LC"), 64.0 / 3, roundingError);
    }

    /// The run ends while it still touches both branches.
    void aForkIsDecidedByTheHeading()
    {
        Scenario scenario = straightRoad(1, 32);
        scenario.lanelets.push_back(laneAlong(2, arcFrom({{32, 0}}, 30, 40, 41)));
        scenario.lanelets.push_back(laneAlong(3, {{32, 0}, {100, 0}}));
        scenario.lanelets[0].successors = {2, 3};
        COMPARE_NEAR(termsOf(scenario, cruise()).at("LC"), 0, roundingError);
    }

    /// A chord of 2.5 m lies at most 1.6 cm inside a circle of 50 m.
    void followsABend()
    {
        constexpr double radius = 50;
        Scenario scenario = straightRoad();
        scenario.lanelets = {laneAlong(1, arcFrom({}, radius, 100, 201))};
        const auto terms =
            termsOf(scenario, fourSecondsOf([](double t) {
                        const double angle = (20 + 10 * t) / radius;
                        return VehicleState{0, Point{0, radius} + (radius - 1) * direction(angle - pi / 2), angle, 10};
                    }));
        COMPARE_NEAR(std::sqrt(terms.at("LC") / 4), 1, 0.016);
        COMPARE_NEAR(terms.at("O"), 0, roundingError);
    }

    void drivingAgainstTheLaneCostsHalfATurn()
    {
        const auto terms = termsOf(straightRoad(), cruise({{100, 0}, pi}));
        COMPARE_NEAR(terms.at("O"), pi * pi * 4, roundingError);
        COMPARE_NEAR(terms.at("Jlon"), 0, roundingError);
    }

    void explainsWhyThereIsNoTotal()
    {
        const Scenario scenario = straightRoad();
        Trajectory run = cruise();
        VERIFY_CONTAINS(refusalOf(scenario, run, "XY1"), "use one of JB1, MW1, SA1, SM1, SM2, SM3, TR1, WX1");
        VERIFY_CONTAINS(refusalOf(straightRoad(1, 20.5), run, "JB1"), "at step 31 the run is off the map");
        VERIFY_CONTAINS(refusalOf(scenario, cruise({{0, 50}}), "SM1"), "at step 0 the run is off the map");

        run.dynamics = pointMass;
        for (const std::string_view id : {"SA1", "SM1", "SM2", "SM3", "TR1"})
            VERIFY_CONTAINS(refusalOf(scenario, run, id), "counts steering, which a point mass does not have");

        run.states.resize(2);
        COMPARE_TEXT(refusalOf(scenario, run, "MW1"), "");
        COMPARE_TEXT(refusalOf(scenario, run, "WX1"), "the run is too short: WX1 needs states at 3 steps or more");
        run.states[1].step = 0;
        VERIFY_CONTAINS(refusalOf(scenario, run, "MW1"), "too short");
        run.problemId = 5;
        COMPARE_TEXT(refusalOf(scenario, run, "JB1"), "the scenario has no planning problem 5");
    }

    void overflowGivesNoTotal()
    {
        Trajectory run = cruise();
        run.states[3].speed = 1e200;
        COMPARE_TEXT(refusalOf(straightRoad(), run, "SM1"), "the run's values are too large to add up");
    }

    void copesWithLongLanesAndLateSteps()
    {
        Trajectory run = cruise();
        for (VehicleState& state : run.states)
            state.step += lastPossibleStep - 40;
        COMPARE_NEAR(costOf(straightRoad(1, largestNumber), run, "WX1").total.value(), 440, roundingError);
    }
};

QTEST_APPLESS_MAIN(BenchmarkCostTest)
#include "BenchmarkCostTest.moc"

#include "planner/lattice/EndConditions.h"
#include "tests/planner/Rig.h"
#include "tests/support/Assertions.h"

using namespace egoscope;
using namespace egoscope::lattice;
using namespace egoscope::test;

namespace {

/// The ego starts slowly between two lanes, with a leader ahead, a car beside, and a goal far down the road.
Scenario busyRoad()
{
    Scenario scenario = roadFor(6, 100, 3);
    scenario.problems[0].initial.pose.position.y = 2.4;
    scenario.problems[0].goals[0].region = {Rectangle{100, 12, {80, laneWidth}}};
    scenario.obstacles = {movingCar(7, {{9, 0}}, 6, 120), movingCar(8, {{10, laneWidth}}, 6, 120),
                          movingCar(9, {{15, 2 * laneWidth}}, 6, 120)};
    return scenario;
}

CostWeights onlyWeight(std::string_view name)
{
    CostWeights weights;
    for (const std::string_view other : costTermNames().first(weightCount))
        weights.set(other, other == name ? "1" : "0");
    return weights;
}

/// One term of the cost, unweighted, along what was driven: each step is costed as the cubics through its two states.
double termAlong(const Drive& drive, std::string_view name)
{
    Rig rig(busyRoad(), {.weights = onlyWeight(name)});
    const std::vector<VehicleState>& states = drive.states();
    std::vector<FrenetState> frenet{*rig.approach.start};
    for (const VehicleState& state : std::span(states).subspan(1))
        frenet.push_back(*rig.approach.locate(state, frenet.back().along.value));

    double sum = 0;
    for (std::size_t i = 1; i + 1 < frenet.size(); ++i) {
        auto [along, across] = frenet[i];
        const double before = frenet[i - 1].along.first;
        const auto& [next, nextAcross] = frenet[i + 1];
        along.second = (next.first - before) / 0.2;
        const Manoeuvre motion =
            thenHold(double(i) * 0.1, cubic(along, (next.first - 2 * along.first + before) / 0.01), 1);
        const Manoeuvre swerve =
            thenHold(along.value,
                     cubic(across, (nextAcross.second - across.second) / std::max(next.value - along.value, 1e-3)), 10);
        rig.costing.sampleSteps({TimeStep(i) - 1, TimeStep(i)}, 1);
        for (const auto& [term, value] : rig.costing.termsOf({&motion, &swerve}))
            sum += term == name ? value : 0;
    }
    return sum;
}

} // namespace

class CostTest : public QObject {
    Q_OBJECT

private slots:
    void raisingAWeightLowersItsTerm_data()
    {
        QTest::addColumn<std::string>("name");
        for (const std::string_view name : costTermNames().first(weightCount))
            QTest::newRow(std::string(name).c_str()) << std::string(name);
    }

    void raisingAWeightLowersItsTerm()
    {
        QFETCH(std::string, name);
        PlannerSettings without;
        without.weights.set(name, "0");
        PlannerSettings with;
        with.weights.set(name, "30");
        const Drive free(busyRoad(), without);
        const Drive bound(busyRoad(), with);
        COMPARE_TEXT(free.failures + bound.failures, "");
        const double before = termAlong(free, name);
        const double after = termAlong(bound, name);
        QVERIFY2(after < 0.8 * before, qPrintable(QString("%1 from %2").arg(after).arg(before)));
    }

    void termsHaveTheirStatedValues()
    {
        Scenario scenario = roadFor(10, 20, 2);
        scenario.problems[0].initial.pose.position.y = 1;
        Rig rig(scenario, {.weights = CostWeights("balanced")});
        const Motion steady = rig.steady(20);
        const Manoeuvre along = thenHold(0, cubic({rig.approach.start->along.value, 10, 1}, 0), 5);
        const Manoeuvre across = thenHold(0, steady.across.front().polynomial, 500);
        rig.costing.sampleSteps({0, 20}, 20);
        const NamedValues named = rig.costing.termsOf({&along, &across});
        const std::map terms(named.begin(), named.end());
        COMPARE_NEAR(terms.at("acceleration"), 0.3 * 2, 1e-4);
        COMPARE_NEAR(terms.at("lane_center_offset"), 0.7 * 2, 1e-3);
        COMPARE_NEAR(terms.at("distance_to_reference_path"), 2 * 0.1 * 0.5 * 2, 1e-3);
        COMPARE_NEAR(terms.at("velocity_offset"), 0.6 * 0.1 * 2.87, 1e-3); // The sum of t²·0.1 s, at 0.1 to 2 s.
        QVERIFY(!terms.contains("longitudinal_jerk") && !terms.contains("prediction"));
    }

    void everyVectorWidthGivesTheSameBits()
    {
        Scenario scenario = busyRoad();
        scenario.lanelets[0].speedLimit = 7;
        Rig rig(scenario, {.weights = CostWeights("balanced")});
        const Motion guide = rig.steady(80);
        const Situation situation{{0, 60}, *rig.approach.start, guide};
        const Bundle along = longitudinalCandidates(rig.approach, situation);
        const Bundle across = lateralCandidates(rig.approach, situation);
        std::vector<Pair> pairs;
        for (const Manoeuvre& motion : along.manoeuvres)
            for (const Manoeuvre& swerve : across.manoeuvres)
                pairs.push_back({&motion, &swerve});
        QVERIFY(pairs.size() > 200);

        std::vector<std::vector<double>> results;
        for (const Kernel kernel : availableKernels()) {
            Costing costing(rig.approach, kernel);
            costing.sampleSteps(situation.steps, 12, guide.along);
            costing.shareLateral(guide.across, {10, 80});
            costing.appendCosts(pairs, results.emplace_back());
            QVERIFY(results.back() == results.front());
        }
        qInfo() << results.size() << "builds of the kernel were compared";
    }

    void presetsHoldThePublishedWeights()
    {
        QCOMPARE(CostWeights()[CostKind::DistanceToReferencePath], 5);
        QCOMPARE(CostWeights("Comfort")[CostKind::LateralJerk], 0.8);
        QCOMPARE(CostWeights("balanced")[CostKind::DistanceToObstacles], 0.8);
        QCOMPARE(CostWeights("Efficiency-Sporty")[CostKind::PathLength], 0.6);
        QCOMPARE(CostWeights("safety-conservative")[CostKind::Responsibility], 0.3);
        COMPARE_TEXT(errorOf([] { CostWeights("fast").named().clear(); }),
                     "there is no preset 'fast'; choose one of default, comfort, balanced, efficiency-sporty, "
                     "safety-conservative");
    }
};

QTEST_APPLESS_MAIN(CostTest)
#include "CostTest.moc"

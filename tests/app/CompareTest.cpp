#include "app/batch/Chance.h"
#include "app/batch/Comparison.h"
#include "tests/app/BatchRig.h"

#include <QJsonArray>
#include <QRandomGenerator>

using namespace egoscope;
using namespace egoscope::test;

namespace {

BatchRow rowOf(const std::string& path, const std::string& content, bool hasPassed, double cost = 1)
{
    return {.scenario = path, .planner = "p", .hasPassed = hasPassed, .cost = cost, .scenarioFingerprint = content};
}

StoredBatch batchOf(std::vector<BatchRow> rows)
{
    return {{}, {"1", {{"p"}}}, std::move(rows)};
}

std::string pathsOf(const Comparison& comparison, bool (RowPair::*test)() const)
{
    std::string paths;
    for (const RowPair* pair : comparison.pairsThat(test))
        paths += pair->latest().scenario + ' ';
    return paths;
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void chanceIsExact()
    {
        QCOMPARE(chanceOfSplit(0, 0), 1);
        QCOMPARE(chanceOfSplit(3, 3), 1);
        QCOMPARE(chanceOfSplit(0, 5), 2.0 / 32);
        QCOMPARE(chanceOfSplit(9, 1), 2 * 11.0 / 1024);
        COMPARE_NEAR(chanceOfSplit(15'170, 14'830), 0.0503, 1e-3);
        COMPARE_NEAR(likelyRates(10, 10).low, std::pow(0.025, 0.1), 1e-9);
        QCOMPARE(likelyRates(0, 10).low, 0);
    }

    void pairsByContentAndThenByPath()
    {
        const StoredBatch before =
            batchOf({rowOf("old/a", "1", true, 10), rowOf("old/b", "2", true), rowOf("old/c", "3", false, 99),
                     rowOf("d", "4", true), rowOf("old/e", "5", true), rowOf("old/g", "8", true, 20)});
        const StoredBatch after =
            batchOf({rowOf("new/g", "8", true, 19), rowOf("new/f", "7", true), rowOf("d", "6", false),
                     rowOf("new/b", "3", true), rowOf("new/c", "2", false), rowOf("new/a", "1", true, 15)});
        const Comparison comparison({&before}, {&after});
        COMPARE_TEXT(pathsOf(comparison, &RowPair::isNewlyFailing), "d new/c ");
        COMPARE_TEXT(pathsOf(comparison, &RowPair::isNewlyPassing), "new/b ");
        COMPARE_TEXT(pathsOf(comparison, &RowPair::hasOtherInput), "d ");
        COMPARE_TEXT(pathsOf(comparison, &RowPair::isGone) + pathsOf(comparison, &RowPair::isNew), "old/e new/f ");
        COMPARE_TEXT(comparison.conclusion(), "the same pass rate: 3 of 4 passed (75.0%)");
        const Shift& cost = comparison.shifts.at(0);
        QVERIFY(cost.count == 2 && cost.before == 15 && cost.after == 17 && cost.better == 1 && cost.worse == 1);
        COMPARE_TEXT(cost.worst->after->scenario, "new/a");
    }

    void everyRowIsInOnePairAndOneBar()
    {
        QRandomGenerator random(11);
        const auto name = [&random] { return std::to_string(random.bounded(25)); };
        for (int round = 0; round < 100; ++round) {
            std::array<StoredBatch, 2> batches{batchOf({}), batchOf({})};
            std::array<Summary, 2> summaries;
            for (std::size_t side = 0; side < 2; ++side)
                for (int count = random.bounded(40); count > 0; --count) {
                    BatchRow& row = batches[side].rows.emplace_back(rowOf(name(), name(), random.bounded(2) == 1));
                    row.scenarioId = name();
                    row.cause = name();
                    row.duration = row.endStep = std::floor(std::exp(random.bounded(0.2 * (round + 1))));
                    summaries[side].add(row);
                }
            std::multiset<const BatchRow*> seen;
            for (const Comparison comparison({&batches.front()}, {&batches.back()});
                 const RowPair& pair : comparison.pairs)
                seen.insert({pair.before, pair.after});
            for (std::size_t side = 0; side < 2; ++side) {
                QVERIFY(std::ranges::all_of(batches[side].rows,
                                            [&seen](const BatchRow& row) { return seen.count(&row) == 1; }));
                for (const Chart& chart : chartsOf(summaries)) {
                    Tally sum{chart.kind == Chart::Kind::Counts ? summaries[side].all.passed : 0};
                    for (const Tally& bar : chart.series[side])
                        sum += bar;
                    QVERIFY(sum == summaries[side].all && chart.labels.size() <= 12);
                }
            }
        }
    }

    void comparesTwoBatches()
    {
        const BatchRig rig;
        rig.addScenarios(6);
        QCOMPARE(rig.run("batch in -o a --planner idm --planner naive").code, 0);
        std::filesystem::rename(rig / "in", rig / "moved");
        QCOMPARE(rig.run("batch moved -o b --planner naive --vehicle 1").code, 0);
        const Outcome outcome = rig.run("compare a b/results.csv --planner idm --strict");
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.out,
                        "worse: 6 → 0 of 6 pass (-100.0 points), more than chance (p = 0.031)\n\nSettings\n"
                        "  planner: idm → naive\n  vehicle: BMW 320i → Ford Escort\n\nNewly failing (6)\n"
                        "  moved/s100.xml: PASS → collision: ");
        COMPARE_TEXT(rig.run("compare a b --strict").err, "idm of a is not compared\n");
        const QJsonDocument own = rig.run("compare a a --json").json();
        QCOMPARE(own["newlyFailing"].toArray().size(), 6);
        QCOMPARE(own["pValue"], 2.0 / 64);
    }

    void comparesTwoRuns()
    {
        const BatchRig rig;
        rig.addScenario("s.xml");
        rig.write("t.xml", replaced(rig.read("s.xml"), "my_cut-in", "other"));
        for (const QString run :
             {"s.xml -o a", "s.xml -o b --set jerk=50", "s.xml -o b --name n --planner naive", "t.xml -o c"})
            QCOMPARE(rig.run("plan " + run).code, 0);
        VERIFY_CONTAINS(rig.run("compare a b/planner_solution.xml").out,
                        "PASS → PASS\n\nSettings\n  weight jerk: 0 → 50\n");
        const QJsonDocument json = rig.run("compare b/n.xml a --json").json();
        QCOMPARE(json["newlyPassing"][0]["a"]["cause"], "collision");
        QVERIFY(json["changes"]["clearance"]["medianA"] == 0 && json["changes"]["clearance"]["better"] == 1);
        const Outcome unrelated = rig.run("compare a c");
        QCOMPARE(unrelated.code, 2);
        VERIFY_CONTAINS(unrelated.err, "has no scenario in common");
    }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "CompareTest.moc"

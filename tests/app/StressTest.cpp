#include "app/Lineage.h"
#include "app/edit/Differences.h"
#include "app/edit/OperationText.h"
#include "app/folder/Run.h"
#include "app/stress/Search.h"
#include "model/io/ScenarioReader.h"
#include "planner/ClosedLoop.h"
#include "tests/app/ScriptPlannerRig.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Scenes.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace egoscope;
using namespace egoscope::test;

class StressTest : public QObject, ScriptPlannerRig {
    Q_OBJECT

    /// By the files alone.
    void verifyFind(const QJsonValue& find) const
    {
        const std::filesystem::path folder = *scratch / find["folder"].toString().toStdString();
        const Run failing = openRun({folder});
        const Run witness = openRun({folder / "witness.xml"});
        QVERIFY(failing.scenarioPath.filename() == "scenario.xml" &&
                failing.solutionPath.filename() == "planner_solution.xml");
        QVERIFY(failing.verdict->hasFailure() && witness.verdict->hasPassed());
        COMPARE_TEXT(lineageOf(*failing.scenario).back().changes, find["operations"].toString().toStdString());
        const int shared = find["sharedUntil"].toInt();
        QVERIFY(shared > find["showsAt"].toInt());
        for (TimeStep step = 0; step <= shared; ++step)
            QVERIFY(failing.egos.front().stateAt(step)->pose() == witness.egos.front().stateAt(step)->pose());
        for (const Difference& difference :
             differencesBetween(readScenario(readFile(*scratch / "a.xml")), *failing.scenario))
            QVERIFY(difference.element != "obstacle" || difference.step.value_or(0) <= shared);
    }

private slots:
    void init()
    {
        scratch.emplace();
        scratch->write("a.xml", replaced(fixture("small-2018b.xml").bytes, "<x>60</x>", "<x>190</x>"));
    }

    void findsWitnessedFailuresAndRepeatsThem()
    {
        const QString arguments = "stress a.xml --prediction constant-velocity --finds 2 --json --strict -o ";
        const Outcome outcome = run(arguments + "out");
        QCOMPARE(outcome.code, 1);
        const QJsonArray finds = outcome.json()["scenarios"][0]["finds"].toArray();
        QCOMPARE(finds.size(), 2);
        for (const QJsonValue find : finds)
            verifyFind(find);

        const auto files = scratch->contents();
        QCOMPARE(run(arguments + "out").json()["scenarios"][0]["finds"].toArray(), finds);
        QVERIFY(scratch->contents() == files);
        QVERIFY(run(arguments + "out --seed 2").json()["scenarios"][0]["finds"].toArray() != finds);
    }

    void stressesAnOutsidePlanner()
    {
        scratch->write("w.yaml", "a: 1\n");
        add(R"("$EGOSCOPE" plan "$1" -o own --planner naive && cp own/planner_solution.xml "$2" && rm -r own)",
            "command: 'sh planner.sh {scenario} {out} {weights}'");
        const Outcome outcome = run("stress a.xml -o out --planner mine --json");
        QVERIFY2(outcome.json()["broken"].toInt() == 1, (outcome.out + outcome.err).c_str());
        verifyFind(outcome.json()["scenarios"][0]["finds"][0]);
        QCOMPARE(std::distance(std::filesystem::directory_iterator(*scratch / "out"), {}), 1);
    }

    void aCrashOnAVariantFailsTheGate()
    {
        scratch->write("w.yaml", "a: 1\n");
        add(R"(grep -q "variant of" "$1" && exit 3; "$EGOSCOPE" plan "$1" -o own && cp own/planner_solution.xml "$2")",
            "command: 'sh planner.sh {scenario} {out} {weights}'");
        const Outcome outcome = run("stress a.xml -o out --planner mine --budget 2 --strict");
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.out, "[CRASHED] a.xml: on 2 of 2 variants");
    }

    void saysWhatItDidNotSearch()
    {
        scratch->write("blocked.xml", fixture("small-2018b.xml").bytes);
        scratch->write("broken.xml", "<commonRoad");
        const Outcome outcome = run("stress blocked.xml broken.xml -o out --planner naive");
        QCOMPARE(outcome.code, 0);
        VERIFY_CONTAINS(outcome.out, "[FAILS ALREADY] blocked.xml: obstacle_collision");
        VERIFY_CONTAINS(outcome.err, "broken.xml");
        QCOMPARE(run("stress broken.xml -o out").code, 2);
    }

    void aFailureThatNeedsForesightHasNoWitness()
    {
        Scenario scenario = straightRoad();
        scenario.problems.front().goals.front().steps = {60, 60};
        scenario.obstacles = {fixedObstacle(5, Rectangle{4, 3, {40, 0}})};
        const Ego blind = egoOf(driven(scenario.problems.front(), 60), &scenario.problems.front(), scenario.dt);
        QCOMPARE(stress::findWitness(scenario, blind, 15).value().sharedUntil, 17);
        QVERIFY(!stress::findWitness(scenario, blind, 31)); // 2.7 m are left, and it needs 4.3.
    }

    void anEditShowsWhenItsLastOperationDoes()
    {
        const Scenario scenario = straightRoad();
        const Editor editor(scenario);
        const auto shows = [&](const char* text) {
            return stress::stepOfShowing(editor, editor.apply(readOperations(text)));
        };
        QCOMPARE(shows("add car ahead=30 brake new at=3 rate=4"), 31);
        QCOMPARE(shows("add pedestrian ahead=50 at=2 speed=2"), 22);
        QCOMPARE(shows("add parked"), 0);
        QCOMPARE(shows("ego speed=3"), 0);
    }

    void shrinksToTheWeakestChangeThatStillFails()
    {
        Scenario scenario = straightRoad();
        scenario.problems.front().goals.front().steps = {60, 60};
        scenario.obstacles = {movingCar(11, {{30, 0}}, 10)};
        const Solution held = solutionOf(scenario, {driven(scenario.problems.front(), 60)});
        const Ego ego = egosOf(scenario, held).front();
        const Editor editor(scenario);
        stress::Search search(editor, ego, 1, 1, [&](Edited& variant) {
            return variant.operations.front().rate > 3.3 ? std::optional(held) : std::nullopt;
        });
        // Four halvings of the rates from 1 to 8.
        const double rate = search.next().value().variant.operations.at(0).rate.value();
        QVERIFY2(rate > 3.3 && rate < 3.3 + 7.0 / 16, qPrintable(QString::number(rate)));
        QVERIFY(!search.next());
    }
};

QTEST_GUILESS_MAIN(StressTest)
#include "StressTest.moc"

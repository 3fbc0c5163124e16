#include "app/PlanScenario.h"

#include "app/Demo.h"
#include "app/folder/Run.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

const std::string& scenarioText()
{
    static const std::string text = fixture("small-2018b.xml").bytes;
    return text;
}

/// Plans a scenario that lies in the folder already, and gives the solution's name.
std::string planIn(const ScratchFolder& folder, const std::string& planner, const std::string& name = "scenario.xml",
                   const std::string& text = scenarioText())
{
    return planScenario({folder.write(name, text), folder.path(), {planner}}).solutionPath.filename();
}

} // namespace

class PlanScenarioTest : public QObject {
    Q_OBJECT

private slots:
    void theFolderOpensAsItIs()
    {
        const ScratchFolder folder;
        const PlanResult result =
            planScenario({folder.write("in/scene.xml", scenarioText()), folder / "new" / "results", {"idm"}, "my run"});
        COMPARE_TEXT(folder.read("new/results/scene.xml"), scenarioText());
        QCOMPARE(folder.contents().size(), 5U);

        const Run run = openRun({folder / "new" / "results"});
        QCOMPARE(run.solutionPath, folder / "new" / "results" / "my run.xml");
        QVERIFY(run.notices.empty() && result.notices.empty());
        COMPARE_TEXT(run.verdict->badge(), "PASS 7/7");
        COMPARE_TEXT(run.solution->benchmarkId, "KS2:SM1:ZAM_mycutin-1:2018b");
        COMPARE_TEXT(run.trace->solutionFingerprint, run.solution->fingerprint);
        COMPARE_TEXT(run.trace->scenarioFingerprint, run.scenario->fingerprint);
    }

    void replacesItsOwnRunAlsoAfterTheScenarioIsEdited()
    {
        const ScratchFolder folder;
        COMPARE_TEXT(planIn(folder, "naive"), "planner_solution.xml");
        COMPARE_TEXT(planIn(folder, "idm", "scenario.xml", replaced(scenarioText(), ">60<", ">61<")),
                     "planner_solution.xml");
        COMPARE_TEXT(openRun({folder.path()}).verdict->badge(), "PASS 7/7");
    }

    void neverReplacesTheUsersFiles_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("solution rewritten beside our trace")
            << "planner_solution.xml" << "<velocity>10" << "<velocity>11";
        QTest::newRow("solution half written") << "planner_solution.xml" << "</CommonRoadSolution>" << "";
        QTest::newRow("another producer") << "planner_solution.planning-trace.json" << "egoscope" << "mine";
        QTest::newRow("no fingerprint") << "planner_solution.planning-trace.json" << "solutionFingerprint" << "other";
        QTest::newRow("broken trace") << "planner_solution.planning-trace.json" << "{" << "";
    }

    void neverReplacesTheUsersFiles()
    {
        QFETCH(QString, name);
        QFETCH(QString, from);
        QFETCH(QString, to);
        const ScratchFolder folder;
        planIn(folder, "naive");
        folder.write(name.toStdString(),
                     replaced(folder.read(name.toStdString()), from.toStdString(), to.toStdString()));
        const auto before = folder.contents();

        COMPARE_TEXT(planIn(folder, "idm"), "planner_solution_2.xml");
        COMPARE_TEXT(planIn(folder, "idm"), "planner_solution_2.xml");
        QVERIFY(std::ranges::includes(folder.contents(), before));
    }

    void saysWhenItTakesAnotherName()
    {
        const ScratchFolder folder;
        folder.write("planner_solution.xml", "mine, with no trace");
        const PlanResult result = planScenario({folder.write("scenario.xml", scenarioText()), folder.path(), {"idm"}});
        VERIFY_CONTAINS(result.notices.at(0), "it is kept, and this run is planner_solution_2.xml");
        COMPARE_TEXT(folder.read("planner_solution.xml"), "mine, with no trace");
    }

    void keepsItsOwnRunWhenTheUserProtectsIt()
    {
        const ScratchFolder folder;
        planIn(folder, "naive");
        fs::permissions(folder / "planner_solution.xml", fs::perms::owner_read);
        COMPARE_TEXT(planIn(folder, "idm"), "planner_solution_2.xml");
        fs::rename(folder / "planner_solution_2.xml", folder / "archived");
        fs::create_symlink("archived", folder / "planner_solution_2.xml");
        COMPARE_TEXT(planIn(folder, "idm"), "planner_solution_3.xml");
    }

    void keepsAnotherToolsVerdictOnTheRunThatItReplaces()
    {
        const ScratchFolder folder;
        planIn(folder, "naive");
        const std::string official = replaced(folder.read("planner_solution.verdict.json"), "egoscope", "official");
        folder.write("planner_solution.verdict.json", official);
        COMPARE_TEXT(planIn(folder, "idm"), "planner_solution.xml");
        COMPARE_TEXT(folder.read("planner_solution.official.verdict.json"), official);
    }

    void keepsTheRunsOfOtherScenarios()
    {
        const ScratchFolder folder;
        planIn(folder, "idm", "a.xml");
        COMPARE_TEXT(planIn(folder, "idm", "same id.xml", replaced(scenarioText(), ">60<", ">61<")),
                     "planner_solution_2.xml");
        COMPARE_TEXT(planIn(folder, "idm", "z.xml", replaced(scenarioText(), "my_cut-in", "other")),
                     "planner_solution_3.xml");
    }

    void neverWritesOverTheScenario()
    {
        const ScratchFolder folder;
        const PlanResult result =
            planScenario({folder.write("in/run.xml", scenarioText()), folder / "out", {"idm"}, "run"});
        QCOMPARE(result.solutionPath, folder / "out" / "run_2.xml");
    }

    void aRefusalWritesNothing()
    {
        const ScratchFolder folder;
        const fs::path scenario = folder.write("in/scenario.xml", scenarioText());
        folder.write("scenario.xml", replaced(scenarioText(), ">60<", ">61<"));
        const auto before = folder.contents();
        const auto errorFor = [](const PlanRequest& request) {
            return errorOf([&] { std::ignore = planScenario(request); });
        };
        VERIFY_CONTAINS(errorFor({scenario, folder.path(), {"idm"}}), "scenario.xml: is not the scenario being planned");
        COMPARE_TEXT(errorFor({scenario, folder / "out", {"best"}}),
                     "there is no planner 'best'; choose one of lattice, idm, naive");
        VERIFY_CONTAINS(errorFor({scenario, folder / "out", {"idm"}, "../up"}), "'../up' cannot name a solution");
        QCOMPARE(folder.contents(), before);
    }

    void inEveryDemoNaiveCollidesAndIdmPasses()
    {
        const ScratchFolder root;
        QCOMPARE(demos().size(), 3U);
        for (const Demo& demo : demos()) {
            const Run run = openRun({prepareDemo(demo.name, root.path())});
            COMPARE_TEXT(run.verdict->badge(), "FAIL 1/7");
            QCOMPARE(run.verdict->find("obstacle_collision")->status, Status::Fail);
            COMPARE_TEXT(planScenario({run.scenarioPath, run.folder(), {"idm"}}).verdict->badge(), "PASS 7/7");

            const auto before = root.contents();
            QCOMPARE(prepareDemo(demo.name, root.path()), run.folder());
            QCOMPARE(root.contents(), before);
        }
    }
};

QTEST_GUILESS_MAIN(PlanScenarioTest)
#include "PlanScenarioTest.moc"

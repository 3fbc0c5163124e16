#include "app/PlanScenario.h"

#include "app/Demo.h"
#include "app/WeightsFile.h"
#include "app/folder/Run.h"
#include "model/io/TraceReader.h"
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

NamedValues latticeWeightsIn(const std::string& yaml)
{
    CostWeights weights;
    applyWeightsFile({"w.yaml", yaml}, weights);
    return weights.named();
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
        VERIFY_CONTAINS(errorFor({scenario, folder.path(), {"idm"}}),
                        "scenario.xml: is not the scenario being planned");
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

    void theTraceHoldsSettingsAndCandidates()
    {
        const ScratchFolder folder;
        const PlannerSettings settings{
            .prediction = Prediction::ConstantVelocity, .weights = CostWeights("comfort"), .candidates = 6};
        const PlanResult result =
            planScenario({folder.write("a.xml", scenarioText()), folder.path(), {"lattice", settings}, "run"});
        const Trace trace = readTrace(readFile(result.tracePath));
        COMPARE_TEXT(trace.planner.name + " " + trace.planner.prediction, "lattice constant-velocity");
        QVERIFY(std::ranges::is_permutation(trace.planner.weights, settings.weights.named()));
        bool namesTheObstacle = false;
        for (const TracePlan& plan : trace.tracks[0].plans) {
            QCOMPARE(plan.candidates.size(), 6);
            QVERIFY(plan.candidates[0].feasible && !plan.candidates[1].terms.empty() &&
                    !plan.candidates[1].kind.empty());
            namesTheObstacle = namesTheObstacle || std::ranges::any_of(plan.candidates, [](const Candidate& candidate) {
                                   return candidate.rejectedBy == "obstacle" && candidate.obstacleId == 2;
                               });
        }
        QVERIFY(namesTheObstacle);
    }

    void aPlannerThatGivesUpSaysWhy()
    {
        const ScratchFolder folder;
        const std::string& text = scenarioText();
        const std::size_t goal = text.find("<goalState>");
        const std::string noGoal = text.substr(0, goal) + text.substr(text.rfind("</planningProblem>"));
        const PlanResult result = planScenario({folder.write("a.xml", noGoal), folder.path(), {"lattice"}});
        QCOMPARE(result.notices, std::vector<std::string>{"lattice: the planning problem has no goal"});
        const Track track = readTrace(readFile(result.tracePath)).tracks[0];
        COMPARE_TEXT(track.failure, "the planning problem has no goal");
        QVERIFY(track.driven.size() > 10);
    }

    void weightsFilesAsPeopleSaveThem()
    {
        const NamedValues clean = latticeWeightsIn("cost_weights:\n  jerk: 0.5\n  velocity: 2\n");
        QCOMPARE(clean[1].second, 0.5);
        QCOMPARE(clean[8].second, 2);
        QCOMPARE(clean[9].second, 5);
        const QString text = "cost_weights:\r\n  jerk: 0.5\r\n  velocity: 2\r\n";
        for (const std::string& yaml :
             {std::string("\xEF\xBB\xBF") + text.toStdString(),
              "\xFF\xFE" + std::string(reinterpret_cast<const char*>(text.utf16()), 2 * text.size()),
              std::string("---\n# mine\nJerk:   +5e-1  # more\n\nvelocity: \"2.\"\n...\n"),
              std::string(R"({"cost_weights": {"jerk": 0.5, "velocity": 2.0}})"),
              std::string("cost_weights:\n  jerk: .5\n  velocity: 2\nexternal_cost_weights:\n  occ_pm: 0.0\n")})
            QVERIFY2(latticeWeightsIn(yaml) == clean, yaml.c_str());
    }

    void aBadWeightsFileNamesItsLine_data()
    {
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("error");
        QTest::newRow("unknown")
            << "cost_weights:\n  jerks: 1"
            << "w.yaml:2: there is no weight 'jerks'; choose one of acceleration, jerk, lateral_jerk,";
        QTest::newRow("not weighted") << "comfort: 1" << "w.yaml:1: there is no weight 'comfort'";
        QTest::newRow("comma") << "\njerk: 0,5" << "w.yaml:2: the weight jerk cannot be '0,5'; write a number";
        QTest::newRow("negative") << "jerk: -1" << "w.yaml:1: the weight jerk cannot be '-1'";
        QTest::newRow("not a number") << "jerk: nan" << "w.yaml:1: the weight jerk cannot be 'nan'";
        QTest::newRow("no value") << "jerk:" << "w.yaml:1: the weight jerk cannot be ''";
        QTest::newRow("twice") << "jerk: 1\nJERK: 2" << "w.yaml:2: 'JERK' is given twice";
        QTest::newRow("a list") << "- jerk" << "w.yaml:1: names with values are expected here";
        QTest::newRow("broken") << "jerk: [1\n" << "this is not YAML";
        QTest::newRow("two documents") << "jerk: 1\n---\njerk: 2" << "w.yaml:3: a second YAML document";
        QTest::newRow("occlusion") << "external_cost_weights:\n  occ_pm: 1" << "w.yaml:2: lattice has no term 'occ_pm'";
    }

    void aBadWeightsFileNamesItsLine()
    {
        QFETCH(QString, yaml);
        QFETCH(QString, error);
        VERIFY_CONTAINS(errorOf([&] { latticeWeightsIn(yaml.toStdString()); }), error.toStdString());
    }
};

QTEST_GUILESS_MAIN(PlanScenarioTest)
#include "PlanScenarioTest.moc"

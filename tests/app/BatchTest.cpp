#include "app/batch/Batch.h"

#include "app/WeightsFile.h"
#include "model/io/TraceReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

std::string scenarioText(const std::string& mark = "")
{
    return fixture("small-2018b.xml").bytes + "<!--" + mark + "-->";
}

std::vector<std::string> foldersOf(const BatchResult& result)
{
    std::vector<std::string> folders(result.rows.size());
    std::ranges::transform(result.rows, folders.begin(), [](const BatchRow& row) { return row.folder.string(); });
    return folders;
}

NamedValues weightsIn(const std::string& yaml)
{
    CostWeights weights;
    applyWeightsFile({"w.yaml", yaml}, weights);
    return weights.named();
}

} // namespace

class BatchTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachScenarioAFolderAndARow()
    {
        const ScratchFolder folder;
        for (const char* name : {"in/a/scenario.xml", "in/b/scenario.xml", "in/c/Scenario.XML", "in/scenario_2.xml",
                                 "in/.hidden.xml", "in/notes.txt"})
            folder.write(name, scenarioText(name));
        folder.write("in/broken.xml", "<commonRoad");
        std::ignore = planScenario({folder / "in/a/scenario.xml", folder / "in/a", {"naive"}});

        const BatchRequest request{{folder / "in", folder / "in/b/scenario.xml"}, folder / "in/out", {"lattice"}};
        for (int round = 0; round < 2; ++round) {
            const BatchResult result = runBatch(request);
            QCOMPARE(foldersOf(result),
                     (std::vector<std::string>{"scenario", "scenario_2", "broken", "Scenario_3", "scenario_2_2"}));
            QCOMPARE(std::ranges::count_if(result.rows, &BatchRow::hasPassed), 4);
            VERIFY_CONTAINS(result.rows[2].reason, "broken.xml:1: ");
            COMPARE_TEXT(result.rows[0].solution, "planner_solution.xml");
            QVERIFY(result.rows[0].figures->cycles > 10 && result.rows[0].figures->medianCandidates > 20);
        }
        const std::string table = folder.read("in/out/results.csv");
        QCOMPARE(std::ranges::count(table, '\n'), 6);
        VERIFY_CONTAINS(table, "a/scenario.xml,scenario,lattice,truth,true,,");
        VERIFY_CONTAINS(table, "broken.xml,broken,lattice,truth,false,,0,");
    }

    void anEditedScenarioGetsANewFolder()
    {
        const ScratchFolder folder;
        const BatchRequest request{{folder.write("a.xml", scenarioText())}, folder / "out", {"lattice"}};
        std::ignore = runBatch(request);
        folder.write("a.xml", scenarioText("edited"));
        const BatchResult result = runBatch(request);
        QVERIFY(result.rows[0].hasPassed);
        COMPARE_TEXT(result.rows[0].folder.string(), "a_2");
        COMPARE_TEXT(folder.read("out/a/a.xml"), scenarioText());
    }

    void namesStayTextInTheTable()
    {
        const ScratchFolder folder;
        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(folder.path());
        folder.write("=1+2,\"x\".xml", scenarioText());
        std::ignore = runBatch({{"=1+2,\"x\".xml"}, "out", {"naive"}});
        std::filesystem::current_path(before);
        VERIFY_CONTAINS(
            folder.read("out/results.csv"),
            "\n\"./=1+2,\"\"x\"\".xml\",\"_=1+2,\"\"x\"\"\",naive,constant-velocity,false,obstacle_collision,");
    }

    void theNumberOfJobsChangesNoTrajectory()
    {
        const ScratchFolder folder;
        for (int i = 0; i < 8; ++i)
            folder.write("in/" + std::to_string(i) + ".xml", replaced(scenarioText(), "timeStepSize=\"0.1\"",
                                                                      "timeStepSize=\"0.1" + std::to_string(i) + "\""));
        for (const unsigned jobs : {1, 4})
            std::ignore = runBatch({{folder / "in"},
                                    folder / std::to_string(jobs),
                                    {"lattice", {.prediction = Prediction::ConstantVelocity}},
                                    jobs});
        for (int i = 0; i < 8; ++i) {
            const std::string run = "/" + std::to_string(i) + "/planner_solution.xml";
            COMPARE_TEXT(folder.read("4" + run), folder.read("1" + run));
        }
    }

    void aBadRequestIsRefusedAndReplacesNothing()
    {
        const ScratchFolder folder;
        const std::filesystem::path scenario = folder.write("a.xml", scenarioText());
        folder.write("out/results.csv", "my,own\n");
        const auto contents = folder.contents();
        const auto errorFor = [](const BatchRequest& request) {
            return errorOf([&] { std::ignore = runBatch(request); });
        };
        VERIFY_CONTAINS(errorFor({{scenario}, folder / "out", {"lattice"}}),
                        "results.csv: is not the table of an egoscope batch");
        VERIFY_CONTAINS(errorFor({{scenario, folder / "b.xml"}, folder / "new", {"lattice"}}),
                        "b.xml: no such file or folder");
        VERIFY_CONTAINS(errorFor({{folder / "out"}, folder / "new", {"lattice"}}), "out: holds no CommonRoad scenario");
        VERIFY_CONTAINS(errorFor({{folder.path()}, folder.path(), {"lattice"}}),
                        "is both an input and the batch's folder");
        VERIFY_CONTAINS(errorFor({{scenario}, folder / "new", {"best"}}), "there is no planner 'best'");
        QVERIFY(folder.contents() == contents);
    }

    void canBeCancelled()
    {
        const ScratchFolder folder;
        for (const char* name : {"in/a.xml", "in/b.xml", "in/c.xml"})
            folder.write(name, scenarioText());
        std::stop_source source;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 std::ignore = runBatch({{folder / "in"}, folder / "out", {"lattice"}, 1},
                                                        {[&](double) { source.request_stop(); }, source.get_token()}));
        QVERIFY(std::filesystem::exists(folder / "out/a") && !std::filesystem::exists(folder / "out/b"));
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
        const std::string text = scenarioText();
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
        const NamedValues clean = weightsIn("cost_weights:\n  jerk: 0.5\n  velocity: 2\n");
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
            QVERIFY2(weightsIn(yaml) == clean, yaml.c_str());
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
        VERIFY_CONTAINS(errorOf([&] { weightsIn(yaml.toStdString()); }), error.toStdString());
    }
};

QTEST_APPLESS_MAIN(BatchTest)
#include "BatchTest.moc"

#include "tests/app/Program.h"
#include "tests/support/Fixtures.h"

#include <QJsonArray>

using namespace egoscope;
using namespace egoscope::test;

/// Runs the real program with no display, in a folder that holds scenario.xml and a run of `naive` as run.xml.
class CommandLineTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_folder;

    Outcome run(const QString& arguments, const QString& platform = {}) const
    {
        return Program(*m_folder, arguments, platform).finish();
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_folder->write("scenario.xml", fixture("small-2018b.xml").bytes);
        QCOMPARE(run("plan scenario.xml -o . --planner naive --name run").code, 0);
    }

    void verdictPrintsALineACheck()
    {
        const Outcome outcome = run("verdict scenario.xml run.xml -o \"new folder/вердикт.json\"");
        QCOMPARE(outcome.code, 0);
        COMPARE_TEXT(outcome.err, "");
        COMPARE_TEXT(outcome.out, "[PASS] solved_all_problems\n[PASS] goal_reached\n[PASS] "
                                  "starts_at_correct_state\n[FAIL] obstacle_collision t=56..64 obstacle=2\n"
                                  "[PASS] boundary_collision\n[PASS] ego_collision\n[PASS] solution_feasible\nwrote "
                                  "new folder/вердикт.json\n");
        VERIFY_CONTAINS(m_folder->read("new folder/вердикт.json"), "\"scenarioId\": \"ZAM_mycutin-1\"");
    }

    void weightsComeFromThePresetThenTheFileThenSet()
    {
        m_folder->write("w.yaml", "jerk: 3\nvelocity: 4\n");
        QCOMPARE(run("plan --set jerk=7 scenario.xml -o . --weights w.yaml --preset Comfort --strict").code, 0);
        const QJsonValue planner = QJsonDocument::fromJson(
            QByteArray::fromStdString(m_folder->read("planner_solution.planning-trace.json")))["planner"];
        QCOMPARE(planner["name"], "lattice");
        QCOMPARE(planner["prediction"], "truth");
        QCOMPARE(planner["weights"]["jerk"], 7);
        QCOMPARE(planner["weights"]["velocity"], 4);
        QCOMPARE(planner["weights"]["lateral_jerk"], 0.8);

        VERIFY_CONTAINS(run("plan scenario.xml -o . --set speed=1").err,
                        "there is no weight 'speed'; choose one of acceleration,");
        VERIFY_CONTAINS(run("plan scenario.xml -o . --prediction cv").err, "choose one of truth, constant-velocity");
        QCOMPARE(run("plan scenario.xml -o . --planner idm --preset comfort").code, 2);
    }

    void verdictAsJsonIsTheFile()
    {
        const Outcome outcome = run("verdict scenario.xml run.xml --json");
        COMPARE_TEXT(outcome.out, m_folder->read("run.verdict.json"));
        QCOMPARE(outcome.json()["checks"][3]["timeSteps"], QJsonValue(QJsonArray{56, 64}));
        QCOMPARE(outcome.json()["tool"]["name"], "egoscope");
        QVERIFY(QDateTime::fromString(outcome.json()["generatedAt"].toString(), "yyyy-MM-ddTHH:mm:ss'Z'").isValid());
    }

    void strictGatesOnAFailure()
    {
        QCOMPARE(run("verdict --strict scenario.xml run.xml").code, 1);
        QCOMPARE(run("plan scenario.xml -o . --planner naive --strict").code, 1);
        QCOMPARE(run("plan scenario.xml -o . --strict --json").json()["passed"], true);
        QCOMPARE(run("verdict --strict scenario.xml planner_solution.xml").code, 0);
    }

    void aSolutionForAnotherScenarioIsJudgedWithAWarning()
    {
        m_folder->write("run.xml", replaced(m_folder->read("run.xml"), "ZAM_mycutin-1", "ZAM_Other-1"));
        const Outcome outcome = run("verdict scenario.xml run.xml");
        QCOMPARE(outcome.code, 0);
        VERIFY_CONTAINS(outcome.err, "names the scenario 'ZAM_Other-1', but this one is 'my_cut-in'");
    }

    void explainSaysWhyInTextAndJsonAndWritesNothing()
    {
        const auto before = m_folder->contents();
        const std::string reason = "the ego's front touches parkedVehicle 2 at steps 56..64, closing at 10.0 m/s; full "
                                   "braking by step 51 would have avoided it";
        const Outcome text = run("explain scenario.xml run.xml --cost JB1");
        QCOMPARE(text.code, 0);
        VERIFY_CONTAINS(text.out, "[FAIL] obstacle_collision\n       " + reason + "\n");
        VERIFY_CONTAINS(text.out, "clearance                0.00 m at step 56, obstacle 2\n");
        VERIFY_CONTAINS(text.out, "cost JB1                 8\n");
        VERIFY_CONTAINS(m_folder->read("run.verdict.json"), reason);

        const QJsonDocument json = run("explain scenario.xml run.xml --json").json();
        const QJsonValue contact = json["checks"][3]["evidence"][0];
        QCOMPARE(contact["text"], shown(reason));
        QCOMPARE(contact["side"], "front");
        QCOMPARE(contact["lastBrakingStep"], 51);
        QCOMPARE(json["egos"][0]["cost"]["id"], "SM1");
        COMPARE_NEAR(json["egos"][0]["measures"]["clearance"]["values"][10].toDouble(), 58 - 10 - 2.254, 1e-9);
        QCOMPARE(m_folder->contents(), before);
    }

    void aBadScenarioIsToldFromABadPlanner()
    {
        QCOMPARE(run("info scenario.xml --strict").code, 0);
        m_folder->write("scenario.xml", replaced(m_folder->read("scenario.xml"), ">60<", ">1<"));
        QCOMPARE(run("info scenario.xml").code, 0);
        QCOMPARE(run("info scenario.xml --strict").code, 1);
        QCOMPARE(run("info scenario.xml --json").json()["lint"][0]["rule"], "starts_in_contact");
        VERIFY_CONTAINS(run("explain scenario.xml run.xml").out, "The scenario itself cannot be passed");
    }

    void infoGivesTheFacts()
    {
        VERIFY_CONTAINS(run("info scenario.xml").out,
                        "static       parkedVehicle 1\nproblem 3    starts at (0.00, 0.00), step 0, 10 m/s, heading 0 "
                        "rad\n  goal       anywhere, steps 70..80\n");
        QCOMPARE(run("info scenario.xml --json").json()["planningProblems"][0]["goals"][0]["timeSteps"],
                 QJsonValue(QJsonArray{70, 80}));
    }

    void theDemoIsCopiedAndRenderedWithNoDisplay()
    {
        const Outcome demo = run("demo junction");
        QCOMPARE(demo.code, 0);
        COMPARE_TEXT(demo.out, (*m_folder / "data/egoscope/demo/junction").string() + "\n");
        QCOMPARE(run("render data/egoscope/demo/junction -o out/picture.png --step 20").code, 0);
        QVERIFY(m_folder->read("out/picture.png").starts_with("\x89PNG"));
    }

    void aDisplayThatCannotBeOpenedGivesOneLine()
    {
        const Outcome outcome = run("run.xml", "xcb");
        QCOMPARE(outcome.code, 2);
        QVERIFY(outcome.err.starts_with("the display cannot be opened;") && std::ranges::count(outcome.err, '\n') == 1);
    }

    void everyCommandHasHelpWithAnExample()
    {
        for (const QString command : {"", "verdict", "explain", "plan", "info", "render", "demo"}) {
            const Outcome outcome = run(command + " --help");
            QCOMPARE(outcome.code, 0);
            VERIFY_CONTAINS(outcome.out, "Example: egoscope " + command.toStdString());
        }
    }

    void badInputGivesOneLineAndChangesNothing_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("verdict scenario.xml missing.xml") << "missing.xml: no such file";
        QTest::newRow("verdict empty.xml run.xml") << "empty.xml:1: the file is empty";
        QTest::newRow("verdict scenario.xml cut.xml -o run.verdict.json")
            << "cut.xml:5: the file ends before </CommonRoadSolution>";
        QTest::newRow("verdict scenario.xml nan.xml -o run.verdict.json") << "nan.xml:5: <x> is 'nan'";
        QTest::newRow("verdict run.xml scenario.xml") << "run.xml:1: this is a solution where a scenario is expected";
        QTest::newRow("verdict scenario.xml run.xml -o run.xml")
            << "run.xml: is being judged, and the verdict would replace it";
        QTest::newRow("verdict scenario.xml run.xml -o nan.xml")
            << "nan.xml: is a solution, which the verdict would replace";
        QTest::newRow("verdict scenario.xml run.xml -o planner.py")
            << "planner.py: is not a verdict, and would be replaced";
        QTest::newRow("verdict scenario.xml run.xml -o new/") << "new/: is a folder";
        QTest::newRow("verdict scenario.xml") << "SOLUTION is required; see egoscope verdict --help";
        QTest::newRow("plan run.xml -o . --name run") << "run.xml:1: this is a solution";
        QTest::newRow("plan scenario.xml -o run.xml") << "cannot be written";
        QTest::newRow("explain scenario.xml run.xml --cost XX9") << "there is no cost function 'XX9'; choose one of";
        QTest::newRow("info empty.xml") << "empty.xml:1: the file is empty";
        QTest::newRow("render nan.xml -o a.png") << "nan.xml:5: <x> is 'nan'";
        QTest::newRow("render run.xml -o scenario.xml") << "scenario.xml: names no format that can be written";
        QTest::newRow("demo nothing") << "there is no demo 'nothing'";
        QTest::newRow("verdikt scenario.xml run.xml") << "there is no command 'verdikt'";
        QTest::newRow("run.xml") << "there is no display";
    }

    void badInputGivesOneLineAndChangesNothing()
    {
        QFETCH(QString, message);
        const std::string solution = m_folder->read("run.xml");
        m_folder->write("empty.xml", "");
        m_folder->write("planner.py", "print()");
        m_folder->write("cut.xml", solution.substr(0, solution.find("</x>")));
        m_folder->write("nan.xml", replaced(solution, "<x>0<", "<x>nan<"));
        const auto before = m_folder->contents();

        const Outcome outcome = run(QTest::currentDataTag());
        QCOMPARE(outcome.code, 2);
        COMPARE_TEXT(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, message.toStdString());
        QCOMPARE(std::ranges::count(outcome.err, '\n'), 1);
        QCOMPARE(m_folder->contents(), before);
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "CommandLineTest.moc"

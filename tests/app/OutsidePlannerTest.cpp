#include "app/folder/Run.h"
#include "tests/app/ScriptPlannerRig.h"
#include "tests/support/Fixtures.h"

#include <QJsonArray>

#include <csignal>

using namespace egoscope;
using namespace egoscope::test;

namespace {

constexpr const char* ownWeights = "# Tuned by hand\ncost_weights:\n  jerk: 0.5  # soft\n  lane: 2\n";

/// Leaves a child, and a grandchild that has left the session and ignores requests to end.
constexpr const char* sprawl = R"(sleep 600 & echo $! > pids.new
(setsid sh -c 'trap "" TERM; echo $$ >> pids.new; mv pids.new pids; while :; do sleep 1; done' &)
while [ ! -e pids ]; do sleep 0.01; done
)";

/// As PlannerForge's runners do: it appends a row for each scenario, and copies the weights that it saw.
constexpr const char* forgeRunner = R"(
mkdir -p logs; echo "$3" >> calls; cp w.yaml seen.yaml
mkdir busy || exit 9
[ -e logs/score_overview.csv ] || echo 'scenario;agent;timestep;status;message;result;collision_type;colliding_object_id' > logs/score_overview.csv
for name in $(if [ "$3" = --batch ]; then cat "$2"; else basename "$2" .xml; fi); do
  mkdir -p logs/$name/cost
  case $name in
    crash) [ "$3" = --batch ] && echo 'ValueError: together' || echo 'ValueError: alone'; rmdir busy; exit 1;;
    hit) echo "hit;60000;12;5;collision;Failed;front_collision;7" >> logs/score_overview.csv;;
    *) echo "$name;60000;40;2;goal reached;SUCCESS;;" >> logs/score_overview.csv
       echo GIF89a > logs/$name/run.gif
       echo '{"trajectory_id:0": {"cost": 4, "costMap": {}}, "trajectory_id:1": {"cost": 1.5}}' > logs/$name/cost/cost_0.json
       echo '{"trajectory_id:0": {"cost": Infinity}, "trajectory_id:1": {"cost": 2}}' > logs/$name/cost/cost_1.json;;
  esac
done
sleep 0.05; rmdir busy
)";

} // namespace

/// The real program runs shell scripts as planners, in a folder that holds scenario.xml and w.yaml.
class OutsidePlannerTest : public QObject, ScriptPlannerRig {
    Q_OBJECT

    Outcome plan(const QString& more = {}) const { return run("plan scenario.xml -o out --planner mine " + more); }

    /// The script gets the scenario, the folder for its output, and the weights.
    void addPlanner(const std::string& script, const std::string& more = {}) const
    {
        add(script, "command: 'sh planner.sh {scenario} {out} {weights}', " + more);
    }

    void addForge(const std::string& script, const std::string& more = {}) const
    {
        add(script, "command: sh planner.sh, log_dir: ../../logs, " + more);
    }

    QStringList namesIn(const std::string& folder) const
    {
        return QDir(shown((*scratch / folder).string()))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    /// The number of the processes in the file `pids` that still run.
    int survivors() const
    {
        const QStringList pids = shown(read("pids")).split('\n', Qt::SkipEmptyParts);
        return pids.size() != 2
                   ? -1
                   : int(std::ranges::count_if(pids, [](const QString& pid) { return kill(pid.toInt(), 0) == 0; }));
    }

private slots:
    void init()
    {
        scratch.emplace();
        scratch->write("scenario.xml", fixture("small-2018b.xml").bytes);
        scratch->write("w.yaml", ownWeights);
        for (const QString planner : {"idm", "naive"})
            QCOMPARE(run("plan scenario.xml -o made --name " + planner + " --planner " + planner).code, 0);
    }

    void whatItWroteIsJudgedAndItsOwnVerdictIsNot()
    {
        addPlanner(R"(echo "to $GREETING"; echo err >&2; cp "$3" "$2/seen.yaml"
cp made/naive.xml made/naive.planning-trace.json "$2"; cp made/idm.verdict.json "$2/naive.verdict.json")",
                   "environment: {GREETING: you}");
        const Outcome outcome = plan("--set Jerk=3 --strict");
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.out, "[FAIL] obstacle_collision t=56..64 obstacle=2\n");
        COMPARE_TEXT(outcome.err, "to you\nerr\n");
        VERIFY_CONTAINS(read("out/planner_solution.log"), "\nto you\nerr\n[it finished in ");
        COMPARE_TEXT(read("out/planner_solution.files/seen.yaml"), replaced(ownWeights, "0.5", "3.0"));
        COMPARE_TEXT(read("w.yaml"), ownWeights);

        const Run opened = openRun({*scratch / "out"});
        QVERIFY(opened.trace && opened.notices.empty() && opened.verdict->hasFailure() && !opened.otherVerdict);
        QVERIFY((opened.report->weights == NamedValues{{"jerk", 3}, {"lane", 2}}));

        scratch->write("out/planner_solution.files/notes.txt", "mine");
        QCOMPARE(run("plan scenario.xml -o out").code, 0);
        QCOMPARE(namesIn("out/planner_solution.files"), QStringList{"notes.txt"});
    }

    void aSolutionBesideTheScenarioCounts()
    {
        addPlanner(R"x(cp made/idm.xml "$(dirname "$1")/mine.xml"; echo spoilt > "$1")x");
        QCOMPARE(plan("--strict").code, 0);
        QCOMPARE(namesIn("out"),
                 (QStringList{"planner_solution.log", "planner_solution.run.json", "planner_solution.verdict.json",
                              "planner_solution.xml", "scenario.xml"}));
        QVERIFY(read("scenario.xml") == read("out/scenario.xml") && read("scenario.xml") == read("made/scenario.xml"));
    }

    void noArgumentPassesThroughAShell()
    {
        addPlanner(R"(echo $#; basename "$1"; cp made/idm.xml "$2")");
        const std::string name = "$(touch a) `touch a`; touch a {out} '*.xml";
        scratch->write(name, read("scenario.xml"));
        const Outcome outcome =
            run(shown("plan \"" + name + '"' + " -o " + R"("x; touch a")" + " --planner mine --strict"));
        QCOMPARE(outcome.code, 0);
        COMPARE_TEXT(outcome.err, "3\n" + name + '\n');
        QVERIFY(!has("a"));
    }

    void aFailureIsARecordedResult_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("failure");
        QTest::newRow("code") << "seq 99; echo 'ValueError: no route'; seq 40; exit 3" << "crashed"
                              << "it exited with code 3: ValueError: no route";
        QTest::newRow("signal") << "printf '\\033[1mstep 7\\033[0m'; kill -SEGV $$" << "crashed"
                                << "it crashed with SIGSEGV: step 7";
        QTest::newRow("nothing") << "cat made/idm.verdict.json; read line; true" << "no solution"
                                 << "it finished, but left no solution";
        QTest::newRow("half") << "head -c 999 made/idm.xml > \"$2/a.xml\"" << "no solution"
                              << "its solution cannot be read: a.xml:";
    }

    void aFailureIsARecordedResult()
    {
        QFETCH(QString, script);
        QFETCH(QString, outcome);
        QFETCH(QString, failure);
        QCOMPARE(run("plan scenario.xml -o out").code, 0);
        addPlanner(script.toStdString());
        const Outcome result = plan("--json");
        QCOMPARE(result.code, 0);
        QCOMPARE(result.json()["passed"], false);
        QCOMPARE(result.json()["outcome"], outcome);
        VERIFY_CONTAINS(result.json()["failure"].toString().toStdString(), failure.toStdString());

        // The run before it must not pass for this one.
        const Run opened = openRun({*scratch / "out"});
        QVERIFY(!opened.solution && !opened.trace && !has("out/planner_solution.verdict.json"));
        QVERIFY(opened.notices.empty() && opened.choicesMade.empty());
        COMPARE_TEXT(opened.report->outcome(), outcome.toStdString());
        if (outcome == "crashed")
            QCOMPARE(std::ranges::count(opened.report->lastLines, failure.section(": ", 1).toStdString()), 1);
        QCOMPARE(run("plan scenario.xml -o out").code, 0);
        QCOMPARE(namesIn("out").size(), 4);
    }

    void aCrashAfterAGoodSolutionDoesNotPass()
    {
        addPlanner("cp made/idm.xml \"$2\"; exit 1");
        const Outcome outcome = plan("--strict");
        QCOMPARE(outcome.code, 1);
        VERIFY_CONTAINS(outcome.out, "[PASS] solution_feasible\n[crashed] it exited with code 1\n");
    }

    void onlyItsOwnRunsAreReplaced()
    {
        addPlanner("cp made/idm.xml \"$2\"");
        scratch->write("out/planner_solution.log", "mine");
        for (int round = 0; round < 2; ++round)
            VERIFY_CONTAINS(plan().out, "wrote out/planner_solution_2.xml");
        scratch->write("out/planner_solution_2.xml", read("made/naive.xml"));
        VERIFY_CONTAINS(plan().out, "wrote out/planner_solution_3.xml");
        QVERIFY(read("out/planner_solution.log") == "mine" &&
                read("out/planner_solution_2.xml") == read("made/naive.xml"));
        QVERIFY(!openRun({*scratch / "out/planner_solution_2.xml"}).report);
    }

    void nothingOutlivesTheRun_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("finished") << "" << "no solution";
        QTest::newRow("time-out") << "sleep 600" << "timed out";
    }

    void nothingOutlivesTheRun()
    {
        QFETCH(QString, ending);
        QFETCH(QString, outcome);
        addPlanner(sprawl + ending.toStdString(), ending.isEmpty() ? "" : "time_limit: 3");
        QCOMPARE(plan("--json").json()["outcome"], outcome);
        QCOMPARE(survivors(), 0);
    }

    void aFloodOfOutputIsCut()
    {
        addPlanner("yes | head -c 70000000; echo the end; exit 1");
        QCOMPARE(run("batch scenario.xml -o out --planner mine").code, 0);
        const std::string log = read("out/scenario/planner_solution.log");
        QVERIFY(log.size() < 68'000'000 && log.ends_with("y\nthe end\n[it exited with code 1]\n"));
    }

    void aKillEndsTheTreeAndRestoresTheWeights()
    {
        addForge(std::string(sprawl) + "sleep 600");
        Program program(*scratch, "plan scenario.xml -o out --planner mine --set jerk=3");
        QTRY_VERIFY_WITH_TIMEOUT(has("pids"), 30'000);
        COMPARE_TEXT(read("w.yaml"), replaced(ownWeights, "0.5", "3.0"));
        program.kill();
        program.finish();
        QTRY_COMPARE_WITH_TIMEOUT(namesIn("out"), QStringList(), 30'000);
        QCOMPARE(survivors(), 0);
        COMPARE_TEXT(read("w.yaml"), ownWeights);
    }

    void theNextRunRestoresWhatAPowerCutLeft()
    {
        addForge("kill -STOP $PPID; kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat) $PPID");
        QCOMPARE(plan("--set jerk=3").code, -1);
        QVERIFY(read("w.yaml") != ownWeights);
        addForge(forgeRunner);
        QCOMPARE(plan("--set lane=1").code, 0);
        COMPARE_TEXT(read("seen.yaml"), replaced(ownWeights, "lane: 2", "lane: 1"));
        COMPARE_TEXT(read("w.yaml"), ownWeights);
        QVERIFY(namesIn(".").filter("egoscope").isEmpty());
    }

    void anEditDuringTheRunIsKept()
    {
        addForge("echo '  more: 1' >> w.yaml");
        VERIFY_CONTAINS(plan("--set jerk=3").err, "the file from before that run is w.yaml.original");
        VERIFY_CONTAINS(read("w.yaml"), "more: 1");
        COMPARE_TEXT(read("w.yaml.original"), ownWeights);
    }

    void aClaimIsNeverAPass()
    {
        addForge(forgeRunner);
        for (int round = 0; round < 2; ++round) {
            const Outcome outcome = plan("--strict");
            QCOMPARE(outcome.code, 1);
            QVERIFY(outcome.out.starts_with("[self-reported] success: goal reached, at step 40; cost 3.5\nwrote"));
        }
        COMPARE_TEXT(read("out/planner_solution.files/run.gif"), "GIF89a\n");

        // What earlier runs left in the logs says nothing of this one.
        addForge("true");
        QCOMPARE(plan("--json").json()["outcome"], "no solution");
        QVERIFY(!has("out/planner_solution.files"));
        addForge("cd logs; (cat score_overview.csv; echo 'other,1,9,success') > new; mv new score_overview.csv");
        VERIFY_CONTAINS(plan().out,
                        "[no solution] it finished, but left no solution and no new row for 'scenario' in ");

        // The solution that was written last counts, whatever its name.
        addForge(R"(cd logs/scenario; mkdir a z; cp ../../made/idm.xml z/s.xml; touch -d '1 hour ago' z/s.xml
cp ../../made/naive.xml a/s.xml; echo 'scenario;1;9;success;;' > ../score_overview.csv)");
        const QJsonDocument judged = plan("--json").json();
        QCOMPARE(judged["claimed"], "success: at step 9");
        QCOMPARE(judged["failedChecks"].toArray(), QJsonArray{"obstacle_collision"});
    }

    void plannerForgeRunsGoOneAtATime()
    {
        addForge(forgeRunner);
        std::list<Program> programs;
        for (int i = 0; i < 4; ++i)
            programs.emplace_back(*scratch,
                                  QString("plan scenario.xml -o o%1 --planner mine --json --set jerk=%1").arg(i));
        for (Program& program : programs)
            QCOMPARE(program.finish().json()["outcome"], "self-reported");
        COMPARE_TEXT(read("w.yaml"), ownWeights);
    }

    void aBatchListsWhatThePlannerFindsByName()
    {
        addForge(forgeRunner, "scenario_folder: ../../in");
        for (const char* name : {"in/a.xml", "in/crash.xml", "in/hit.xml", "in/b.xml", "other/elsewhere.xml"})
            scratch->write(name, read("scenario.xml"));
        const Outcome outcome = run("batch in other -o out --planner mine");
        QCOMPARE(outcome.code, 0);
        COMPARE_TEXT(outcome.out,
                     "[self-reported] in/a.xml: success: goal reached, at step 40\n"
                     "[self-reported] in/b.xml: success: goal reached, at step 40\n"
                     "[crashed] in/crash.xml: it exited with code 1: ValueError: alone\n"
                     "[self-reported] in/hit.xml: failure: collision, at step 12, front_collision, with 7\n"
                     "[self-reported] other/elsewhere.xml: success: goal reached, at step 40\n"
                     "0 of 5 passed (0.0%)\nwrote out/results.csv\nwrote out/junit.xml\nwrote out/report.html\n");
        COMPARE_TEXT(read("calls"), "--batch\n\n\n\n");
        VERIFY_CONTAINS(read("out/results.csv"), ",\"success: goal reached, at step 40\",3.5");
    }

    void aBatchGivesEachRunItsOwnWeightsAndGoesOnAfterACrash()
    {
        addPlanner(
            R"(case "$1" in *bad.xml) exit 1;; esac; cp "$3" "$2"; echo spoilt > "$3"; "$EGOSCOPE" plan "$1" -o "$2")");
        for (const char* name : {"in/a.xml", "in/bad.xml", "in/c.xml"})
            scratch->write(name, read("scenario.xml"));
        QCOMPARE(run("batch in -o out --planner mine --preset comfort -j 3 --json").json()["passed"], 2);
        for (const std::string name : {"a", "c"})
            COMPARE_TEXT(read("out/" + name + "/planner_solution.files/w.yaml"), replaced(ownWeights, "0.5", "0.2"));
    }

    void aBadRequestRunsNothing()
    {
        addPlanner("touch ran");
        scratch->write("planners.yaml",
                       "planners: {here: {command: 'sh planner.sh {scenario}'}, gone: {command: './gone {scenario}'}}");
        const std::map<const char*, const char*> cases{
            {"mine --set speed=1", "there is no weight 'speed'; choose one of jerk, lane"},
            {"mine --set jerk=0,5", "the weight 'jerk' cannot be '0,5'"},
            {"mine --vehicle 1", "has its own settings"},
            {"here", "there is no planner 'here'; choose one of lattice, idm, naive, mine"},
            {"gone --planners planners.yaml", "gone that can be run"}};
        for (const auto& [arguments, error] : cases)
            for (const QString command : {"plan", "batch"}) {
                const Outcome outcome = run(command + " scenario.xml -o out --planner " + arguments);
                QCOMPARE(outcome.code, 2);
                VERIFY_CONTAINS(outcome.err, error);
            }
        QVERIFY(!has("ran") && !has("out"));
        QCOMPARE(run("plan scenario.xml -o out --planner here --planners planners.yaml").code, 0);
        QVERIFY(has("ran"));
    }
};

QTEST_GUILESS_MAIN(OutsidePlannerTest)
#include "OutsidePlannerTest.moc"

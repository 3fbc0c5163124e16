#include "tests/support/Corpus.h"

#include "app/PlanScenario.h"
#include "app/folder/Run.h"
#include "model/io/ScenarioReader.h"
#include "model/io/TraceReader.h"
#include "model/io/VerdictReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

class CorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (corpusFolder().empty())
            QSKIP("EGOSCOPE_CORPUS is not set");
    }

    void naiveCollidesAndIdmPassesOnTheConnectorsScenes()
    {
        for (const auto& [name, failure] :
             {std::pair{"straight_commonroad.xml", "[FAIL] obstacle_collision t=37..44 obstacle=2"},
              std::pair{"cutin_commonroad.xml", "[FAIL] obstacle_collision t=124..130 obstacle=15"}}) {
            const ScratchFolder folder;
            const fs::path scenario = corpusFolder() / "connector" / name;
            const Verdict naive = *planScenario({scenario, folder.path(), {"naive"}}).verdict;
            COMPARE_TEXT(naive.badge(), "FAIL 1/7");
            COMPARE_TEXT(naive.find("obstacle_collision")->summary(), failure);
            COMPARE_TEXT(planScenario({scenario, folder.path(), {"idm"}}).verdict->badge(), "PASS 7/7");
        }
    }

    void theConnectorsOwnFilesPairUp()
    {
        const Run run = openRun({corpusFolder() / "connector" / "cutin_solution.xml"});
        COMPARE_TEXT(run.scenarioPath.filename().string(), "cutin_commonroad.xml");
        QVERIFY(run.otherVerdict); // So our fingerprints are the connector's.
        for (const Check& official : run.otherVerdict->checks) {
            QCOMPARE(run.verdict->find(official.name)->status, official.status);
            QCOMPARE(run.verdict->find(official.name)->steps(), official.steps());
        }
        QVERIFY(!readTrace(readFile(corpusFolder() / "connector" / "candidates.planning-trace.json"))
                     .tracks.at(0)
                     .plans.at(0)
                     .candidates.empty());
    }

    void everyScenarioOpens()
    {
        for (const char* folder : {"planning", "solved", "breadth"}) {
            QVERIFY(!corpusFiles(folder).empty());
            for (const fs::path& path : corpusFiles(folder))
                COMPARE_TEXT(errorOf([&] { std::ignore = readScenario(readFile(path)); }), "no error");
        }
    }

    void idmDrivesEveryScenarioFeasibly()
    {
        for (const fs::path& path : corpusFiles("planning")) {
            const ScratchFolder folder;
            const Verdict verdict = *planScenario({path, folder.path(), {"idm"}}).verdict;
            for (const char* name : {"solved_all_problems", "starts_at_correct_state", "solution_feasible"})
                QVERIFY2(verdict.find(name)->status == Status::Pass, path.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(CorpusTest)
#include "CorpusTest.moc"

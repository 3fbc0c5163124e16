#include "app/JudgeSolution.h"
#include "app/PlanScenario.h"
#include "app/folder/Sidecars.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/ScratchFolder.h"

#include <fmt/format.h>

using namespace egoscope;
using namespace egoscope::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// Each test starts with scenario.xml, and with idm.xml and naive.xml beside their traces and verdicts.
class FolderTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_folder;

    fs::path at(const std::string& name) const { return *m_folder / name; }
    Run open(const std::string& name = "") const { return openRun({at(name)}); }
    std::string noticesOf(const std::string& name = "") const
    {
        Run run = open(name);
        std::ranges::copy(run.notices, std::back_inserter(run.choicesMade));
        return fmt::to_string(fmt::join(run.choicesMade, "\n"));
    }
    void edit(const std::string& name, std::string_view from, std::string_view to) const
    {
        m_folder->write(name, replaced(m_folder->read(name), from, to));
    }

private slots:
    void init()
    {
        m_folder.emplace();
        for (const char* planner : {"idm", "naive"})
            std::ignore = planScenario({m_folder->write("scenario.xml", fixture("small-2018b.xml").bytes),
                                        m_folder->path(),
                                        {planner},
                                        planner});
    }

    void takesTheFirstSolutionAndReportsTheRest()
    {
        QCOMPARE(open().tracePath, at("idm.planning-trace.json"));
        COMPARE_TEXT(noticesOf(), "2 solution files found; using idm.xml (naive.xml ignored)");
    }

    void anyFileOfARunOpensIt()
    {
        for (const char* name : {"naive.xml", "naive.verdict.json", "naive.planning-trace.json"}) {
            QCOMPARE(open(name).solutionPath, at("naive.xml"));
            QCOMPARE(open(name).tracePath, at("naive.planning-trace.json"));
        }
    }

    void pairsByContentAndId()
    {
        fs::rename(at("scenario.xml"), at("map.txt"));
        m_folder->write("a.xml", fixture("everything-2020a.xml").bytes);
        QVERIFY(!open().solution);
        VERIFY_CONTAINS(noticesOf(), "2 solution files for other scenarios ignored");
        QCOMPARE(open("naive.xml").scenarioPath, at("map.txt"));
    }

    void fingerprintsTellScenariosOfOneIdApart()
    {
        m_folder->write("a.xml", replaced(m_folder->read("scenario.xml"), ">60<", ">30<"));
        QCOMPARE(open("idm.xml").scenarioPath, at("scenario.xml"));
        QVERIFY(!open("a.xml").solution);
        m_folder->write("a.xml", m_folder->read("scenario.xml"));
        QCOMPARE(open("scenario.xml").solutionChoices.size(), 2U);
    }

    void theOnlyScenarioTakesAnySolutionAndSaysSo()
    {
        edit("scenario.xml", "my_cut-in", "renamed");
        VERIFY_CONTAINS(noticesOf(),
                        "idm.xml: warning: the solution names the scenario 'ZAM_mycutin-1', but this one is 'renamed'");
    }

    void aStaleTraceIsNeverShown()
    {
        m_folder->write("idm.xml", m_folder->read("naive.xml"));
        QVERIFY(!open().trace);
        COMPARE_TEXT(open().verdict->badge(), "FAIL 1/7");
        VERIFY_CONTAINS(noticesOf(), "idm.planning-trace.json: is stale");
        edit("scenario.xml", ">60<", ">61<");
        QVERIFY(!open("naive.xml").trace);
    }

    void withoutFingerprintsTheAgeDecides()
    {
        edit("idm.planning-trace.json", "solutionFingerprint", "other");
        fs::last_write_time(at("idm.xml"), fs::last_write_time(at("idm.planning-trace.json")) - 5s);
        QVERIFY(open().trace);
        fs::last_write_time(at("idm.xml"), fs::last_write_time(at("idm.planning-trace.json")) + 5s);
        QVERIFY(!open().trace);
    }

    void aTraceUnderAnotherNameNeedsItsFingerprint()
    {
        fs::rename(at("idm.planning-trace.json"), at("z.json"));
        QCOMPARE(open().tracePath, at("z.json"));
        edit("z.json", open().solution->fingerprint, "");
        QVERIFY(!open().trace);
    }

    void aTraceReplaysWithoutASolution()
    {
        fs::remove(at("idm.xml"));
        fs::remove(at("naive.xml"));
        QCOMPARE(open().tracePath, at("idm.planning-trace.json"));
        QVERIFY(!open().verdict);
    }

    void aBrokenSidecarIsNamedAndTheRunStillOpens()
    {
        edit("idm.planning-trace.json", "\"center\"", "\"middle\"");
        m_folder->write("idm.verdict.json", "");
        VERIFY_CONTAINS(noticesOf(), "idm.planning-trace.json: the top level needs a \"frame\"");
        VERIFY_CONTAINS(noticesOf(), "idm.verdict.json:1: the file is empty");
        QVERIFY(open().verdict);
    }

    void aBrokenScenarioOrSolutionIsAnError()
    {
        edit("idm.xml", "<x>0<", "<x>NaN<");
        VERIFY_CONTAINS(errorOf([&] { open(); }), "idm.xml:5: <x> is 'NaN'");
        QCOMPARE(openRun({.target = at(""), .scenarioOnly = true}).solutionChoices.size(), 2U);
        m_folder->write("scenario.xml", "");
        VERIFY_CONTAINS(errorOf([&] { open(); }), "scenario.xml:1: the file is empty");
        fs::remove(at("scenario.xml"));
        VERIFY_CONTAINS(errorOf([&] { open(); }), "there is no CommonRoad scenario in this folder");
    }

    void watchingRefreshesOnlyOurOwnVerdict()
    {
        edit("naive.verdict.json", "egoscope", "official");
        const std::string official = m_folder->read("naive.verdict.json");
        QVERIFY(open("naive.xml").otherVerdict);

        edit("scenario.xml", ">60<", ">30<");
        keepOwnVerdict(open("naive.xml"), WhenMissing::Leave);
        keepOwnVerdict(open("idm.xml"), WhenMissing::Leave);
        QVERIFY(!open("naive.xml").otherVerdict);
        COMPARE_TEXT(m_folder->read("naive.verdict.json"), official);
        VERIFY_CONTAINS(m_folder->read("idm.verdict.json"), open().scenario->fingerprint);
    }

    void judgingKeepsAnotherToolsFreshVerdict()
    {
        edit("naive.verdict.json", "egoscope", "official");
        const std::string official = m_folder->read("naive.verdict.json");
        for (int i = 0; i < 2; ++i)
            std::ignore = judgeSolution({at("scenario.xml"), at("naive.xml")});
        COMPARE_TEXT(m_folder->read("naive.official.verdict.json"), official);
        VERIFY_CONTAINS(m_folder->read("naive.verdict.json"), "egoscope");
        COMPARE_TEXT(open("naive.xml").otherVerdict->tool.name, "official");
    }
};

QTEST_GUILESS_MAIN(FolderTest)
#include "FolderTest.moc"

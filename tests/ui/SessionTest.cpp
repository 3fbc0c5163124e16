#include "app/session/Session.h"

#include "app/QtPaths.h"
#include "app/folder/Sidecars.h"
#include "model/io/VerdictReader.h"
#include "tests/support/Fixtures.h"
#include "tests/ui/DemoFolder.h"

#include <QSignalSpy>
#include <QTest>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

QString badgeOf(const Session& session)
{
    return session.run() && session.run()->verdict ? QString::fromStdString(session.run()->verdict->badge()) : "none";
}

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void reloadsOnceForABurstAndRefreshesOurVerdict()
    {
        const DemoFolder demo;
        QVERIFY(fs::last_write_time(verdictPathOf(demo.solution)) >= fs::last_write_time(demo.solution));
        const std::string idm = demo.solutionOf("idm");
        Session session;
        session.open(demo.path);
        QTRY_VERIFY(session.run());

        const QSignalSpy reloads(&session, &Session::runChanged);
        const QSignalSpy errors(&session, &Session::errorChanged);
        for (const std::size_t written : {std::size_t{0}, idm.size() / 2, idm.size()})
            demo.writeInPlace(demo.solution, idm.substr(0, written));
        QTRY_COMPARE(badgeOf(session), "PASS 7/7");
        QCOMPARE(readVerdict(readFile(verdictPathOf(demo.solution))).badge(), "PASS 7/7");

        demo.writeInPlace(demo.path / "planner.log", "done");
        QTest::qWait(300);
        QCOMPARE(reloads.size(), 1);
        QCOMPARE(errors.size(), 0);
    }

    void aTraceWithNoFingerprintGoesStaleWithTheScenario()
    {
        const DemoFolder demo;
        const fs::path trace = tracePathOf(demo.solution);
        const std::string bare = replaced(demo.read(trace), "scenarioFingerprint", "other");
        demo.writeInPlace(trace, bare);
        Session session;
        session.open(demo.path);
        QTRY_VERIFY(session.run() && session.run()->trace);
        demo.writeInPlace(demo.scenario, demo.read(demo.scenario) + "<!-- edited -->");
        QTRY_VERIFY(!session.run()->trace);
        demo.writeInPlace(trace, bare);
        QTRY_VERIFY(session.run()->trace);
    }

    void aGrowingLogDoesNotStirTheFolder()
    {
        const DemoFolder demo;
        demo.writeInPlace(demo.path / "planner.log", "start");
        FolderWatcher watcher;
        QSignalSpy stirs(&watcher, &FolderWatcher::stirred);
        watcher.watch({demo.path});
        QVERIFY(stirs.wait());
        demo.writeInPlace(demo.path / "planner.log", "start and more");
        QVERIFY(!stirs.wait(300));
    }

    void supersedesOneRunInAGestureEvenIfItsStartChangesNothing()
    {
        const DemoFolder demo;
        Session session;
        QStringList superseded;
        int runs = 0;
        connect(&session, &Session::runChanged, [&](const std::shared_ptr<const Presentation>& before) {
            ++runs;
            if (before)
                superseded << QString::fromStdString(before->replay.run().trace->planner.name);
        });
        session.open(demo.path);
        QTRY_COMPARE(runs, 1);
        for (const PlanOrder& order : {PlanOrder{{"naive"}}, PlanOrder{{"idm"}, true}, PlanOrder{{"lattice"}, true}}) {
            const int before = runs;
            session.plan(order);
            QTRY_VERIFY(runs > before);
        }
        QCOMPARE(superseded, QStringList{"naive"});
    }

    void showsTheSolutionWrittenLastAndThenStaysOnIt()
    {
        const DemoFolder demo;
        Session session;
        session.open(demo.path);
        QTRY_VERIFY(session.run());

        const fs::path later = demo.path / "z later.xml";
        demo.writeInPlace(later, demo.solutionOf("idm"));
        QTRY_COMPARE(session.run()->solutionPath, later);

        demo.removeResults();
        demo.writeInPlace(later, "");
        QTRY_COMPARE(session.error(), errorOfOpening(later));
        QCOMPARE(badgeOf(session), "PASS 7/7");
    }

    void followsAFolderBehindALink()
    {
        const DemoFolder demo;
        fs::create_directory_symlink(demo.path, demo.root / "latest");
        Session session;
        session.open(demo.root / "latest/");
        QTRY_VERIFY(session.run());
        demo.writeInPlace(demo.path / "z.xml", demo.solutionOf("idm"));
        QTRY_COMPARE(session.run()->solutionPath, demo.root / "latest/z.xml");
    }

    void outlivesItsFolder()
    {
        const DemoFolder demo;
        const std::string scenario = demo.read(demo.scenario);
        const std::string idm = demo.solutionOf("idm");
        Session session;
        session.open(demo.path);
        QTRY_VERIFY(session.run());

        fs::remove_all(demo.path);
        QTRY_VERIFY(!session.error().isEmpty());
        QCOMPARE(badgeOf(session), "FAIL 1/7");

        demo.writeInPlace(demo.scenario, scenario);
        demo.writeInPlace(demo.solution, idm);
        QTRY_COMPARE(badgeOf(session), "PASS 7/7");
        QCOMPARE(session.error(), "");
    }

    void showsTheScenarioWhileItsOnlySolutionIsBroken()
    {
        const DemoFolder demo;
        const std::string whole = demo.read(demo.solution);
        demo.writeInPlace(demo.solution, whole.substr(0, whole.size() / 2));
        Session session;
        session.open(demo.path);
        QTRY_VERIFY(session.run());
        QVERIFY(!session.run()->solution);
        QCOMPARE(session.error(), errorOfOpening(demo.path));

        demo.writeInPlace(demo.solution, whole);
        QTRY_COMPARE(badgeOf(session), "FAIL 1/7");
        QCOMPARE(session.error(), "");
    }

    void followsTheScenarioAfterItsSolutionIsDeleted()
    {
        const DemoFolder demo;
        Session session;
        session.open(demo.path);
        QTRY_COMPARE(badgeOf(session), "FAIL 1/7");
        demo.removeResults();
        QTRY_COMPARE(session.error(), toQString(demo.solution) + ": no such file; check the path");
        QCOMPARE(badgeOf(session), "FAIL 1/7");

        demo.writeInPlace(demo.scenario, demo.read(demo.scenario) + "\n");
        QTRY_VERIFY(!session.run()->solution);
        QCOMPARE(session.error(), "");
    }

    void opensATargetThatAppearsLater()
    {
        const DemoFolder demo;
        const fs::path target = demo.root / "not/yet";
        Session session;
        session.open(target);
        QTRY_COMPARE(session.error(), errorOfOpening(target));

        demo.writeInPlace(target / "scenario.xml", demo.read(demo.scenario));
        QTRY_VERIFY(session.run());
        QCOMPARE(session.error(), "");
    }

    void dropsASupersededResult()
    {
        const DemoFolder first;
        const DemoFolder second;
        Session session;
        const QSignalSpy runs(&session, &Session::runChanged);
        session.open(first.path);
        session.open(second.path);
        QTRY_VERIFY(session.run());
        QCOMPARE(session.run()->scenarioPath, second.scenario);
        QCOMPARE(runs.size(), 1);
    }

    void cancelsAndClosesWithoutAnErrorOrHalfARun()
    {
        const DemoFolder demo;
        {
            Session session;
            session.open(demo.path);
            QTRY_VERIFY(session.run());
            session.plan({{"idm"}});
            session.cancelPlanning();
            QTRY_VERIFY(!session.isPlanning());
            QCOMPARE(session.error(), "");
            session.plan({{"naive"}});
            QVERIFY(session.isPlanning());
        }
        QVERIFY(openRun({demo.path}).trace);
    }
};

QTEST_GUILESS_MAIN(SessionTest)
#include "SessionTest.moc"

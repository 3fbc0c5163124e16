#include "app/QtPaths.h"
#include "tests/support/Fixtures.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"
#include "ui/panels/TextLabel.h"
#include "ui/timeline/Timeline.h"

using namespace egoscope;
using namespace egoscope::test;

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void goesRoundTheLoop()
    {
        const DemoFolder demo;
        const std::string naive = demo.solutionOf("naive");
        const std::string idm = demo.solutionOf("idm");
        User user(demo.path);
        QCOMPARE(user.reads("badge"), "FAIL 1/7");

        const TimeStep collision = user.collisionStep();
        user.press(Qt::Key_N);
        QCOMPARE(user.step(), collision);
        User::turnWheel(&user.map, {300, 200});
        User::drag(&user.map, {200, 200}, {240, 180});
        const Camera camera = user.map.camera();

        user.choose("planner", "idm");
        user.clickButtonOf(user.window.commands().run);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");

        demo.writeInPlace(demo.solution, naive);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
        demo.writeByRename(demo.solution, idm);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        demo.writeInPlace(demo.solution, naive);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
        QCOMPARE(user.step(), collision);
        QCOMPARE(user.map.camera(), camera);
    }

    void showsTheExplanationAndSeeksToItsLines()
    {
        const DemoFolder demo;
        demo.writeInPlace(demo.scenario, replaced(demo.read(demo.scenario), "<lanelet id=\"2\">",
                                                  "<lanelet id=\"2\"><speedLimit>20</speedLimit>"));
        User user(demo.path);
        const Run& run = *user.bench.session.run();
        QStringList lines;
        for (const QLabel* label : user.window.findChildren<QLabel*>("evidence"))
            lines << label->text();
        QCOMPARE(lines, (QStringList{QString::fromStdString(run.verdict->find("obstacle_collision")->message),
                                     QString::fromStdString(run.analysis.findings.at(0).evidence.text)}));

        // The finding has a row of its own, below the seven checks.
        auto* timeline = user.window.findChild<Timeline*>();
        const QImage picture = timeline->grab().toImage();
        QCOMPARE(picture.pixelColor(int(timeline->axis().xOf(30)), picture.height() - 14), theme::findingColour());

        QTest::mouseClick(user.window.findChild<QLabel*>("clearance"), Qt::LeftButton);
        QCOMPARE(user.step(), user.collisionStep());
    }

    void keepsTheLastGoodRunBehindAnError()
    {
        const DemoFolder demo;
        const std::string good = demo.read(demo.solution);
        User user(demo.path);

        demo.writeInPlace(demo.solution, good.substr(0, good.size() / 2));
        QTRY_COMPARE(user.reads("error"), errorOfOpening(demo.solution));
        QVERIFY(user.reads("error").startsWith(toQString(demo.solution) + ':'));
        QCOMPARE(user.reads("badge"), "stale: FAIL 1/7");

        demo.writeInPlace(demo.solution, good);
        QTRY_COMPARE(user.reads("error"), "");
        QCOMPARE(user.reads("badge"), "FAIL 1/7");
    }

    void showsASolutionThatAppearsLater()
    {
        const DemoFolder demo;
        demo.removeResults();
        User user(demo.scenario);
        QCOMPARE(user.reads("badge"), "");
        demo.writeInPlace(demo.path / "mine.xml", demo.solutionOf("idm"));
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
    }

    void runsBesideAUsersOwnSolution()
    {
        const DemoFolder demo;
        const std::string own = demo.read(demo.solution);
        demo.removeResults();
        demo.writeInPlace(demo.solution, own);
        User user(demo.path);

        user.press(Qt::Key_R, Qt::ControlModifier);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(demo.read(demo.solution), own);
        QTRY_VERIFY(user.reads("notices").contains(toQString(user.bench.session.run()->solutionPath.filename())));

        user.clickRun(toQString(demo.solution.filename()));
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
    }

    void opensWhatIsDroppedAndShowsItsNameAsPlainText()
    {
        const DemoFolder demo;
        User user;
        user.dropOnMap(demo.solution);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");

        const std::filesystem::path bad = demo.root.write("<b>bold.xml", "");
        user.dropOnMap(bad);
        QTRY_COMPARE(user.reads("error"), errorOfOpening(bad));
        QCOMPARE(user.window.findChild<QLabel*>("error")->textFormat(), Qt::PlainText);
        QCOMPARE(user.reads("badge"), "FAIL 1/7");
    }

    void opensADemo()
    {
        const ScratchFolder data;
        qputenv("XDG_DATA_HOME", data.path().c_str());
        User user;
        QVERIFY(!user.window.commands().run->isEnabled());
        user.window.commands().demos.back()->trigger();
        QTRY_VERIFY(user.reads("badge").startsWith("FAIL"));
    }

    void movesThePlayheadByKeysTimelineAndEvidence()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_Left);
        QCOMPARE(user.step(), 9);
        user.press(Qt::Key_End);
        QCOMPARE(user.step(), user.bench.clock.steps().last);

        auto* timeline = user.window.findChild<Timeline*>();
        User::drag(timeline, {int(timeline->axis().xOf(5)), 10}, {int(timeline->axis().xOf(21)), 40});
        QCOMPARE(user.step(), 21);

        QTest::mouseClick(user.window.findChild<TextLabel*>("evidence"), Qt::LeftButton);
        QCOMPARE(user.step(), user.collisionStep());

        user.press(Qt::Key_Home);
        user.press(Qt::Key_BracketRight);
        QCOMPARE(PlaybackClock::speeds.at(user.bench.clock.speedIndex()), 2);
        user.press(Qt::Key_Space);
        QTRY_VERIFY(user.step() > 0);
    }

    void followsZoomsPansAndFits()
    {
        const DemoFolder demo;
        User user(demo.path);
        const Replay replay(user.bench.session.run());
        user.press(Qt::Key_N);
        QVERIFY(user.window.commands().follow->isChecked());
        QVERIFY(distance(user.map.camera().centre, replay.egoPose(user.step())->position) < 1e-9);

        const Camera before = user.map.camera();
        const Point underCursor = user.map.projection().worldAt({300, 200});
        QVERIFY(underCursor.x < before.centre.x && underCursor.y > before.centre.y);
        User::turnWheel(&user.map, {300, 200});
        QCOMPARE(user.map.camera().scale, 1.25 * before.scale);
        QVERIFY(distance(user.map.projection().worldAt({300, 200}), underCursor) < 1e-9);

        User::drag(&user.map, {300, 200}, {350, 170});
        QVERIFY(distance(user.map.projection().worldAt({350, 170}), underCursor) < 1e-9);
        QVERIFY(!user.window.commands().follow->isChecked());

        user.press(Qt::Key_M);
        QCOMPARE(user.map.camera(), Camera::fitting(replay.scenario().bounds(), user.map.size()));
        user.press(Qt::Key_E);
        QCOMPARE(user.map.camera().centre, replay.egoPose(user.step())->position);
    }
};

QTEST_MAIN(WindowTest)
#include "WindowTest.moc"

#include "app/DataFolder.h"
#include "app/drawing/Look.h"
#include "app/edit/OperationText.h"
#include "app/edit/Variant.h"
#include "tests/support/Assertions.h"
#include "tests/ui/Author.h"
#include "tests/ui/DemoFolder.h"
#include "ui/Theme.h"

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("XDG_DATA_HOME", m_data.path().c_str()); }

    void dragsAVehicleAtThePlayheadAndUndoes()
    {
        const DemoFolder demo;
        Author user(demo.path);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        const Point from = user.placeOf(12, 10);
        const Point to = user.placeOf(12, 30);
        const QPoint pixel = user.pixelOf(to);
        user.hold(from, to);
        QVERIFY(user.bench.edits.preview().scenario && user.listed().isEmpty());
        user.letGo(to);
        QVERIFY2(user.listed().startsWith("shift 12 x=") && user.listed().endsWith(" at=1"), qPrintable(user.listed()));
        COMPARE_NEAR(distance(user.placeOf(12, 10), to), 0, 1);
        QApplication::processEvents();
        QVERIFY(user.pixelOf(to) == pixel && user.step() == 10);
        QVERIFY(user.inspects().contains("12"));
        QVERIFY(user.reads("badge").isEmpty() && user.runs().isEmpty() && !user.bench.stage().replay().hasPlans());

        user.move(to, user.placeOf(12, 20));
        QCOMPARE(user.bench.edits.operations().size(), 1);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        COMPARE_NEAR(distance(user.placeOf(12, 10), to), 0, 1);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
        QVERIFY(user.placeOf(12, 10) == from && user.listed().isEmpty());
        user.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::qWait(100); // The original's run, which the undo asked for, must not come back over it.
        COMPARE_NEAR(distance(user.placeOf(12, 10), to), 0, 1);
        QVERIFY(user.reads("badge").isEmpty());
    }

    void pansWhereThereIsNothingToDrag()
    {
        const DemoFolder demo;
        Author user(demo.path);
        Camera camera = user.map.camera();
        user.move({150, 30}, {170, 30});
        QVERIFY(std::exchange(camera, user.map.camera()) != camera);
        user.press(Qt::Key_F2);
        user.move(user.placeOf(12, 0), user.placeOf(12, 20));
        QVERIFY(user.map.camera() != camera && user.listed().isEmpty());
    }

    void showsARefusalWhileDraggingAndCancels()
    {
        const DemoFolder demo;
        Author user(demo.path);
        const Point offRoad{130, 40};
        const int red = User::pixelsOf(user.map, theme::colourOf(look::alarm));
        user.hold(user.placeOf(12, 0), offRoad);
        VERIFY_CONTAINS(user.bench.edits.preview().refusal, "no lane");
        QVERIFY(User::pixelsOf(user.map, theme::colourOf(look::alarm)) > red + 40);
        user.letGo(offRoad);
        QVERIFY(user.reads("editRefusal").contains("no lane") && user.listed().isEmpty());
        QCOMPARE(user.reads("badge"), "FAIL 1/7");

        const Camera camera = user.map.camera();
        user.hold(user.placeOf(12, 0), user.placeOf(12, 20));
        user.press(Qt::Key_Escape);
        QVERIFY(!user.bench.edits.preview().scenario);
        QTest::mouseMove(&user.map, user.pixelOf(user.placeOf(12, 30)));
        user.letGo(user.placeOf(12, 30));
        QVERIFY(user.listed().isEmpty() && user.map.camera() == camera);
    }

    void dragsTheEgoAndTheGoal()
    {
        const DemoFolder demo;
        Author user(demo.path);
        const Point start{20, -6.4};
        const Point goal{230, -10.3};
        user.move(user.scenario().problems.front().initial.pose.position, start);
        COMPARE_NEAR(distance(user.scenario().problems.front().initial.pose.position, start), 0, 1);
        user.move({270, -9}, goal);
        COMPARE_NEAR(distance(centreOf(user.scenario().problems.front().goals.front().region.front()), goal), 0, 1);
        QCOMPARE(user.bench.edits.operations().size(), 2);
    }

    void reroutesByTheHandleAndWithShift()
    {
        const DemoFolder demo("junction");
        Author user(demo.path);
        const Point straightOn{35, -1.75};
        user.clickAt(user.placeOf(201, 0));
        user.move(user.placeOf(201, 150), straightOn);
        QVERIFY2(user.listed().startsWith("reroute 201 x="), qPrintable(user.reads("editRefusal")));
        QVERIFY(user.obstacle(201)->states.back().pose.position.x > 15);
        user.move(user.placeOf(201, 0), {-1.75, -35}, Qt::ShiftModifier);
        QVERIFY2(user.obstacle(201)->states.back().pose.position.y < -15, qPrintable(user.reads("editRefusal")));
    }

    void editsByTheContextMenuAndDelete()
    {
        const DemoFolder demo;
        Author user(demo.path);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.pick(user.placeOf(12, 10), {"Brake"});
        QCOMPARE(user.listed(), "brake 12 at=1 rate=4");
        user.pick(user.placeOf(13, 10), {"Behave", "Cautious"});
        QVERIFY(user.listed().endsWith("; behave 13 cautious"));

        user.pick({150, 30}, {"Start the ego at", "26 m/s"});
        user.pick({150, 30}, {"Open the goal at 1 s"});
        QVERIFY2(user.listed().endsWith("; ego speed=26; goal from=1"), qPrintable(user.listed()));

        const Point free{300, -11.7};
        user.pick(free, {"Add bus"});
        const Obstacle& bus = user.scenario().obstacles.back();
        QVERIFY(bus.type == "bus" && user.bench.stage().selectedObstacle() == &bus);
        COMPARE_NEAR(distance(user.placeOf(bus.id, user.step()), free), 0, 2);

        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        user.clickAt(user.placeOf(14, 0));
        user.press(Qt::Key_Delete);
        user.settle();
        QVERIFY(!user.obstacle(14) && !user.bench.stage().selected);
    }

    void typesOperationsAndChangesThemInTheForm()
    {
        const DemoFolder demo;
        Author user(demo.path);
        const auto* line = user.window.findChild<QLineEdit*>("operation");
        user.enter("<b>brake</b> 12");
        QVERIFY(user.reads("editRefusal").contains("<b>brake</b>") && !line->text().isEmpty());
        user.enter("brake 12 at=2; remove 14");
        QCOMPARE(user.listed(), "brake 12 at=2 rate=4; remove 14");
        QVERIFY(user.reads("editRefusal").isEmpty() && line->text().isEmpty());

        user.fill("to", "36 km/h");
        QCOMPARE(user.listed(), "brake 12 at=2 rate=4 to=10; remove 14");
        COMPARE_NEAR(*user.obstacle(12)->states.back().speed, 10, 0.1);
        user.fill("rate", "99");
        QVERIFY(user.reads("editRefusal").contains("out of range"));
        QCOMPARE(user.listed(), "brake 12 at=2 rate=4 to=10; remove 14");

        user.window.findChild<QListWidget*>("operations")->setFocus();
        user.press(Qt::Key_Delete);
        user.settle();
        QCOMPARE(user.listed(), "remove 14");
        user.enter("remove 13");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.listed(), "remove 14");
    }

    void savesWhatTheCommandLineWould()
    {
        const DemoFolder demo;
        const std::string original = demo.read(demo.scenario);
        Author user(demo.path);
        user.enter("brake 12; add car ahead=200");
        const QString operations = user.listed();
        user.bench.edits.save(demo.scenario);
        QTRY_VERIFY(user.reads("editRefusal").contains("is the original"));

        const fs::path variant = demo.path / "variant.xml";
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.answerFileDialog(variant);
        QTRY_COMPARE(user.window.windowTitle(), "variant.xml — egoscope");
        QVERIFY(user.runs().isEmpty() && user.reads("badge").isEmpty());
        QCOMPARE(user.listed(), operations);
        std::ignore = editScenario({demo.scenario, readOperations(operations.toStdString()), demo.root / "typed.xml"});
        QVERIFY(demo.read(variant) == demo.root.read("typed.xml") && demo.read(demo.scenario) == original);
        QVERIFY(user.window.close());
    }

    void runsUnsavedEditsInOneStep()
    {
        const DemoFolder demo;
        const auto countFiles = [&demo] { return std::distance(fs::directory_iterator(demo.path), {}); };
        const auto files = countFiles();
        Author user(demo.path);
        user.enter("remove 11");
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        const fs::path first = user.bench.session.run()->scenarioPath;
        QVERIFY(first.parent_path().parent_path() == dataFolder() / "variants" && countFiles() == files);
        QVERIFY(!user.obstacle(11) && !user.bench.stage().other);

        user.enter("remove 14");
        QVERIFY(user.reads("badge").isEmpty());
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(lineageOf(user.scenario()).size(), 1);
        COMPARE_TEXT(lineageOf(user.scenario()).front().changes, "remove 11; remove 14");

        user.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY(user.bench.stage().replay().run().scenarioPath == first);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
    }

    void keepsEditingTheRecordingInReactiveTraffic()
    {
        const DemoFolder demo;
        Author user(demo.path);
        const auto plan = [&user] {
            const std::shared_ptr<const Run> before = user.bench.session.run();
            user.press(Qt::Key_F5);
            QTRY_VERIFY(user.bench.session.run() != before && !user.bench.session.isPlanning() &&
                        !user.reads("badge").isEmpty());
        };
        user.press(Qt::Key_2, Qt::AltModifier);
        user.choose("traffic", "reactive");
        for (int run = 0; run < 2; ++run) {
            plan();
            QTRY_VERIFY(user.window.windowTitle().contains(".played.xml"));
            QCOMPARE(lineageOf(user.scenario()).size(), 1);
        }

        user.enter("remove 14");
        plan();
        QCOMPARE(user.listed(), "remove 14");
        QCOMPARE(lineageOf(user.scenario()).size(), 2);
        COMPARE_TEXT(lineageOf(user.scenario()).front().changes, "remove 14");

        user.press(Qt::Key_2, Qt::AltModifier);
        user.choose("traffic", "recorded");
        plan();
        QTRY_COMPARE(lineageOf(user.scenario()).size(), 1);
        QVERIFY(user.listed() == "remove 14" && user.bench.session.error().isEmpty());
    }

    void runsWithAValueThatIsStillBeingTyped()
    {
        const DemoFolder demo;
        Author user(demo.path);
        user.enter("brake 12 at=2");
        user.press(Qt::Key_Tab);
        user.press(Qt::Key_Tab);
        user.type("3");
        user.press(Qt::Key_F5);
        QTRY_VERIFY(!user.reads("badge").isEmpty());
        COMPARE_TEXT(lineageOf(user.scenario()).front().changes, "brake 12 at=3 rate=4");
    }

    void asksBeforeLosingEdits()
    {
        const DemoFolder demo;
        const DemoFolder other("junction");
        Author user(demo.path);
        user.enter("remove 11");
        user.press(Qt::Key_Q, Qt::ControlModifier);
        user.answer(QMessageBox::Cancel);
        user.dropOnMap(other.path);
        user.answer(QMessageBox::Cancel);
        QVERIFY(user.window.isVisible() && user.listed() == "remove 11" && user.obstacle(12));

        user.dropOnMap(other.path);
        user.answer(QMessageBox::Discard);
        QTRY_VERIFY(user.obstacle(201));
        QVERIFY(user.listed().isEmpty() && !user.window.commands().undo->isEnabled());

        user.enter("remove 203");
        user.dropOnMap(demo.path);
        user.answer(QMessageBox::Save);
        user.answerFileDialog(other.root / "kept.xml");
        QTRY_VERIFY(user.obstacle(11));
        VERIFY_CONTAINS(other.root.read("kept.xml"), ": remove 203");

        user.enter("remove 11");
        user.press(Qt::Key_Q, Qt::ControlModifier);
        user.answer(QMessageBox::Discard);
        QVERIFY(!user.window.isVisible());
    }

    void keepsEditsWhenTheDiskChanges()
    {
        const DemoFolder demo;
        Author user(demo.path);
        user.enter("remove 11");
        const std::shared_ptr<const Run> before = user.bench.session.run();
        demo.writeByRename(demo.solution, demo.solutionOf("lattice"));
        QTRY_VERIFY(user.bench.session.run() != before);
        QVERIFY(user.reads("badge").isEmpty() && user.reads("editNotices").isEmpty() && !user.bench.stage().other);

        user.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        user.press(Qt::Key_Y, Qt::ControlModifier);

        demo.writeByRename(demo.scenario, demo.read(demo.scenario) + "<!-- changed -->");
        QTRY_VERIFY(user.reads("editNotices").contains("changed on disk"));
        QVERIFY(user.listed() == "remove 11" && !user.obstacle(11) && user.reads("badge").isEmpty());
    }

private:
    ScratchFolder m_data;
};

QTEST_MAIN(EditingTest)
#include "EditingTest.moc"

#include "app/drawing/Look.h"
#include "checker/lint/Lint.h"
#include "model/io/ScenarioReader.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/Maker.h"
#include "ui/Theme.h"

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

struct Drawer : Maker {
    /// From an empty window to a new scenario of that shape.
    explicit Drawer(const QString& shape = "straight road")
    {
        press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY(dialog());
        click(shape);
        createAndOpen();
    }

    [[nodiscard]] const Polyline& points() const { return bench.edits.sketch().value().roads.front(); }

    void save(const fs::path& path)
    {
        press(Qt::Key_S, Qt::ControlModifier);
        answerFileDialog(path);
        settle();
    }
};

} // namespace

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_home.emplace(); }

    void getsFromNothingToAJudgedRun()
    {
        for (const char* shape : {"straight road", "bend", "crossing"}) {
            Drawer user(shape);
            QVERIFY(user.bench.isEditing());
            QCOMPARE(user.window.windowTitle(), "New scenario — egoscope");
            for (const Point point : user.points())
                QVERIFY(user.map.rect().contains(user.pixelOf(point)));
            user.run();
            QVERIFY(user.bench.session.run()->verdict->hasPassed());
            QVERIFY(user.window.close()); // Nothing was drawn that could be lost.
        }
    }

    void theEmptyWindowOffersItWithAChoiceOfLanes()
    {
        Maker user;
        const QList<QPushButton*> buttons = user.window.findChildren<QPushButton*>();
        QTest::mouseClick(*std::ranges::find(buttons, QString("New Scenario…"), &QPushButton::text), Qt::LeftButton);
        QTRY_VERIFY(user.dialog());
        user.write("road_lanes", "3");
        user.write("road_oncoming", "0");
        user.write("road_limit", "100");
        QTRY_VERIFY(User::pixelsOf(*user.control<Preview>(), theme::colourOf(look::road.fill)) > 1000);
        user.createAndOpen();
        QCOMPARE(user.scenario().lanelets.size(), 3U);
        COMPARE_NEAR(user.scenario().lanelets[0].speedLimit.value(), 100 / 3.6, 1e-3);
    }

    void addsDragsAndRemovesPointsWithUndo()
    {
        Drawer user;
        user.hold({90, 0}, {90, 25});
        QVERIFY(User::pixelsOf(user.map, theme::colourOf(look::preview.stroke.colour)) > 300);
        user.letGo({90, 25});
        QCOMPARE(user.points().size(), 3U);
        COMPARE_NEAR(user.scenario().bounds().high.y, 28.5, 0.5);
        user.move(user.points()[2], {170, 30});
        COMPARE_NEAR(distance(user.points()[2], {170, 30}), 0, 0.5);
        user.pick({45, 30}, {"Lead the road through here"});
        COMPARE_NEAR(distance(user.points().at(1), {45, 30}), 0, 0.5);
        user.pick(user.points()[2], {"Remove this point"});
        QCOMPARE(user.points().size(), 3U);

        for (int i = 0; i < 4; ++i)
            user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.points() == Polyline({{0, 0}, {180, 0}}));
        COMPARE_NEAR(user.scenario().bounds().high.y, 3.5, 1e-6);
        user.press(Qt::Key_Y, Qt::ControlModifier);
        COMPARE_NEAR(user.scenario().bounds().high.y, 28.5, 0.5);
    }

    void refusesARoadThatCannotBeDriven()
    {
        Drawer user("bend");
        const Polyline before = roadsOf(RoadShape::Bend, 50).front();
        user.hold(before[2], {20, 12});
        VERIFY_CONTAINS(user.bench.edits.preview().refusal, "too tight");
        user.letGo({20, 12});
        VERIFY_CONTAINS(user.reads("editRefusal").toStdString(), "too tight");
        user.write("road_points_1", "0,0 100", Qt::Key_Return);
        VERIFY_CONTAINS(user.reads("editRefusal").toStdString(), "is no point");
        QVERIFY(user.points() == before);

        user.write("road_points_1", "0,0 30,18 60,0", Qt::Key_Return);
        user.settle();
        user.write("road_lanes", "4");
        user.write("road_oncoming", "4");
        user.settle();
        VERIFY_CONTAINS(user.reads("editRefusal").toStdString(), "too tight");
        QCOMPARE(user.control<QSpinBox>("road_oncoming")->value(), 1);
    }

    void trafficFollowsTheRoadOrIsNamed()
    {
        Drawer user;
        user.pick({60, -2}, {"Add car"});
        user.pick({150, 2}, {"Add truck"});
        user.move({90, 0}, {90, 30});
        QVERIFY(user.placeOf(101, 0).y > 20 && user.placeOf(102, 0).y > 10);
        QCOMPARE(user.reads("editRefusal"), "");

        user.write("road_oncoming", "0");
        user.settle();
        VERIFY_CONTAINS(user.reads("editRefusal").toStdString(), "left out \"add truck");
        QCOMPARE(user.scenario().obstacles.size(), 1U);
        user.map.setFocus();
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.scenario().obstacles.size(), 2U);
        QCOMPARE(user.control<QSpinBox>("road_oncoming")->value(), 1);
    }

    void asksBeforeLeavingEvenAfterARun()
    {
        const DemoFolder demo;
        Drawer user;
        user.move({90, 0}, {90, 20});
        user.run();
        QVERIFY(!user.window.close());
        user.answer(QMessageBox::Cancel);
        user.bench.open(demo.path);
        user.answer(QMessageBox::Save);
        user.answerFileDialog(*m_home / "mine.xml");
        QTRY_COMPARE(user.bench.session.run()->scenarioPath, demo.scenario);
        QVERIFY(!user.bench.edits.sketch() && !user.control<QSpinBox>("road_lanes")->isVisible());
        COMPARE_NEAR(readScenario(readFile(*m_home / "mine.xml")).bounds().high.y, 23.5, 0.5);
    }

    void aSavedScenarioCanBeDrawnOnAgain()
    {
        const fs::path path = *m_home / "mine.xml";
        {
            Drawer user("crossing");
            user.pick({73.2, 40}, {"Add car"});
            user.save(path);
            QTRY_COMPARE(user.window.windowTitle(), "mine.xml — egoscope");
            QVERIFY(user.window.close());
        }
        QVERIFY(lint(readScenario(readFile(path))).empty());

        Maker user(path);
        QVERIFY(user.listed().startsWith("add car"));
        user.move({75, 60}, {95, 60});
        QVERIFY(user.placeOf(101, 0).x > 85);
        QCOMPARE(user.bench.edits.suggestedPath(), path);
        user.bench.edits.save(path);
        QTRY_VERIFY(!user.bench.edits.hasUnsavedWork());
        QVERIFY(readScenario(readFile(path)).obstacles.at(0).states[0].pose.position.x > 85);

        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.placeOf(101, 0).x < 75 && user.bench.edits.hasUnsavedWork());
        user.bench.edits.save(m_home->write("notes.xml", "<mine/>"));
        user.settle();
        VERIFY_CONTAINS(user.reads("editRefusal").toStdString(), "is no drawn scenario");
        COMPARE_TEXT(m_home->read("notes.xml"), "<mine/>");
    }

private:
    std::optional<Home> m_home;
};

QTEST_MAIN(DrawingTest)
#include "DrawingTest.moc"

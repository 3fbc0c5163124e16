#include "app/drawing/Look.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"
#include "ui/plots/Plot.h"
#include "ui/timeline/Timeline.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

QPoint placeOf(const TimeView& view, TimeStep step)
{
    return {int(std::lround(view.axis().xOf(step))), view.height() / 2};
}

} // namespace

class PlotsTest : public QObject {
    Q_OBJECT

private slots:
    void showsEachPlotOnTheTimelinesAxis()
    {
        const DemoFolder demo;
        User user(demo.path);
        for (const Qt::Key key : {Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5, Qt::Key_7, Qt::Key_8})
            user.press(key, Qt::ControlModifier);
        QApplication::processEvents();
        user.press(Qt::Key_N);

        const auto* timeline = user.window.findChild<Timeline*>();
        QStringList readouts;
        for (Plot* plot : user.window.findChildren<Plot*>()) {
            QVERIFY(plot->isVisible());
            QCOMPARE(plot->mapTo(&user.window, placeOf(*plot, 40)).x(),
                     timeline->mapTo(&user.window, placeOf(*timeline, 40)).x());
            QVERIFY2(User::pixelsOf(*plot, theme::colourOf(look::ego.fill)) > 0, qPrintable(plot->objectName()));
            readouts << plot->readout();
        }
        QCOMPARE(readouts.size(), 8);
        QCOMPARE(readouts[0], "28.0 m/s");
        QCOMPARE(readouts[5], "0.00 m");
        QCOMPARE(readouts[7], "174 m"); // 6.2 s at 28 m/s.
        QCOMPARE(user.window.size(), QSize(1366, 768));
    }

    void seeksAndMeasuresFromASecondCursor()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_8, Qt::ControlModifier);
        QApplication::processEvents();
        auto* plot = user.window.findChild<Plot*>("station_plot");
        QTest::mouseClick(plot, Qt::LeftButton, {}, placeOf(*plot, 30));
        QCOMPARE(user.step(), 30);
        QTest::mouseClick(plot, Qt::RightButton, {}, placeOf(*plot, 10));
        QCOMPARE(user.step(), 30);
        QCOMPARE(plot->readout(), "84.0 m  Δ +56.0");
        VERIFY_CONTAINS(user.reads("position").toStdString(), "Δ 2.0 s from step 10");
        user.press(Qt::Key_C);
        QCOMPARE(plot->readout(), "84.0 m");
    }

    void zoomsAboutTheWheelAndFollowsThePlayhead()
    {
        const DemoFolder demo;
        User user(demo.path);
        auto* timeline = user.window.findChild<Timeline*>();
        const QPoint place = placeOf(*timeline, 80);
        for (int notch = 0; notch < 4; ++notch)
            User::turnWheel(timeline, place);
        const StepRange zoomed = user.bench.clock.visibleSteps();
        QVERIFY(zoomed.last - zoomed.first < 40);
        QVERIFY(std::abs(timeline->axis().stepAt(place.x()) - 80) <= 1);
        QCOMPARE(user.window.findChild<Plot*>()->axis().steps, zoomed);

        user.press(Qt::Key_Right);
        QVERIFY(user.bench.clock.visibleSteps().contains(1));
        user.press(Qt::Key_X, Qt::ShiftModifier);
        QCOMPARE(user.bench.clock.visibleSteps(), user.bench.clock.steps());
        user.press(Qt::Key_Z);
        QCOMPARE(user.bench.clock.visibleSteps().last - user.bench.clock.visibleSteps().first, 50);
    }

    void loopsBetweenTheCursors()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_C);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_L);
        std::vector<TimeStep> played;
        connect(&user.bench.clock, &PlaybackClock::stepChanged, &user.window,
                [&played](TimeStep step) { played.push_back(step); });
        user.press(Qt::Key_Space);
        QTRY_VERIFY(played.size() > 5);
        user.press(Qt::Key_Space);
        QVERIFY(std::ranges::min(played) >= 10 && std::ranges::max(played) <= 12);
    }

    void exportsWhatIsPlotted()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        user.answerFileDialog(demo.root / "plots");
        QTRY_VERIFY(std::filesystem::exists(demo.root / "plots.csv"));
        const QStringList lines = shown(demo.root.read("plots.csv")).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.front(), "run,vehicle,step,time,speed,acceleration,jerk,steering_angle,steering_rate,clearance,"
                                "time_to_collision,station");
        QCOMPARE(lines.size(), user.bench.clock.steps().last + 2);
        QVERIFY2(lines[21].startsWith("planner_solution.xml,ego,20,2,28,0,0,"), qPrintable(lines[21]));
    }
};

QTEST_MAIN(PlotsTest)
#include "PlotsTest.moc"

#include "ui/export/FrameImage.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "tests/ui/DemoFolder.h"
#include "ui/PlaybackClock.h"
#include "ui/Theme.h"
#include "ui/map/MapView.h"

#include <QProcess>
#include <QTest>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// An ego at `origin` on a lane that runs north and reaches 40 m to its east.
std::shared_ptr<const Replay> egoAt(Point origin)
{
    Scenario scenario;
    scenario.lanelets = {{.left = {{origin + Point{-3, 0}, origin + Point{-3, 90}}},
                          .right = {{origin + Point{40, 0}, origin + Point{40, 90}}}}};
    scenario.problems = {{.initial = {0, {origin}}}};
    return std::make_shared<const Replay>(
        std::make_shared<const Run>(Run{.scenario = std::make_shared<const Scenario>(scenario)}));
}

void verifyEgoOnItsLane(const QImage& image)
{
    const QPoint middle = image.rect().center();
    QCOMPARE(image.pixelColor(middle), theme::colourOf(look::ego.fill));
    QCOMPARE(image.pixelColor(middle + QPoint(100, -100)), theme::colourOf(look::road.fill));
    QCOMPARE(image.pixelColor(middle + QPoint(100, 100)), theme::colourOf(look::ground));
    QCOMPARE(image.pixelColor(middle + QPoint(-100, -100)), theme::colourOf(look::ground));
}

struct Ending {
    int code;
    QString errors;
};

/// Runs the program where there is no display.
Ending render(const QStringList& arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.insert("QT_QPA_PLATFORM", "xcb");
    QProcess program;
    program.setProcessEnvironment(environment);
    program.start(EGOSCOPE_GUI, QStringList("--render") + arguments);
    program.waitForFinished();
    return {program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1, program.readAllStandardError()};
}

} // namespace

class FrameImageTest : public QObject {
    Q_OBJECT

private slots:
    void paintsNorthUpAnywhereOnEarth()
    {
        for (const Point origin : {Point{}, Point{690'000, 5'330'000}})
            verifyEgoOnItsLane(renderFrame(*egoAt(origin), {640, 480}));
    }

    void paintsTheSameInTheWindowAtAnyZoom()
    {
        const PlaybackClock clock;
        MapView map(clock);
        map.resize(640, 480);
        map.show();
        map.setReplay(egoAt({690'000, 9'330'000}));
        map.resetCamera();
        verifyEgoOnItsLane(map.grab().toImage());

        map.zoom(1e6);
        QCOMPARE(map.grab().toImage().pixelColor(100, 100), theme::colourOf(look::ego.fill));
        map.pan({0, -2e3});
        QCOMPARE(map.grab().toImage().pixelColor(320, 240), theme::colourOf(look::road.fill));
    }

    void showsTheFirstFailureByDefault()
    {
        const DemoFolder demo;
        const Replay replay(std::make_shared<const Run>(openRun({demo.path})));
        const TimeStep collision = replay.run().verdict->find("obstacle_collision")->steps()->first;
        QCOMPARE(renderFrame(replay, {640, 360}), renderFrame(replay, {640, 360}, collision));
        QVERIFY(renderFrame(replay, {640, 360}) != renderFrame(replay, {640, 360}, collision - 1));
    }

    void writesAPngWithNoDisplay()
    {
        const DemoFolder demo;
        const QString output = toQString(demo.root / "frame.png");
        const Ending ending = render({toQString(demo.path), output, "1999", "1001"});
        QCOMPARE(ending.errors, "");
        QCOMPARE(ending.code, 0);
        QCOMPARE(QImage(output).size(), QSize(1999, 1001));
    }

    void refusesBadInputInOneLineAndReplacesNothing()
    {
        const DemoFolder demo;
        const QString output = toQString(demo.root.write("frame.png", "earlier"));
        const Ending late = render({toQString(demo.path), output, "640", "360", "100000"});
        QCOMPARE(late.code, 2);
        QVERIFY(late.errors.startsWith(toQString(demo.solution) + ": has no step 100000; choose from steps 0.."));
        QCOMPARE(late.errors.count('\n'), 1);

        const Ending missing = render({toQString(demo.root / "missing"), output, "640", "360"});
        QCOMPARE(missing.code, 2);
        QCOMPARE(missing.errors, errorOfOpening(demo.root / "missing") + '\n');
        QCOMPARE(demo.root.read("frame.png"), "earlier");
    }
};

QTEST_MAIN(FrameImageTest)
#include "FrameImageTest.moc"

#include "ui/export/Export.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"
#include "ui/export/Video.h"

#include <QImageReader>
#include <QMessageBox>
#include <QProcess>
#include <QXmlStreamReader>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

/// An ego at `origin` on a lane that runs north and reaches 40 m to its east.
Shot egoAt(Point origin, double scale)
{
    Scenario scenario;
    scenario.lanelets = {{.left = {{origin + Point{-3, 0}, origin + Point{-3, 90}}},
                          .right = {{origin + Point{40, 0}, origin + Point{40, 90}}}}};
    scenario.problems = {{.initial = {0, {origin}}}};
    const auto run = std::make_shared<const Run>(Run{.scenario = std::make_shared<const Scenario>(scenario)});
    return {.stage = {std::make_shared<const Presentation>(run)}, .pixels = {640, 480}, .camera = {origin, scale}};
}

/// The share of the pixels that differ plainly.
double differenceOf(const QImage& first, const QImage& second)
{
    int count = 0;
    for (int y = 0; y < first.height(); ++y)
        for (int x = 0; x < first.width(); ++x)
            count += int(std::abs(qGray(first.pixel(x, y)) - qGray(second.pixel(x, y))) > 24);
    return double(count) / (first.width() * first.height());
}

struct Exit {
    int code;
    QString errors;
    QByteArray output;
};

/// Runs a program where there is no display.
Exit run(const QString& name, const QStringList& arguments, const QString& path = qEnvironmentVariable("PATH"))
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.insert("QT_QPA_PLATFORM", "xcb");
    environment.insert("PATH", path);
    QProcess program;
    program.setProcessEnvironment(environment);
    program.start(name, arguments);
    const bool hasEnded = program.waitForFinished() && program.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? program.exitCode() : -1, program.readAllStandardError(), program.readAllStandardOutput()};
}

Exit render(const fs::path& target, const fs::path& output, const QString& options = {},
            const QString& path = qEnvironmentVariable("PATH"))
{
    return run(EGOSCOPE_PROGRAM,
               QStringList{"render", toQString(target), "-o", toQString(output)} +
                   options.split(' ', Qt::SkipEmptyParts),
               path);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void paintsNorthUpAnywhereOnEarthAtAnyZoom()
    {
        for (const Point origin : {Point{}, Point{690'000, 9'330'000}}) {
            const QImage image = renderFrame(egoAt(origin, 10), 0);
            const QPoint middle = image.rect().center();
            QCOMPARE(image.pixelColor(middle), theme::colourOf(look::ego.fill));
            QCOMPARE(image.pixelColor(middle + QPoint(100, -100)), theme::colourOf(look::road.fill));
            QCOMPARE(image.pixelColor(middle + QPoint(100, 100)), theme::colourOf(look::ground));
            QCOMPARE(image.pixelColor(middle + QPoint(-100, -100)), theme::colourOf(look::ground));

            Shot close = egoAt(origin, 400);
            QCOMPARE(renderFrame(close, 0).pixelColor(100, 100), theme::colourOf(look::ego.fill));
            close.camera.centre.y += 5;
            QCOMPARE(renderFrame(close, 0).pixelColor(320, 240), theme::colourOf(look::road.fill));
        }
    }

    void showsTheFirstFailureByDefault()
    {
        const DemoFolder demo;
        const Shot shot = shotOf({demo.path, "a.png"});
        QCOMPARE(shot.step, shot.stage.replay().run().verdict->find("obstacle_collision")->steps()->first);
    }

    void writesAPngWithNoDisplay()
    {
        const DemoFolder demo;
        const Exit ending = render(demo.path, demo.root / "frame.PNG",
                                   "--width 1999 --height 1001 --theme light --view map --hide ids,legend");
        QCOMPARE(ending.errors, "");
        QCOMPARE(ending.code, 0);
        const QImage image(toQString(demo.root / "frame.PNG"));
        QCOMPARE(image.size(), QSize(1999, 1001));
        QVERIFY(image.pixelColor(30, 980).lightness() > 200);
    }

    void writesAnSvgLikeThePngWithNamesAsText()
    {
        const DemoFolder demo;
        fs::copy(demo.solution, demo.path / "z<script>&.xml");
        const QString options = "--width 800 --height 450 --compare " + toQString(demo.path / "z<script>&.xml");
        QCOMPARE(render(demo.solution, demo.root / "a.svg", options).code, 0);
        QCOMPARE(render(demo.solution, demo.root / "a.png", options).code, 0);

        QStringList texts;
        QXmlStreamReader svg(shown(demo.root.read("a.svg")));
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                texts << svg.readElementText();
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY(texts.contains("FAIL 1/7") && texts.contains("z<script>&.xml"));
        VERIFY_CONTAINS(demo.root.read("a.svg"), "width=\"211.667mm\""); // 800 pixels in a browser.
        QImageReader reader(toQString(demo.root / "a.svg"));
        reader.setScaledSize({800, 450});
        const QImage drawn = reader.read();
        QCOMPARE(drawn.size(), QSize(800, 450));
        QVERIFY(differenceOf(drawn, QImage(toQString(demo.root / "a.png"))) < 0.03);
    }

    void writesAGifThatKeepsTime()
    {
        const DemoFolder demo;
        const RenderRequest request{.target = demo.path,
                                    .output = demo.root / "a.gif",
                                    .from = 50,
                                    .to = 70,
                                    .speed = 3,
                                    .width = 480,
                                    .height = 270};
        const Shot shot = shotOf(request);
        exportShot(shot, request.output);

        QImageReader gif(toQString(request.output));
        int milliseconds = 0;
        for (TimeStep step = 50; step <= 70; ++step) {
            const QImage frame = gif.read();
            QCOMPARE(frame.size(), QSize(480, 270));
            QVERIFY(differenceOf(frame, renderFrame(shot, step)) < 0.001);
            milliseconds += gif.nextImageDelay();
        }
        QVERIFY(gif.read().isNull());
        QCOMPARE(milliseconds, 700 + 1000);
    }

    void writesAnMp4ThroughFfmpeg()
    {
        const DemoFolder demo;
        const fs::path output = demo.root / "a: b.mp4";
        const Exit ending = render(demo.path, output, "--width 481 --height 271 --from 60 --to 79 --view heading-up");
        QCOMPARE(ending.errors, "");
        const Exit probe =
            run("ffprobe", {"-v", "error", "-show_entries", "stream=width,height,pix_fmt,duration,nb_frames", "-of",
                            "csv=p=0", toQString(output)});
        QCOMPARE(probe.output, "482,272,yuv420p,2.000000,20\n");

        const QImage first = QImage::fromData(run("ffmpeg", {"-v", "error", "-i", toQString(output), "-frames", "1",
                                                             "-c", "png", "-f", "image2pipe", "-"})
                                                  .output);
        const Shot shot = shotOf({.target = demo.path,
                                  .output = output,
                                  .from = 60,
                                  .to = 79,
                                  .width = 481,
                                  .height = 271,
                                  .view = "heading-up"});
        QVERIFY(differenceOf(renderFrame(shot, 60), first) < 0.01);
    }

    void saysWhenFfmpegIsAbsentOrFails()
    {
        const DemoFolder demo;
        const fs::path output = demo.root.write("a.mp4", "earlier");
        const Exit absent = render(demo.path, output, {}, toQString(demo.root.path()));
        QCOMPARE(absent.code, 2);
        QVERIFY2(absent.errors.startsWith("MP4 needs the program ffmpeg"), qPrintable(absent.errors));

        fs::permissions(demo.root.write("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n"), fs::perms::owner_all);
        const Exit failed = render(demo.path, output, {}, toQString(demo.root.path()));
        QCOMPARE(failed.code, 2);
        QVERIFY2(failed.errors.startsWith("ffmpeg failed: no encoder;"), qPrintable(failed.errors));
        QCOMPARE(demo.root.read("a.mp4"), "earlier");
    }

    void thinsAndBoundsTheFrames()
    {
        Shot shot = egoAt({}, 10);
        shot.steps = {0, 11};
        shot.speed = 20;
        QCOMPARE(Frames(shot).steps, (std::vector<TimeStep>{0, 4, 8, 11}));
        shot.steps = {-lastPossibleStep, lastPossibleStep};
        VERIFY_CONTAINS(test::errorOf([&] { std::ignore = Frames(shot); }), "over the limit of 20000 frames");
    }

    void refusesBadInputInOneLineAndReplacesNothing_data()
    {
        QTest::addColumn<QString>("error");
        QTest::newRow("a.png --step 100000") << "planner_solution.xml: has no step 100000; choose from steps 0..";
        QTest::newRow("a.png --from 3") << "is not a video";
        QTest::newRow("a.png --show cars") << "cars not in";
        QTest::newRow("a.png --compare /missing.xml") << "/missing.xml: ";
        QTest::newRow("a.gif --step 3") << "is not a picture";
        QTest::newRow("a.gif --from 9 --to 3") << "--from is after --to";
        QTest::newRow("a.gif --speed nan") << "--speed cannot be nan";
        QTest::newRow("a.jpg --step 3") << "names no format";
    }

    void refusesBadInputInOneLineAndReplacesNothing()
    {
        QFETCH(QString, error);
        const DemoFolder demo;
        const QString line = QTest::currentDataTag();
        const std::string name = line.section(' ', 0, 0).toStdString();
        const Exit ending = render(demo.path, demo.root.write(name, "earlier"), line.section(' ', 1));
        QCOMPARE(ending.code, 2);
        QVERIFY2(ending.errors.contains(error) && ending.errors.count('\n') == 1, qPrintable(ending.errors));
        QCOMPARE(demo.root.read(name), "earlier");
    }

    void exportsWhatTheWindowShows()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_N);
        user.press(Qt::Key_H);
        user.press(Qt::Key_E, Qt::ControlModifier);
        user.answerFileDialog(demo.root / "a.png");
        QTRY_VERIFY(fs::exists(demo.root / "a.png"));
        const QImage picture(toQString(demo.root / "a.png"));
        QCOMPARE(picture.size(), user.map.size());
        const QRect belowCaption(0, 30, picture.width(), picture.height() - 30);
        QVERIFY(differenceOf(picture.copy(belowCaption), user.map.grab(belowCaption).toImage()) < 0.001);

        user.press(Qt::Key_C);
        user.press(Qt::Key_Left, Qt::ShiftModifier);
        user.press(Qt::Key_L);
        user.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        user.answerFileDialog(demo.root / "b");
        QTRY_VERIFY(fs::exists(demo.root / "b.gif"));
        QCOMPARE(QImageReader(toQString(demo.root / "b.gif")).imageCount(), 11);

        user.press(Qt::Key_E, Qt::ControlModifier);
        user.answerFileDialog(demo.root / "c.bmp");
        QTRY_VERIFY(user.window.findChild<QMessageBox*>());
        VERIFY_CONTAINS(user.window.findChild<QMessageBox*>()->text().toStdString(), "c.bmp: names no format");
    }

    void writesNothingOnceCancelled()
    {
        const DemoFolder demo;
        for (const char* name : {"a.gif", "a.mp4"}) {
            std::stop_source source;
            const Progress progress{[&source](double fraction) {
                                        if (fraction > 0.05)
                                            source.request_stop();
                                    },
                                    source.get_token()};
            QVERIFY_THROWS_EXCEPTION(Cancelled, exportShot(shotOf({demo.path, name}), demo.root / name, progress));
            QVERIFY(!fs::exists(demo.root / name));
        }
    }
};

QTEST_MAIN(ExportTest)
#include "ExportTest.moc"

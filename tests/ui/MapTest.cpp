#include "app/drawing/Look.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"
#include "ui/map/MapKey.h"

#include <QToolTip>

using namespace egoscope;
using namespace egoscope::test;

namespace {

Point positionOf(const User& user, Id obstacle)
{
    return IdLookup(user.bench.session.run()->scenario->obstacles)[obstacle]->stateAt(user.step())->pose.position;
}

void find(const User& user, const QString& text)
{
    user.press(Qt::Key_F, Qt::ControlModifier);
    user.type(text);
    user.press(Qt::Key_Return);
}

} // namespace

class MapTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromTheMarkerToItsCauseInOneKey()
    {
        const DemoFolder demo;
        User user(demo.path);
        User::drag(&user.map, {700, 100}, {20, 100});
        const Replay& replay = user.bench.stage().replay();
        const QColor red = theme::colourOf(look::alarm);
        QCOMPARE(user.map.following(), Following::Nothing);

        user.press(Qt::Key_N);
        QVERIFY(user.inspects().startsWith("obstacle 11 | type | car, dynamic | gap to ego | none: they touch"));
        QVERIFY(user.map.rect().contains(user.map.projection()(positionOf(user, 11)).toPoint()));
        QCOMPARE(replay.causesAt(user.step()).size(), 1);
        VERIFY_CONTAINS(replay.causesAt(user.step()).front().text, "touches car 11");
        QCOMPARE(user.map.grab().toImage().pixelColor(9, 38), red); // The bar beside the cause.
    }

    void showsAMissedGoalWithTheEgo()
    {
        const DemoFolder demo;
        const QString whole = shown(demo.read(demo.solution));
        demo.writeInPlace(demo.solution, (whole.left(whole.lastIndexOf("<ksState>", whole.indexOf("<time>10</time>"))) +
                                          whole.mid(whole.indexOf("</ksTrajectory>")))
                                             .toStdString());
        User user(demo.path);
        const Point goal = user.bench.session.run()->verdict->find("goal_reached")->evidence.at(0).place.value();
        user.press(Qt::Key_End);
        QVERIFY(!user.map.rect().contains(user.map.projection()(goal).toPoint()));
        user.press(Qt::Key_N);
        for (const Point point : {goal, user.bench.stage().egoPose(user.step())->position})
            QVERIFY(user.map.rect().contains(user.map.projection()(point).toPoint()));
    }

    void turnsTheBadgeWhenThePlayheadPassesTheFailure()
    {
        const DemoFolder demo;
        User user(demo.path);
        const auto corner = [&user] { return user.map.grab().toImage().pixelColor(10, 16); };
        user.press(Qt::Key_N);
        QCOMPARE(badgeAt(user.bench.stage().replay(), user.step()), "FAIL 1/7");
        QCOMPARE(corner(), theme::colourOf(look::alarmLabel));
        user.press(Qt::Key_Left);
        QCOMPARE(badgeAt(user.bench.stage().replay(), user.step()), "no failure yet");
        QVERIFY(corner() != theme::colourOf(look::alarmLabel));
        user.press(Qt::Key_End);
        QCOMPARE(corner(), theme::colourOf(look::alarmLabel));
    }

    void inspectsWhatIsClickedAndThenWhatLiesBelow()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_End);
        const Point ego = user.bench.stage().replay().egoPose(user.step())->position;
        user.clickAt(ego);
        QVERIFY2(user.inspects().startsWith("ego | speed | 28.00 m/s (101 km/h)"), qPrintable(user.inspects()));
        user.clickAt(ego);
        QVERIFY2(user.inspects().contains(QRegularExpression(R"(^goal of problem .*: open \| position \| met)")),
                 qPrintable(user.inspects()));
        user.press(Qt::Key_Home);
        QVERIFY(user.inspects().contains(QRegularExpression(R"(not open yet \| position \| [\d.]+ m away)")));

        user.clickAt(user.bench.stage().replay().egoPose(0)->position - Point{4, 0});
        QVERIFY2(user.inspects().startsWith("lanelet 2 |"), qPrintable(user.inspects()));
        user.clickAt(user.map.projection().worldAt({400, 60}));
        QCOMPARE(user.inspects(), "");

        user.press(Qt::Key_N);
        user.clickAt(positionOf(user, 13));
        const QString before = user.inspects();
        QVERIFY(before.startsWith("obstacle 13"));
        user.press(Qt::Key_Right);
        QVERIFY(user.inspects().startsWith("obstacle 13") && user.inspects() != before);
        user.press(Qt::Key_Escape);
        QVERIFY(!user.bench.stage().selected);
    }

    void findsByIdAndByKey()
    {
        const DemoFolder demo;
        User user(demo.path);
        find(user, "14");
        QVERIFY(user.inspects().startsWith("obstacle 14"));
        QVERIFY(user.map.rect().contains(user.map.projection()(positionOf(user, 14)).toPoint()));
        QVERIFY(user.map.hasFocus());
        find(user, " Lanelet 3");
        QVERIFY(user.inspects().startsWith("lanelet 3"));
        QCOMPARE(user.bench.stage().layers.has(Layer::Trails), false); // The 3 went into the box.

        find(user, "<b>77");
        VERIFY_CONTAINS(QToolTip::text().toStdString(), "&lt;b&gt;77");
        QVERIFY(user.inspects().startsWith("lanelet 3"));

        user.press(Qt::Key_Escape);
        user.press(Qt::Key_V);
        QVERIFY(user.inspects().startsWith("ego"));
        user.press(Qt::Key_V);
        QVERIFY(user.inspects().startsWith("obstacle"));
    }

    void measuresWithTheRuler()
    {
        const DemoFolder demo;
        User user(demo.path);
        const Camera camera = user.map.camera();
        user.press(Qt::Key_R);
        User::drag(&user.map, {100, 100}, {400, 140});
        QCOMPARE(user.map.camera(), camera);
        COMPARE_NEAR(distance(user.map.measured()->from, user.map.measured()->to), std::hypot(300, 40) / camera.scale,
                     1e-9);
        user.press(Qt::Key_Escape);
        QVERIFY(!user.map.measured() && !user.window.commands().ruler->isChecked());
    }

    void followsHeadingUp()
    {
        const DemoFolder demo("junction");
        User user(demo.path);
        user.clickButtonOf(user.window.commands().headingUp);
        const QPointF place = user.map.projection()(user.bench.stage().egoPose(0)->position);
        for (const Qt::Key key : {Qt::Key_N, Qt::Key_End}) {
            user.press(key);
            const Pose ego = *user.bench.stage().egoPose(user.step());
            const Projection projection = user.map.projection();
            QVERIFY((projection(ego.position) - place).manhattanLength() < 1e-6);
            const QPointF ahead = projection(ego.position + direction(ego.heading)) - place;
            QVERIFY((ahead - QPointF(0, -projection.camera().scale)).manhattanLength() < 1e-6);
        }
        user.press(Qt::Key_W);
        QVERIFY(!user.window.commands().follow->isChecked() && !user.window.commands().headingUp->isChecked());
        user.press(Qt::Key_E);
        QCOMPARE(user.map.camera().turn, 0);
    }

    void togglesEachLayer()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_N);
        user.press(Qt::Key_Escape);
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_3, Qt::Key_4, Qt::Key_8, Qt::Key_9, Qt::Key_0}) {
            const QImage before = user.map.grab().toImage();
            user.press(key);
            QVERIFY2(user.map.grab().toImage() != before, qPrintable(QKeySequence(key).toString()));
            user.press(key);
            QCOMPARE(user.map.grab().toImage(), before);
        }
    }

    void paintsTheSameAfterScrollingAsAfresh()
    {
        const DemoFolder demo("junction");
        User user(demo.path);
        user.press(Qt::Key_0);
        user.press(Qt::Key_W);
        const QImage fresh = user.map.grab().toImage();
        for (const Qt::Key key : {Qt::Key_A, Qt::Key_W, Qt::Key_D, Qt::Key_S}) {
            user.press(key);
            user.map.repaint();
        }
        const QImage scrolled = user.map.grab().toImage();
        int differing = 0;
        for (int y = 0; y < fresh.height(); ++y)
            for (int x = 0; x < fresh.width(); ++x)
                differing += int(std::abs(qGray(fresh.pixel(x, y)) - qGray(scrolled.pixel(x, y))) > 40);
        QCOMPARE(differing, 0);
    }

    void showsRoundLengthsOnTheScaleBar()
    {
        QCOMPARE(scaleBarMetres(10), 10);
        QCOMPARE(scaleBarMetres(11), 5);
        QCOMPARE(scaleBarMetres(400), 0.2);
    }
};

QTEST_MAIN(MapTest)
#include "MapTest.moc"

#include "ui/PlaybackClock.h"
#include "ui/timeline/TimeAxis.h"

#include <QTest>

using namespace egoscope;

class PlayheadTest : public QObject {
    Q_OBJECT

private slots:
    void mapsStepsToPixelsAndBack()
    {
        const TimeAxis axis{{20, 120}, {100, 600}};
        QCOMPARE(axis.xOf(20), 100);
        QCOMPARE(axis.xOf(37), 185);
        QCOMPARE(axis.xOf(120), 600);
        QCOMPARE(axis.stepAt(187.4), 37);
        QCOMPARE(axis.stepAt(187.6), 38);
        QCOMPARE(axis.stepAt(-1e12), 20);
        QCOMPARE(axis.stepAt(1e12), 120);
    }

    void keepsEverySpanVisible()
    {
        QCOMPARE((TimeAxis{{20, 120}, {100, 600}}.extentOf({37, 44}, 4)), (Interval{182.5, 222.5}));
        QCOMPARE((TimeAxis{{20, 120}, {100, 600}}.extentOf({0, 500}, 4)), (Interval{100, 600}));
        QCOMPARE((TimeAxis{{0, 4096}, {0, 512}}.extentOf({80, 80}, 4)), (Interval{8, 12}));
    }

    void putsTicksOnRoundSteps()
    {
        QCOMPARE((TimeAxis{{13, 113}, {0, 500}}.ticks(60)), (std::vector{20, 40, 60, 80, 100}));
        QCOMPARE((TimeAxis{{0, 2}, {0, 500}}.ticks(60)), (std::vector{0, 1, 2}));
        QCOMPARE((TimeAxis{{0, lastPossibleStep}, {0, 500}}.ticks(200)), (std::vector{0, 500'000'000, 1'000'000'000}));
    }

    void copesWithOneStepAndNoWidth()
    {
        const TimeAxis axis{{7, 7}, {50, 50}};
        QCOMPARE(axis.xOf(7), 50);
        QCOMPARE(axis.stepAt(300), 7);
    }

    void keepsThePlayheadWithinTheSteps()
    {
        PlaybackClock clock;
        clock.setSteps({5, 50}, 0.1);
        QCOMPARE(clock.step(), 5);
        clock.seek(40);
        clock.setSteps({0, 90}, 0.1);
        QCOMPARE(clock.step(), 40);
        clock.setSteps({0, 30}, 0.1);
        QCOMPARE(clock.step(), 30);
    }

    void playsToTheEndAndThenFromTheStart()
    {
        PlaybackClock clock;
        clock.setSteps({5, 50}, 0.001);
        clock.setPlaying(true);
        QTRY_VERIFY(!clock.isPlaying());
        QCOMPARE(clock.step(), 50);
        clock.setPlaying(true);
        QCOMPARE(clock.step(), 5);
        clock.seek(9);
        QVERIFY(!clock.isPlaying());
    }
};

QTEST_GUILESS_MAIN(PlayheadTest)
#include "PlayheadTest.moc"

#include "planner/lattice/Fallback.h"
#include "planner/lattice/LateralOptimiser.h"
#include "planner/lattice/Smoothing.h"
#include "tests/support/Assertions.h"
#include "tests/support/RandomCurves.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::lattice;
using namespace egoscope::test;

namespace {

/// The most by which the curves break a limit, as a share of it, at dense samples and on both sides of each joint.
double worstExcess(const RandomCurves& curves, const Limits& limits)
{
    constexpr int samples = 400;
    const double joint = std::min(curves.along.pieces[1].start, curves.seconds);
    double worst = -infinity;
    for (int i = -1; i <= samples; ++i) {
        const auto [along, across] =
            stateOn(curves.along.pieces, curves.across.pieces, i < 0 ? joint - 1e-12 : curves.seconds * i / samples);
        const double lateral = across.second * along.first * along.first + across.first * along.second;
        worst = std::max({worst, -along.first / 10, along.first / limits.topSpeed - 1,
                          along.second / limits.acceleration.low - 1, along.second / limits.acceleration.high - 1,
                          along.third / limits.jerk.low - 1, along.third / limits.jerk.high - 1,
                          std::abs(lateral) / limits.lateralAcceleration - 1});
    }
    return worst;
}

/// 30 m east, a sharp corner, and 60 m north.
ReferenceLine cornerLine()
{
    return smoothed(Path({{0, 0}, {30, 0}, {30, 60}}), {0, 90});
}

LateralProblem openProblem()
{
    LateralProblem problem{{10, 74}, {0.3, 0.02, -0.001}, {-0.2}, {}, 0.01, {1, 10, 100, 1e4}};
    problem.bounds.fill({-3, 3});
    return problem;
}

} // namespace

class CurvesTest : public QObject {
    Q_OBJECT

private slots:
    void polynomialsMeetTheirEndConditions()
    {
        Random random(1);
        for (int i = 0; i < 200; ++i) {
            const CurvePoint from{random.within(50), random.within(20), random.within(5)};
            const CurvePoint to{random.within(50), random.within(20), random.within(5)};
            const double length = random.between(0.5, 10);
            for (const Polynomial& polynomial : {quartic(from, to, length), quintic(from, to, length)}) {
                QCOMPARE(polynomial.at(0).value, from.value);
                QCOMPARE(polynomial.at(0).first, from.first);
                QCOMPARE(polynomial.at(0).second, from.second);
                COMPARE_NEAR(polynomial.at(length).first, to.first, 1e-9);
                COMPARE_NEAR(polynomial.at(length).second, to.second, 1e-9);
                COMPARE_NEAR(polynomial.from(0.3).at(length - 0.3).value, polynomial.at(length).value, 1e-9);
            }
            COMPARE_NEAR(quintic(from, to, length).at(length).value, to.value, 1e-9);
        }
    }

    void extremaAreThoseOfTheMinimumJerkMove()
    {
        const Extrema extrema = extremaOf(quintic({}, {1}, 1), {0, 1});
        COMPARE_NEAR(extrema.first.high, 15.0 / 8, 1e-12);
        COMPARE_NEAR(extrema.second.low, -10 / std::numbers::sqrt3, 1e-12);
        COMPARE_NEAR(extrema.third.low, -30, 1e-12);
        COMPARE_NEAR(extrema.third.high, 60, 1e-12);
        COMPARE_NEAR(extremaOf(cubic({0, 1, -2}, 2), {0, 3}).first.low, 0, 1e-12);
    }

    void noAcceptedCurveBreaksABoundAndNoRejectedOneIsClearOfThem()
    {
        const Limits limits;
        Random random(5);
        int accepted = 0;
        int nearlyBroken = 0;
        for (int i = 0; i < 100'000; ++i) {
            const RandomCurves curves(random);
            const double excess = worstExcess(curves, limits);
            if (curves.isAccepted(limits)) {
                QVERIFY2(excess <= 1e-7, qPrintable(QString("curve %1 exceeds by %2").arg(i).arg(excess)));
                ++accepted;
                nearlyBroken += excess > -0.01 ? 1 : 0;
            } else {
                QVERIFY2(excess > -0.01, qPrintable(QString("curve %1 is clear by %2").arg(i).arg(-excess)));
            }
        }
        QVERIFY2(accepted > 15'000 && accepted < 85'000, qPrintable(QString::number(accepted)));
        QVERIFY(nearlyBroken > 200);
    }

    void aCurveThatIsNotANumberIsRejected()
    {
        const Curve broken{{0, quintic({0, 5}, {10}, 0)}};
        const Curve straight{{0, cubic({0, 5}, 0)}};
        QVERIFY(longitudinalFault(broken, {0, 1}, {}));
        QVERIFY(!keepsLateralLimit(straight, broken, {0, 1}, 4) && !keepsLateralLimit(broken, straight, {0, 1}, 4));
    }

    void aSplicedCurveFollowsTheManoeuvreAndThenTheOther()
    {
        const Curve other{{0, cubic({0, 5}, 1)}, {4, cubic({9, 1}, 0)}};
        Manoeuvre manoeuvre = thenHold(1, cubic({100, 1}, 0), 5);
        manoeuvre.end = 2;
        const Curve curve = spliced(manoeuvre, other);
        COMPARE_NEAR(pointOn(curve, 1.5).value, 100.5, 1e-12);
        for (const double x : {2.0, 3.0, 7.0})
            COMPARE_NEAR(pointOn(curve, x).value, pointOn(other, x).value, 1e-12);
    }

    void brakingEndsAtRestWithinItsLimits()
    {
        Random random(2);
        for (int i = 0; i < 500; ++i) {
            const CurvePoint from{0, random.between(2, 30), random.within(3)};
            const Curve curve = braking(0, from, 5, 8);
            QVERIFY(!longitudinalFault(curve, {0, 20}, {.acceleration = {-5, 3}, .jerk = {-8, 8}}));
            COMPARE_NEAR(pointOn(curve, curve.back().start - 1e-9).first, 0, 1e-6);
            COMPARE_NEAR(pointOn(curve, curve.back().start - 1e-9).second, 0, 1e-6);
        }
    }

    void aLineRoundsACornerWithContinuousCurvature()
    {
        const ReferenceLine line = cornerLine();
        for (int knot = 1; knot < line.length(); ++knot) {
            const LinePoint before = line.at(knot - 1e-9);
            const LinePoint after = line.at(knot);
            COMPARE_NEAR(before.curvature, after.curvature, 1e-6);
            COMPARE_NEAR(distance(before.frame.origin(), after.frame.origin()), 0, 1e-6);
            COMPARE_NEAR(distance(before.frame.ahead(), after.frame.ahead()), 0, 1e-4);
        }
        COMPARE_NEAR(line.at(10).frame.origin().y, 0, 0.3);
        COMPARE_NEAR(line.at(70).frame.origin().x, 30, 0.3);
    }

    void aLineEvensOutTheNoiseOfAMap()
    {
        Random random(3);
        Polyline points;
        for (int i = 0; i <= 100; ++i)
            points.push_back({3.0 * i, random.within(0.08)});
        const ReferenceLine line = smoothed(Path(points), {0, 300});
        QVERIFY(
            std::ranges::all_of(line.knots(), [](const LinePoint& knot) { return std::abs(knot.curvature) < 1e-3; }));
    }

    void anOffsetFromACircleIsACircle()
    {
        const ReferenceLine line = traced(Path(arcFrom({}, 20, 60, 2000)), {0, 60});
        const AxleState axle = *line.toWorld({{30, 10}, {4}});
        COMPARE_NEAR(axle.curvature, 1.0 / 16, 1e-4);
        COMPARE_NEAR(axle.speed, 8, 1e-2);
        QVERIFY(!line.toWorld({{30, 10}, {19}}));
    }

    void statesComeBackFromTheWorld()
    {
        const ReferenceLine line = traced(Path(arcFrom({}, -12, 40, 2000)), {0, 60});
        Random random(4);
        for (int i = 0; i < 500; ++i) {
            const FrenetState state{{random.between(3, 35), random.between(0, 20)},
                                    {random.within(3), random.within(1), random.within(0.1)}};
            const FrenetState back = *line.toFrenet(*line.toWorld(state), state.along.value + random.within(3));
            COMPARE_NEAR(back.along.value, state.along.value, 1e-5);
            COMPARE_NEAR(back.along.first, state.along.first, 1e-4);
            COMPARE_NEAR(back.across.value, state.across.value, 1e-5);
            COMPARE_NEAR(back.across.first, state.across.first, 1e-5);
            COMPARE_NEAR(back.across.second, state.across.second, 1e-5);
        }
    }

    void aProjectionNeverEndsFurtherAwayThanItBegan()
    {
        const ReferenceLine line = cornerLine();
        const auto gapAt = [&](Point point, double station) {
            return distance(point, line.at(station).frame.origin());
        };
        Random random(6);
        for (int i = 0; i < 2000; ++i) {
            const Point point = Point{28, 2} + random.point(8);
            const double from = random.between(20, 40);
            QVERIFY(std::abs(line.projectFrom(point, from).offset) <= gapAt(point, from) + 0.5);
        }
    }

    void theLateralOptimumIsSmoothAndKeepsItsBounds()
    {
        LateralProblem problem = openProblem();
        for (const int i : {7, 8, 9})
            problem.bounds[i].low = 1.5;
        const Curve curve = *solve(problem);
        for (const auto& [station, wanted] :
             {std::pair(problem.stations.low, problem.from), {problem.stations.high, problem.to}}) {
            COMPARE_NEAR(pointOn(curve, station).value, wanted.value, 1e-9);
            COMPARE_NEAR(pointOn(curve, station).first, wanted.first, 1e-9);
            COMPARE_NEAR(pointOn(curve, station).second, wanted.second, 1e-9);
        }
        for (std::size_t i = 1; i < curve.size(); ++i) {
            COMPARE_NEAR(pointOn(curve, curve[i].start - 1e-9).second, pointOn(curve, curve[i].start).second, 1e-9);
            QVERIFY(std::abs(problem.bounds[i].excess(pointOn(curve, curve[i].start).value)) < 0.01);
        }
        COMPARE_NEAR(pointOn(curve, curve[7].start).value, 1.5, 0.01); // It goes no further out than it must.
    }

    void withOnlyJerkToPayTheLateralOptimumIsTheQuintic()
    {
        LateralProblem problem = openProblem();
        problem.weights = {0, 0, 0, 1};
        const Curve curve = *solve(problem);
        for (const double metres : {10.0, 30.0, 50.0})
            COMPARE_NEAR(pointOn(curve, 10 + metres).value, quintic(problem.from, problem.to, 64).at(metres).value,
                         2e-3);
    }

    void boundsThatCannotBeMetGiveNoCurve()
    {
        LateralProblem problem = openProblem();
        problem.bounds[1].low = 2.5;
        QVERIFY(!solve(problem));
    }
};

QTEST_APPLESS_MAIN(CurvesTest)
#include "CurvesTest.moc"

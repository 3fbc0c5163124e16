#include "checker/cost/Samples.h"

#include "tests/support/Assertions.h"

using namespace egoscope::cost;

namespace {

constexpr double dt = 0.5;
constexpr double roundingError = 1e-9;

Samples powersOfTime(int count, int power)
{
    Samples values(count);
    for (int i = 0; i < count; ++i)
        values[i] = std::pow(i * dt, power);
    return values;
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void integratesParabolasExactlyForAnyCount()
    {
        for (int count = 3; count <= 8; ++count)
            COMPARE_NEAR(integral(powersOfTime(count, 2), dt), std::pow((count - 1) * dt, 3) / 3, roundingError);
    }

    void integratesTwoValuesAsATrapezoidAndOneAsNothing()
    {
        QCOMPARE(integral(Samples{1, 3}, dt), 1.0);
        QCOMPARE(integral(Samples{1}, dt), 0.0);
    }

    void differentiates()
    {
        QCOMPARE(differences(powersOfTime(4, 2), dt), (Samples{0.5, 1.5, 2.5}));
        QCOMPARE(gradient(powersOfTime(4, 2), dt), (Samples{0.5, 1, 2, 2.5}));
    }

    void smoothingKeepsCubics()
    {
        for (int count = 1; count <= 25; ++count) {
            const Samples cubic = powersOfTime(count, 3);
            const Samples result = smoothed(cubic);
            for (int i = 0; i < count; ++i)
                COMPARE_NEAR(result[i], cubic[i], roundingError);
        }
    }

    /// What is left of a spike is the middle weight of Savitzky and Golay's filter for that window.
    void smoothingWidensWithTheCount()
    {
        for (const auto& [count, weight] : {std::pair{8, 1.0},
                                            {9, 17.0 / 35},
                                            {12, 7.0 / 21},
                                            {17, 59.0 / 231},
                                            {18, 89.0 / 429},
                                            {99, 89.0 / 429}}) {
            Samples spike(count);
            spike[count / 2] = 1;
            COMPARE_NEAR(smoothed(spike)[count / 2], weight, roundingError);
        }
    }
};

QTEST_APPLESS_MAIN(SamplesTest)
#include "SamplesTest.moc"

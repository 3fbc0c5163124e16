#include "model/io/ScenarioReader.h"
#include "tests/planner/Rig.h"
#include "tests/support/Assertions.h"
#include "tests/support/Corpus.h"

using namespace egoscope;
using namespace egoscope::test;

/// Pass counts over all the corpus's files in a folder, those that no planner can pass included.
class LatticeCorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (corpusFolder().empty())
            QSKIP("EGOSCOPE_CORPUS is not set");
    }

    void passes_data()
    {
        QTest::addColumn<std::string>("folder");
        QTest::addColumn<Prediction>("prediction");
        QTest::addColumn<int>("least");
        QTest::newRow("planning") << std::string("planning") << Prediction::Truth << 268;
        QTest::newRow("planning, blind to the future")
            << std::string("planning") << Prediction::ConstantVelocity << 226;
        QTest::newRow("solved") << std::string("solved") << Prediction::Truth << 161;
    }

    void passes()
    {
        QFETCH(std::string, folder);
        QFETCH(Prediction, prediction);
        QFETCH(int, least);
        int passed = 0;
        for (const std::filesystem::path& path : corpusFiles(folder)) {
            const Drive drive(readScenario(readFile(path)), {.prediction = prediction});
            passed += drive.failures.empty() ? 1 : 0;
            // It gives up before it drives into what it knows of, or beyond what the vehicle can do.
            const bool hasHit =
                prediction == Prediction::Truth && drive.failures.find("obstacle_collision") != std::string::npos;
            QVERIFY2(drive.states().size() == 1 ||
                         (!hasHit && drive.failures.find("solution_feasible") == std::string::npos),
                     (path.string() + drive.failures).c_str());
        }
        QVERIFY2(passed >= least, qPrintable(QString::number(passed)));
    }
};

QTEST_APPLESS_MAIN(LatticeCorpusTest)
#include "LatticeCorpusTest.moc"

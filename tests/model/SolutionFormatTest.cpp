#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

constexpr auto twoStates = R"(<CommonRoadSolution benchmark_id="KS2:SM1:ZAM_Test-1_1_T-1:2020a">
  <ksTrajectory planningProblem="100">
    <ksState><time>1</time><x>1</x><y>0</y><steeringAngle>0</steeringAngle><velocity>10</velocity><orientation>0</orientation></ksState>
    <ksState><time>0</time><x>0</x><y>0</y><steeringAngle>0</steeringAngle><velocity>10</velocity><orientation>0</orientation></ksState>
  </ksTrajectory>
</CommonRoadSolution>)";

} // namespace

class SolutionFormatTest : public QObject {
    Q_OBJECT

private slots:
    void sortsStatesByStep()
    {
        QCOMPARE(readSolution({"s.xml", twoStates}).trajectories.at(0).states.at(1).position.x, 1);
    }

    void everyModelReadsBackAsItWasWritten()
    {
        Scenario scenario = straightRoad();
        scenario.id = "my_cut-in";
        Solution solution = solutionOf(scenario, {});
        const VehicleInput input{0, 0.05, 1, {1, 2}};
        for (const char* model : {"PM", "KS", "ST", "MB", "KST"}) {
            const Dynamics dynamics(*modelFromAbbreviation(model), VehicleType::VwVanagon);
            solution.trajectories.push_back(driven(scenario.problems[0], 3, input, dynamics));
            solution.trajectories.back().problemId = Id(solution.trajectories.size());
        }
        solution.trajectories.push_back({6, bmw, "SM1", {}, {input}});
        solution.trajectories.push_back({7, solution.trajectories[0].dynamics, "WX1", {}, {input}});

        const Solution read = readSolution({"s.xml", writeSolution(solution)});
        COMPARE_TEXT(read.benchmarkId,
                     "[PM3,KS3,ST3,MB3,KST3,KS2,PM3]:[JB1,JB1,JB1,JB1,JB1,SM1,WX1]:ZAM_mycutin-1:2020a");
        for (std::size_t i = 0; i < 5; ++i) {
            const VehicleState& written = solution.trajectories[i].states.back();
            const VehicleState& state = read.trajectories.at(i).states.at(3);
            QVERIFY(state.position == written.position && state.suspension == written.suspension);
            for (const auto member :
                 {&VehicleState::heading, &VehicleState::speed, &VehicleState::steeringAngle, &VehicleState::yawRate,
                  &VehicleState::slipAngle, &VehicleState::lateralSpeed, &VehicleState::hitchAngle})
                COMPARE_NEAR(state.*member, written.*member, 1e-14);
        }
        QCOMPARE(read.trajectories.at(5).inputs.at(0).steeringRate, 0.05);
        QCOMPARE(read.trajectories.at(6).inputs.at(0).planar, (Point{1, 2}));
    }

    void locatesBadInput_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("nan") << "<x>0" << "<x>nan" << "s.xml:4: <x> is 'nan', which is not a finite number";
        QTest::newRow("infinity") << "<velocity>10" << "<velocity>-inf"
                                  << "s.xml:3: <velocity> is '-inf', which is not a finite number";
        QTest::newRow("seconds") << "<time>1" << "<time>0.1" << "s.xml:3: <time> is '0.1', which is not a whole step";
        QTest::newRow("other model")
            << "KS2" << "PM2" << "s.xml:3: <ksState> has no <xVelocity>, which the PM model in benchmark_id needs";
        QTest::newRow("type") << "KS2" << "KS7" << "s.xml:1: benchmark_id names the vehicle 'KS7'";
        QTest::newRow("no vehicle") << "KS2" << "" << "s.xml:1: benchmark_id names the vehicle ''";
        QTest::newRow("short id") << ":2020a" << "" << "s.xml:1: benchmark_id is 'KS2:SM1:ZAM_Test-1_1_T-1'";
        QTest::newRow("no problem") << "planningProblem" << "problem"
                                    << "s.xml:2: the planningProblem of <ksTrajectory> is missing";
        QTest::newRow("no states") << "<ksTrajectory" << "<ksTrajectory planningProblem='1'/><ksTrajectory"
                                   << "s.xml:2: <ksTrajectory> is empty";
        QTest::newRow("short list") << "</ksTrajectory>" << "</ksTrajectory><inputVector/>"
                                    << "s.xml:5: benchmark_id has no vehicle or no cost function for trajectory 2";
    }

    void locatesBadInput()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        const FileContent file{"s.xml", replaced(twoStates, from.toStdString(), to.toStdString())};
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readSolution(file); }), message.toStdString());
    }

    void refusesTwoAnswersToOneProblem()
    {
        const Scenario scenario = straightRoad();
        const std::string text =
            writeSolution(solutionOf(scenario, {driven(scenario.problems[0], 1), driven(scenario.problems[0], 1)}));
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readSolution({"s.xml", text}); }),
                        "planning problem 100 has a second trajectory");
    }
};

QTEST_APPLESS_MAIN(SolutionFormatTest)
#include "SolutionFormatTest.moc"

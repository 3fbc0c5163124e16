#include "app/tune/Tune.h"

#include "app/tune/Minimiser.h"
#include "app/tune/Split.h"
#include "app/tune/WeightSpace.h"
#include "tests/app/ScriptPlannerRig.h"
#include "tests/support/Fixtures.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>
#include <set>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

constexpr const char* ownWeights = "# Mine\ncost_weights:\n  care: 0.5  # more is safer\n  other: 2\n";
constexpr int scenarioCount = 6;

/// Sets `$careful` to 1 if the weight `care` in the file `$w` is over 2, and notes the call.
constexpr const char* preamble = R"sh(
careful=$(awk '$1 == "care:" { print ($2 > 2) }' "$w"); echo "$name" >> calls
)sh";

constexpr Grade passed{true};
constexpr Grade failed{};
constexpr Grade collided{false, true};

double lossOf(Objective objective, const std::vector<Grade>& before, const std::vector<Grade>& after)
{
    return compareGrades(before, after).loss(objective);
}

Contest::Runs runsOf(const std::vector<Grade>& grades)
{
    return [grades](std::span<const std::size_t> indices) {
        std::vector<Grade> chosen;
        for (const std::size_t i : indices)
            chosen.push_back(grades[i]);
        return chosen;
    };
}

/// The first `length` characters of the ids.
std::set<std::string> startsOf(const std::vector<TuningScenario>& scenarios, std::size_t length)
{
    std::set<std::string> starts;
    for (const TuningScenario& scenario : scenarios)
        starts.insert(scenario.id.substr(0, length));
    return starts;
}

} // namespace

/// The folder `in` holds copies of one scenario under different ids. In it `idm` passes and `naive` collides.
class TuneTest : public QObject, ScriptPlannerRig {
    Q_OBJECT

    Outcome tune(const QString& more) const { return run("tune in --planner mine --budget 12 " + more); }

    /// It hands in the run of `idm` where a shell condition holds, and that of `naive` elsewhere.
    void addPlanner(const std::string& passesIf = "[ $careful = 1 ]") const
    {
        add(std::string("w=$3; name=$(basename $1)") + preamble + "if " + passesIf +
                "; then cp made/idm.xml $2; else cp made/naive.xml $2; fi",
            "command: 'sh planner.sh {scenario} {out} {weights}'");
    }

private slots:
    void aCrashAvoidsNoCollision()
    {
        const GradeComparison comparison =
            compareGrades(std::array{Grade{.hasCollided = true}}, std::array{Grade{.isLost = true}});
        QCOMPARE(comparison.after.collisions, 1);
        QCOMPARE(comparison.loss(Objective::Safety), 0);
    }

    void init()
    {
        scratch.emplace();
        scratch->write("w.yaml", ownWeights);
        for (int i = 0; i < scenarioCount; ++i)
            scratch->write("in/" + std::to_string(i) + ".xml",
                           replaced(fixture("small-2018b.xml").bytes, "my_cut-in", "place" + std::to_string(i)));
        for (const QString planner : {"idm", "naive"})
            QCOMPARE(run("plan in/0.xml -o made --name " + planner + " --planner " + planner).code, 0);
    }

    void nothingIsBoughtByFailingOrCollidingMore()
    {
        constexpr Grade rough{true, false, 0.9, 5};
        for (const Objective objective : {Objective::Safety, Objective::Comfort}) {
            QVERIFY(lossOf(objective, {rough, rough}, {rough, passed}) < 0);
            QVERIFY(lossOf(objective, {rough, rough}, {passed, failed}) > 0);
            // Failing the rough one in place of another gains nothing.
            QCOMPARE(lossOf(objective, {rough, failed}, {failed, passed}), 0);
        }
        QVERIFY(lossOf(Objective::PassRate, {failed, failed, failed}, {passed, passed, collided}) > 0);
        QVERIFY(lossOf(Objective::PassRate, {collided, collided, failed}, {collided, collided, passed}) <
                lossOf(Objective::PassRate, {collided, collided, failed}, {failed, failed, failed}));
        QVERIFY(lossOf(Objective::Safety, {collided}, {failed}) < 0);
    }

    void aChallengerIsDroppedEarlyButWinsOnlyOnAll()
    {
        std::vector<Grade> start(100, passed);
        start[70] = start[90] = failed;
        Contest contest(Objective::PassRate, start);
        QCOMPARE(contest.challenge(runsOf(start)).runs, 2U);

        std::vector<Grade> better = start;
        better[70] = passed;
        std::vector<Grade> traded = better;
        traded[99] = failed;
        QVERIFY(!contest.challenge(runsOf(traded)).isBest);
        QCOMPARE(contest.challenge(runsOf(traded)).runs, 10U); // What has failed before comes early.
        QCOMPARE(contest.standing().after.passed, 98);

        const Contest::Result result = contest.challenge(runsOf(better));
        QVERIFY(result.isBest && result.runs == 100);
        QCOMPARE(contest.standing().after.passed, 99);
    }

    void theSplitKeepsKinTogether_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<int>("length");
        QTest::newRow("places") << "DEU_P%1-%2_1_T-1" << 6;
        QTest::newRow("maps of one place") << "DEU_P-%1_%2_T-1" << 7;
    }

    void theSplitKeepsKinTogether()
    {
        QFETCH(QString, pattern);
        QFETCH(int, length);
        std::vector<TuningScenario> scenarios(36);
        for (int i = 0; i < std::ssize(scenarios); ++i)
            scenarios[i] = {{}, pattern.arg(1 + i / 4).arg(1 + i % 4).toStdString(), std::to_string(i)};
        std::set<std::set<std::string>> splits;
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            const Split split = splitScenarios(scenarios, 0.33, seed);
            QVERIFY(split.heldOut.size() == 12 && split.tuning.size() == 24 && !split.sharesMaps);
            const std::set<std::string> held = startsOf(split.heldOut, length);
            QCOMPARE(held.size(), 3U);
            std::ranges::reverse(scenarios);
            QVERIFY(startsOf(splitScenarios(scenarios, 0.33, seed).heldOut, length) == held);
            splits.insert(held);
        }
        QVERIFY(splits.size() > 5);
    }

    void identicalFilesStayOnOneSide()
    {
        const TuningScenario a{{}, "ZAM_A-1", "a"};
        const TuningScenario b{{}, "ZAM_A-1", "b"};
        const Split split = splitScenarios({a, b, a, b, a, b}, 0.1, 1);
        QVERIFY(split.sharesMaps);
        QCOMPARE(std::ranges::count(split.heldOut, split.heldOut.at(0).fingerprint, &TuningScenario::fingerprint), 3);
        QCOMPARE(split.tuning.size(), 3U);
        VERIFY_CONTAINS(test::errorOf([&] { std::ignore = splitScenarios({a, a, a}, 0.33, 1); }), "too few");
    }

    void weightsCanBeSwitchedOnAndOffAndKeepTheirSign()
    {
        const NamedValues start{{"a", 0}, {"b", -1.23456}, {"c", 7}, {"d", 1e6}};
        const WeightSpace space(start, {}, std::vector<std::string>{"C"});
        QVERIFY(space.at(space.start()) == start);
        QVERIFY((space.at(std::vector{0.0, 0.0, 0.0}) == NamedValues{{"a", 0}, {"b", 0}, {"c", 7}, {"d", 0}}));
        const NamedValues most = space.at(std::vector{1.0, 1.0, 1.0});
        QVERIFY(most[0].second > 7 && most[1].second < -100 && most[3].second == CostWeights::largest);
    }

    void theMinimiserDescendsAStaircaseAndPassesErrorsOn()
    {
        int calls = 0;
        double least = 99;
        minimise({0, 0, 0, 0}, 1, [&](std::span<const double> point) {
            double steps = 0;
            for (const double x : point)
                steps += std::floor(8 * std::abs(x - 0.7));
            least = std::min(least, steps);
            return ++calls < 200 ? std::optional(steps) : std::nullopt;
        });
        QCOMPARE(calls, 200);
        QCOMPARE(least, 0);
        QVERIFY_THROWS_EXCEPTION(Cancelled, minimise({0}, 1, [](auto) -> double { throw Cancelled(); }));
    }

    void anOutsidePlannerGetsItsOwnFileWithBetterWeights()
    {
        addPlanner();
        scratch->write("in/broken.xml", "<commonRoad");
        const Outcome outcome = tune("-o new/p.yaml --only care");
        VERIFY_CONTAINS(outcome.err, "left out in/broken.xml:1:");
        VERIFY_CONTAINS(outcome.out, "Held out 2\n  passed      0 (0.0%) -> 2 (100.0%)\n"
                                     "  collisions  2 (100.0%) -> 0 (0.0%)\n  2 newly passing, 0 newly failing\n\n"
                                     "On the held-out scenarios the preset is better than the start.\n");
        QVERIFY(QRegularExpression("^# Mine\ncost_weights:\n  care: [0-9.]+  # more is safer\n  other: 2\n$")
                    .match(shown(read("new/p.yaml")))
                    .hasMatch());
        COMPARE_TEXT(read("w.yaml"), ownWeights);
        QCOMPARE(run("batch in -o b --planner mine --weights new/p.yaml --json").json()["passed"], scenarioCount);
    }

    void theHeldOutScenariosHaveNoSay()
    {
        addPlanner();
        const QJsonDocument first = tune("-o first.yaml --json").json();
        std::string held;
        for (const QJsonValue path : first["heldOut"]["scenarios"].toArray())
            held += path.toString().toStdString() + '\n';
        scratch->write("held", held);

        addPlanner("[ $careful != $(grep -c $name held) ]");
        VERIFY_CONTAINS(tune("-o second.yaml").out, "the preset is worse than the start: it collides more often.\n");
        COMPARE_TEXT(read("second.yaml"), read("first.yaml"));
        addPlanner("[ $careful = 1 ] || grep -q $name held");
        VERIFY_CONTAINS(tune("-o third.yaml").out, "the preset is no better than the start");
    }

    void theBudgetHoldsAndTheStartStaysIfNothingIsBetter()
    {
        addPlanner("false");
        const Outcome outcome = run("tune in --planner mine -o p.yaml --budget 5 --set other=3");
        VERIFY_CONTAINS(outcome.out, "Tried 5 of at most 5");
        VERIFY_CONTAINS(outcome.out, "It found nothing better");
        QCOMPARE(std::ranges::count(read("calls"), '\n'), 5 * 4 + 2);
        COMPARE_TEXT(read("p.yaml"), replaced(ownWeights, "other: 2", "other: 3"));
    }

    void latticeIsTunedAlikeOnAnyNumberOfJobs()
    {
        const QString command = "tune in/0.xml in/1.xml --objective comfort --budget 12 --json -o ";
        const QJsonDocument one = run(command + "one.yaml -j 1").json();
        QCOMPARE(run(command + "three.yaml -j 3").json()["trials"], one["trials"]);
        COMPARE_TEXT(read("three.yaml"), read("one.yaml"));
        QVERIFY(run(command + "other.yaml --seed 2").json()["trials"] != one["trials"]);

        const QJsonValue after = one["heldOut"]["after"];
        QVERIFY(after["discomfort"].toDouble() < one["heldOut"]["before"]["discomfort"].toDouble());
        const QJsonDocument again =
            run("tune in/0.xml in/1.xml --budget 1 --json -o again.yaml --weights one.yaml").json();
        QCOMPARE(again["heldOut"]["before"], after);
    }

    void claimsAreMarkedAsSelfReported()
    {
        add(std::string("w=w.yaml; name=$(basename $2 .xml)") + preamble + R"(mkdir -p logs
[ -e logs/score_overview.csv ] || echo 'scenario;agent;message;result' > logs/score_overview.csv
[ $careful = 1 ] && row='goal;success' || row='collision;failed'; echo "$name;1;$row" >> logs/score_overview.csv)",
            "command: sh planner.sh, log_dir: ../../logs");
        VERIFY_CONTAINS(tune("-o p.yaml --objective comfort").err, "no trajectory to measure comfort on");
        VERIFY_CONTAINS(tune("-o p.yaml").out, "Held out 2, self-reported: the planner leaves no solution to check\n"
                                               "  passed      0 (0.0%) -> 2 (100.0%)\n  collisions  2 (100.0%) -> 0");
        COMPARE_TEXT(read("w.yaml"), ownWeights);
    }

    void aFileThatAppearsMeanwhileStays()
    {
        addPlanner("echo mine > p.yaml");
        VERIFY_CONTAINS(tune("-o p.yaml").out, "wrote p_2.yaml");
        COMPARE_TEXT(read("p.yaml"), "mine\n");
    }

    void badRequestsAreRefusedBeforeAnyRun_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        for (const auto& [arguments, message] : {
                 std::pair("in --planner mine -o w.yaml", "w.yaml: is a folder or exists already"),
                 std::pair("in --planner mine -o w.yaml/p.yaml", "cannot be written"),
                 std::pair("in/0.xml --planner mine -o p.yaml", "too few different scenarios"),
                 std::pair("w.yaml in/0.xml --planner mine -o p.yaml", "too few scenarios can be planned; w.yaml"),
                 std::pair("in --planner mine -o p.yaml --hold-out nan", "from 0 to 0.9"),
                 std::pair("in --planner mine -o p.yaml --only jerk", "choose one of care, other"),
                 std::pair("in --planner mine -o p.yaml --keep care,other", "no weight is left"),
                 std::pair("in -o p.yaml --objective speed", "pass-rate, safety, comfort"),
                 std::pair("in -o p.yaml --planner idm", "idm has no cost weights"),
             })
            QTest::newRow(arguments) << arguments << message;
    }

    void badRequestsAreRefusedBeforeAnyRun()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        addPlanner();
        const auto before = scratch->contents();
        const Outcome outcome = run("tune " + arguments);
        QCOMPARE(outcome.code, 2);
        VERIFY_CONTAINS(outcome.err, message.toStdString());
        QVERIFY(scratch->contents() == before);
    }

    void aPlannerThatNeverWorksIsAnError()
    {
        addPlanner("exit 3");
        VERIFY_CONTAINS(tune("-o p.yaml").err, "left no result on any scenario");
        QVERIFY(!has("p.yaml"));
    }

    void anInterruptLeavesNothing()
    {
        addPlanner("echo $2 > out.new; mv out.new out; sleep 600");
        Program program(*scratch, "tune in -o p.yaml --planner mine -j 1");
        QTRY_VERIFY(has("out"));
        const fs::path temporary = fs::path(read("out")).parent_path().parent_path();
        QVERIFY(fs::exists(temporary));
        kill(pid_t(program.processId()), SIGINT);
        QCOMPARE(program.finish().code, 130);
        QVERIFY(!fs::exists(temporary) && !has("p.yaml"));
    }
};

QTEST_GUILESS_MAIN(TuneTest)
#include "TuneTest.moc"

#include "model/io/TraceReader.h"
#include "model/io/TraceWriter.h"
#include "model/io/VerdictReader.h"
#include "model/io/VerdictWriter.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Scenes.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

constexpr auto smallTrace = R"({"schema": "drawtonomy-planning-trace-v1", "frame": "ref", "unknown": [1],
"tracks": [{"role": "ego", "vehicle": {"length": 4, "width": 2, "refToCenter": 1},
"driven": [{"t": 0, "x": 0, "y": 0}, {"t": 0.1, "x": 0, "y": 1, "v": 10}],
"plans": [{"t": 0.1, "states": [{"t": 0.1, "x": 0, "y": 1}]},
          {"t": 0, "states": [{"t": 0, "x": 0, "y": 0, "h": 1}], "candidates": [{"states": [{"t": 0, "x": 0, "y": 0}]}]}]}]})";

struct Recorded {
    Scenario scenario = straightRoad();
    Solution solution = solutionOf(scenario, {driven(scenario.problems[0], 4, {0, 0.1, 1})});
    TraceStates states = traceStatesOf(solution.trajectories[0].states, 0.1);
    Trace trace{.scenarioId = "a \"quoted\" id",
                .solutionFingerprint = "sha256:1",
                .producer = thisProgram(),
                .tracks = {{.driven = states, .plans = {{states}}}}};
};

} // namespace

class SidecarFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void readsTracesAsOtherProgramsWriteThem()
    {
        const auto with = [](const char* member) {
            return replaced(smallTrace, "\"candidates\": [{", std::string("\"candidates\": [{") + member);
        };
        const auto costIn = [](const std::string& text) {
            return readTrace({"t.json", text}).tracks[0].plans[0].candidates[0].cost;
        };
        QCOMPARE(costIn(with("\"cost\": 100000000000000000000, ")), 1e20);
        QCOMPARE(costIn("\xEF\xBB\xBF" + with("\"cost\": 1, \"cost\": 2, ")), 2);
        VERIFY_CONTAINS(errorOf([&] { costIn(with("\"cost\": 1e999, ")); }), "a number is too large");
        VERIFY_CONTAINS(errorOf([&] {
                            costIn(replaced(smallTrace, "[1]", std::string(100'000, '[') + std::string(100'000, ']')));
                        }),
                        "nested deeper than the limit");
        VERIFY_CONTAINS(errorOf([&] { costIn(replaced(smallTrace, "\"v\": 10", "\"v\": 1.7e308")); }),
                        "tracks[0].driven[1] has a time, position or speed beyond");
    }

    void readsATrace()
    {
        const Trace trace = readTrace({"t.json", smallTrace});
        const Track& track = trace.tracks.at(0);
        QCOMPARE(trace.frame, TraceFrame::RearAxle);
        QCOMPARE(track.vehicle->rearAxleToCentre, 1);
        QCOMPARE(track.driven.at(0).pose.heading, std::numbers::pi / 2);
        QCOMPARE(track.driven.at(1).pose.heading, std::numbers::pi / 2);
        QVERIFY(!track.planAt(-0.01));
        QVERIFY(track.planAt(0.09)->candidates.at(0).feasible);
        QCOMPARE(track.planAt(0.3 - 0.2), &track.plans.at(1));
    }

    void locatesABadTrace()
    {
        const auto errorWith = [](std::string_view from, std::string_view to) {
            return errorOf([&] { std::ignore = readTrace({"t.json", replaced(smallTrace, from, to)}); });
        };
        VERIFY_CONTAINS(errorWith("\"v\": 10", "\"v\": NaN"), "t.json:3: this is not valid JSON at 'NaN'");
        VERIFY_CONTAINS(errorWith("]}]}]}]}", ""), "t.json:5: the file ends before its JSON does");
        VERIFY_CONTAINS(errorWith("-v1", "-v2"), "t.json:1: the schema is 'drawtonomy-planning-trace-v2'");
        VERIFY_CONTAINS(errorWith("\"t\": 0.1", "\"t\": 0"),
                        "t.json: tracks[0].driven[1] is not later than the state before it");
        VERIFY_CONTAINS(errorWith("\"x\": 0", "\"x\": \"0\""), "t.json: tracks[0].driven[0].x is not a number");
        VERIFY_CONTAINS(errorWith("\"width\": 2", "\"width\": 0"),
                        "tracks[0].vehicle needs a positive length and width");
        VERIFY_CONTAINS(errorWith("\"role\"", "\"name\": \"a\", \"role\""), "tracks[0] needs either");
        VERIFY_CONTAINS(errorWith("[{\"t\": 0.1", "[{\"t\": 0.2"), "tracks[0].plans[0] has a \"t\" that differs");
    }

    void aTraceReadsBackWithItsMarkersFirst()
    {
        Recorded run;
        run.trace.tracks[0].plans[0].candidates = {{run.states, 2.5, false, "infeasible_collision"}};
        const std::string text = writeTrace(run.trace, run.solution, 0.1);
        QVERIFY(text.starts_with(R"({"schema":"drawtonomy-planning-trace-v1","scenario":)"));

        const Trace read = readTrace({"t.json", text});
        COMPARE_TEXT(read.scenarioId, run.trace.scenarioId);
        QVERIFY(read.producer.isEgoscope());
        COMPARE_NEAR(distance(read.tracks.at(0).driven.at(4).pose.position, run.states[4].pose.position), 0, 1e-6);
        const Candidate& candidate = read.tracks[0].plans.at(0).candidates.at(0);
        QVERIFY(candidate.cost == 2.5 && !candidate.feasible && candidate.reason == "infeasible_collision");
    }

    void theTraceWriterChecksItself()
    {
        Recorded offTheSolution;
        offTheSolution.solution.trajectories[0].states[2].position.y += 1e-5;
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument,
                                 std::ignore = writeTrace(offTheSolution.trace, offTheSolution.solution, 0.1));

        Recorded offThePlan;
        offThePlan.trace.tracks[0].plans[0].states[2].pose.position.y += 1e-5;
        QVERIFY_THROWS_EXCEPTION(std::invalid_argument,
                                 std::ignore = writeTrace(offThePlan.trace, offThePlan.solution, 0.1));
    }

    void aVerdictReadsBack()
    {
        const Verdict verdict{
            .scenarioId = "ZAM_Test-1",
            .dt = 0.1,
            .tool = thisProgram(),
            .checks = {{.name = "obstacle_collision",
                        .status = Status::Fail,
                        .message = "bad \xff byte",
                        .spans = {{3, 4}, {8, 9}},
                        .obstacleId = 15},
                       {.name = "solution_feasible",
                        .status = Status::Fail,
                        .vehicleModel = "PM",
                        .infeasibility = Infeasibility{7, "acceleration", 1, 20, 0.123456, {}, {}, 11.5}},
                       {.name = "another", .status = Status::Skip, .message = "no map"},
                       {.name = "goal_reached", .note = "a note"}}};
        const Verdict read = readVerdict({"v.json", writeVerdict(verdict)});
        COMPARE_TEXT(read.badge(), "FAIL 2/3");
        COMPARE_TEXT(read.checks.at(0).summary(), "[FAIL] obstacle_collision t=3..9 obstacle=15");
        QCOMPARE(read.checks.at(1).infeasibility->maxPositionError, 0.1235);
        QVERIFY(!read.checks[1].infeasibility->steeringRateLimit);
        COMPARE_TEXT(read.checks.at(2).summary(), "[SKIP] another no map");
        COMPARE_TEXT(read.checks.at(3).note, "a note");
    }
};

QTEST_APPLESS_MAIN(SidecarFormatsTest)
#include "SidecarFormatsTest.moc"

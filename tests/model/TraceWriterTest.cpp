#include "model/io/TraceWriter.h"

#include "model/io/Fingerprint.h"
#include "model/io/SolutionWriter.h"
#include "model/io/TraceReader.h"
#include "planner/ClosedLoop.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenes.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

using States = std::vector<VehicleState>;

constexpr double infinite = std::numeric_limits<double>::infinity();

Scenario namedRoad()
{
    Scenario scenario = straightRoad(2);
    scenario.id = "my_cut-in";
    scenario.fingerprint = fingerprintOf("the scenario's bytes");
    return scenario;
}

std::string refusalOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "no refusal";
}

/// Steps 0 to 4 at a metre a step, with nothing recorded yet.
struct Recording {
    Scenario scenario = namedRoad();
    Solution solution = solutionOf(scenario, {driven(scenario.problems[0], 4)});
    States states = solution.trajectories[0].states;
    TraceWriter writer{scenario, {"mine", "2.1"}};
    ScratchFolder folder;

    States from(int step) const { return {states.begin() + step, states.end()}; }
    Trace read(const std::string& stem) const { return readTrace(readFile(folder / (stem + ".planning-trace.json"))); }

    Trace written() const
    {
        writer.writeWith(solution, folder / "run.xml");
        return read("run");
    }

    std::string refusal() const
    {
        const std::string text = refusalOf([this] { writer.writeWith(solution, folder / "run.xml"); });
        return folder.contents().empty() ? text : "a file was written";
    }
};

std::string refusalOfPlan(const std::function<void(States&)>& change)
{
    Recording run;
    change(run.states);
    run.writer.addPlan(problemId, run.states);
    return run.refusal();
}

std::string refusalOfDriven(const std::function<void(States&)>& change)
{
    Recording run;
    run.writer.addPlan(problemId, run.states);
    change(run.states);
    run.writer.setDriven(problemId, run.states);
    return run.refusal();
}

class Standing : public Planner {
public:
    Plan plan(const VehicleState&) override { return {}; }
    static std::unique_ptr<Planner> create(const PlanningTask&) { return std::make_unique<Standing>(); }
};

} // namespace

class TraceWriterTest : public QObject {
    Q_OBJECT

private slots:
    void writesTheRunAndItsIdentity()
    {
        Recording run;
        run.writer.addPlan(problemId, run.states);
        run.writer.addPlan(problemId, run.from(2),
                           {run.writer.candidate(run.from(2), 1.5),
                            run.writer.candidate(run.from(3), infinite, "infeasible_collision")});
        const Trace trace = run.written();
        COMPARE_TEXT(run.folder.read("run.xml"), writeSolution(run.solution));
        COMPARE_TEXT(trace.solutionFingerprint, fingerprintOf(run.folder.read("run.xml")));
        COMPARE_TEXT(trace.scenarioFingerprint, run.scenario.fingerprint);
        COMPARE_TEXT(trace.scenarioId, "ZAM_mycutin-1");
        COMPARE_TEXT(trace.producer.name + " " + trace.producer.version, "mine 2.1");

        const Track& track = trace.tracks.at(0);
        QCOMPARE(track.driven.size(), 5);
        QCOMPARE(track.driven[4].pose.position.x, 4);
        QCOMPARE(track.driven[4].speed, 10);
        QCOMPARE(track.plans.at(1).time(), 0.2);
        const std::vector<Candidate>& candidates = track.plans[1].candidates;
        QVERIFY(candidates.at(0).feasible && candidates[0].cost == 1.5);
        QVERIFY(!candidates.at(1).feasible && !candidates[1].cost);
        COMPARE_TEXT(candidates[1].reason, "infeasible_collision");
    }

    void writesBesideASolutionFromElsewhere()
    {
        Recording run;
        run.writer.addPlan(problemId, run.states);
        run.writer.setDriven(problemId, run.states);
        const std::string bytes = writeSolution(run.solution) + "<!-- by another writer -->\r\n";
        run.writer.writeBeside(run.folder.write("run.v2.xml", bytes));
        COMPARE_TEXT(run.read("run.v2").solutionFingerprint, fingerprintOf(bytes));
        COMPARE_TEXT(run.folder.read("run.v2.xml"), bytes);
        VERIFY_CONTAINS(errorOf([&] { run.writer.writeBeside(run.folder / "absent.xml"); }), "no such file");
    }

    void egosFollowTheSolutionWithItsVehicles()
    {
        Recording run;
        const PlanningProblem beside{.id = 7, .initial = {.pose = {{0, laneWidth}}, .speed = 5}};
        run.solution.trajectories.push_back(driven(beside, 2, {}, {VehicleModel::PointMass, VehicleType::VwVanagon}));
        run.writer.addPlan(7, run.solution.trajectories[1].states);
        COMPARE_TEXT(run.refusal(), "planning problem 100: there is no plan; record at least one");

        run.writer.addPlan(problemId, run.states);
        const Trace trace = run.written();
        QVERIFY(!trace.tracks.at(0).name);
        QCOMPARE(trace.tracks[0].vehicle->length, 4.508);
        COMPARE_TEXT(trace.tracks.at(1).name.value(), "problem 7");
        QCOMPARE(trace.tracks[1].vehicle->length, 4.569);
        QCOMPARE(trace.tracks[1].plans.at(0).states.at(0).pose.position.y, laneWidth);
    }

    void whatWasDrivenMustBeTheSolution()
    {
        COMPARE_TEXT(refusalOfDriven([](States& states) { states[4].position.y += 2e-6; }),
                     "planning problem 100: what was driven is 2e-06 m from the solution at 0.4 s");
        COMPARE_TEXT(refusalOfDriven([](States& states) { states[4].position.y += 5e-7; }), "a file was written");
        VERIFY_CONTAINS(refusalOfDriven([](States& states) { states.pop_back(); }),
                        "4 states were driven, but the solution has 5");
        VERIFY_CONTAINS(refusalOfDriven([](States& states) { ++states[4].step; }),
                        "driven state 4 is at 0.5 s, but the solution's at 0.4 s");
    }

    void aPlanMustBeDrivenUntilTheNext()
    {
        const auto withNextPlanAt = [](int step) {
            Recording run;
            States swerving = run.states;
            swerving[2].position.y = 0.5;
            run.writer.addPlan(problemId, swerving);
            run.writer.addPlan(problemId, run.from(step));
            return run.refusal();
        };
        COMPARE_TEXT(withNextPlanAt(2), "a file was written");
        COMPARE_TEXT(withNextPlanAt(3), "planning problem 100: the plan of 0 s is 0.5 m from what was driven at 0.2 s");
        VERIFY_CONTAINS(refusalOfPlan([](States& states) { states = {{.step = 4, .position = {3, 0}}}; }),
                        "the plan of 0.4 s is 1 m from what was driven");
    }

    void refusesStatesThatAReaderWould()
    {
        VERIFY_CONTAINS(refusalOfPlan([](States& states) { states.clear(); }), "plan 0 has no states");
        VERIFY_CONTAINS(refusalOfPlan([](States& states) { states[4].step = 3; }),
                        "plan 0 has a state at 0.3 s after one at 0.3 s");
        VERIFY_CONTAINS(refusalOfPlan([](States& states) { states[1].position.x = std::nan(""); }),
                        "plan 0 has the number nan in state 1");
        VERIFY_CONTAINS(refusalOfPlan([](States& states) { states[2].heading = infinite; }), "number inf in state 2");
        VERIFY_CONTAINS(refusalOfPlan([](States& states) { states[3].speed = -2e9; }), "number -2e+09 in state 3");
        VERIFY_CONTAINS(refusalOfDriven([](States& states) { states.clear(); }), "what was driven has no states");

        // These two times differ, but not once they are written.
        Recording run;
        run.writer.addPlan(problemId, run.states, {run.writer.candidate(run.states), {.states = {{0}, {1e-7}}}});
        VERIFY_CONTAINS(run.refusal(), "candidate 1 of plan 0 has a state at 1e-07 s after one at 0 s");
    }

    void refusesTwoPlansAtOneTime()
    {
        Recording run;
        run.writer.addPlan(problemId, run.from(1));
        run.writer.addPlan(problemId, run.from(1));
        VERIFY_CONTAINS(run.refusal(), "plan 1 starts at 0.1 s and the one before it at 0.1 s");
    }

    void refusesASolutionThatItDoesNotDescribe()
    {
        Recording ofInputs;
        ofInputs.writer.addPlan(problemId, ofInputs.states);
        ofInputs.solution.trajectories[0] = {.problemId = problemId, .inputs = {VehicleInput{}}};
        VERIFY_CONTAINS(ofInputs.refusal(), "the solution holds inputs");

        Recording mistaken;
        mistaken.writer.addPlan(8, mistaken.states);
        COMPARE_TEXT(mistaken.refusal(), "planning problem 8: it was recorded, but is not in the solution");
    }

    void onlyBundledPlannersNameEgoscope()
    {
        const Scenario scenario = straightRoad();
        VERIFY_CONTAINS(refusalOf([&] { std::ignore = TraceWriter(scenario, thisProgram()); }), "give your own name");
        QVERIFY(runPlanner(scenario, findPlanner("naive")).trace.producer.isEgoscope());
        COMPARE_TEXT(runPlanner(scenario, {"naive", "", Standing::create}).trace.producer.name, "naive");
    }
};

QTEST_APPLESS_MAIN(TraceWriterTest)
#include "TraceWriterTest.moc"

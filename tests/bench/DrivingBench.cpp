// How the lattice planner drives: egoscope-driving-bench truth|constant-velocity SCENARIO...
#include "model/io/ScenarioReader.h"
#include "planner/ClosedLoop.h"
#include "tests/support/Driving.h"

#include <fmt/format.h>

#include <map>

using namespace egoscope;
using namespace egoscope::test;

namespace {

class Report {
public:
    void add(const std::filesystem::path& path, const PlannerSettings& settings)
    {
        const Scenario scenario = readScenario(readFile(path));
        const PlannedRun run = runPlanner(scenario, findPlanner("lattice"), settings);
        ++m_runs;
        for (const CycleRecord& cycle : run.effort.cycles) {
            m_candidates.push_back(cycle.candidatesCosted);
            m_optimisations += cycle.hasOptimisedLaterally ? 1 : 0;
            m_fallbacks += cycle.isFallback ? 1 : 0;
        }

        const auto note = [&](std::string_view what) { m_noted[what].push_back(path.stem()); };
        if (!failuresOf(scenario, run.solution).empty())
            return note("failed");
        for (const Trajectory& trajectory : run.solution.trajectories) {
            m_harshness.add(trajectory, scenario.dt);
            if (endsDoomed(scenario, trajectory))
                note("passed, with a collision unavoidable in the next second");
        }
        for (const std::string_view kind : {"red_light", "wrong_way", "swept_contact"})
            if (hasFinding(scenario, run.solution, kind))
                note(kind);
        // A run that starts too fast cannot help it.
        Solution later = run.solution;
        std::erase_if(later.trajectories.front().states, [&](const VehicleState& state) {
            return (state.step - scenario.problems.front().initial.step) * scenario.dt < 3;
        });
        if (!later.trajectories.front().states.empty() && hasFinding(scenario, later, "speed_limit"))
            note("speed_limit, after the first 3 s");
    }

    void print() const
    {
        const auto cycles = double(m_candidates.size());
        fmt::print("{} runs, {} cycles: median {} candidates; lateral optimisation in {:.1f}%; {} fallbacks\n", m_runs,
                   cycles, percentile(m_candidates, 0.5), 100 * m_optimisations / cycles, m_fallbacks);
        for (const double share : {0.5, 0.95})
            fmt::print("Percentile {} on passing runs: {:.2f} m/s², jerk {:.2f} m/s³, steering {:.3f} rad/s, lateral "
                       "{:.2f} m/s²\n",
                       100 * share, percentile(m_harshness.accelerations, share), percentile(m_harshness.jerks, share),
                       percentile(m_harshness.steeringRates, share),
                       percentile(m_harshness.lateralAccelerations, share));
        for (const auto& [what, names] : m_noted)
            fmt::print("{} {}: {}\n", names.size(), what, fmt::join(names, " "));
    }

private:
    int m_runs = 0;
    std::vector<double> m_candidates;
    int m_optimisations = 0;
    int m_fallbacks = 0;
    Harshness m_harshness;
    std::map<std::string_view, std::vector<std::string>> m_noted;
};

} // namespace

int main(int argc, char** argv)
try {
    if (argc < 3 || std::ranges::count(predictionNames, argv[1]) == 0) {
        fmt::print(stderr, "usage: egoscope-driving-bench truth|constant-velocity SCENARIO...\n");
        return 2;
    }
    Report report;
    for (const char* path : std::span(argv, argc).subspan(2))
        report.add(path, {.prediction =
                              argv[1] == predictionNames.front() ? Prediction::Truth : Prediction::ConstantVelocity});
    report.print();
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}

#pragma once

#include "model/io/Files.h"
#include "model/run/Solution.h"
#include "model/run/Trace.h"
#include "model/scene/Scenario.h"

#include <map>

namespace egoscope {

/// Records what a planner intended in each cycle, and writes that beside its solution. Each ego goes by the id of its
/// planning problem, and has the size of its vehicle in the solution. States are those of the vehicle's centre.
///
/// Writing throws `std::invalid_argument` for a record that does not fit the solution or that `writeTrace` refuses, and
/// `InputError` for a bad solution or a file that cannot be written. No file has changed by then.
class TraceWriter {
public:
    /// Throws `std::invalid_argument` when the producer is egoscope, which would replace the run as one of its own.
    TraceWriter(const Scenario& scenario, Producer producer);

    /// One cycle: the states from the present one on, and the candidates with the best first.
    void addPlan(Id problem, const std::vector<VehicleState>& states, std::vector<Candidate> candidates = {});

    /// A candidate for `addPlan`. One with a `rejection`, such as `infeasible_collision`, is not feasible. A cost that
    /// is not finite is left out of the file.
    [[nodiscard]] Candidate candidate(const std::vector<VehicleState>& states, std::optional<double> cost = {},
                                      std::string rejection = {}) const;

    /// What the ego drove, which the solution must then match. By default it is the solution's trajectory.
    void setDriven(Id problem, const std::vector<VehicleState>& states);

    /// Writes the trace of a solution file that exists: `run.planning-trace.json` for `run.xml`.
    void writeBeside(const std::filesystem::path& solutionPath) const;

    /// Writes the trace and then the solution, so that whoever watches for the solution finds its trace in place.
    void writeWith(const Solution& solution, const std::filesystem::path& solutionPath) const;

private:
    struct Record {
        std::vector<TracePlan> plans;
        std::optional<TraceStates> driven;
    };

    [[nodiscard]] FileContent fileFor(const FileContent& solutionFile) const;

    double m_dt;
    Trace m_header;
    std::map<Id, Record> m_records;
};

/// The states of a vehicle as a trace holds them, in the centre frame.
[[nodiscard]] TraceStates traceStatesOf(const std::vector<VehicleState>& states, double dt);

/// A trace with no tracks yet, for a planner that is not bundled. Refuses the producer as `TraceWriter` does.
[[nodiscard]] Trace outsideTrace(const Scenario& scenario, Producer producer);

/// The same for a bundled planner.
[[nodiscard]] Trace ownTrace(const Scenario& scenario);

/// Appends an empty track with the trajectory's vehicle: the first as the ego, the others named after their problems.
Track& addTrack(Trace& trace, const Trajectory& trajectory);

/// The trace as JSON, with positions rounded to a micrometre. Its tracks follow the order of the solution's
/// trajectories. Throws `std::invalid_argument` unless each track's `driven` is that trajectory, and the part of each
/// plan before the next plan is what was driven, both within a micrometre; and for what a reader would refuse: states
/// or plans that are missing or not ascending in time, and numbers that are not finite or beyond `largestNumber`.
[[nodiscard]] std::string writeTrace(const Trace& trace, const Solution& solution, double dt);

} // namespace egoscope

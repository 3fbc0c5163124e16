#pragma once

#include "app/folder/Report.h"
#include "checker/Analysis.h"
#include "model/io/FileKind.h"
#include "model/run/Trace.h"
#include "model/run/Verdict.h"

#include <filesystem>
#include <map>
#include <memory>

namespace egoscope {

/// A scenario with whatever belongs to it in its folder, as it was at one moment. Never changed once opened.
struct Run {
    std::filesystem::path scenarioPath;
    std::filesystem::path solutionPath; ///< Empty when there is no solution.
    std::filesystem::path tracePath;    ///< Empty when there is no trace.
    std::filesystem::path reportPath;   ///< Empty when there is no report.
    std::filesystem::path verdictPath;  ///< Where the solution's verdict belongs, whether or not it is there.

    /// The bytes that the scenario, the solution, the trace and `otherVerdict` were read from.
    std::map<FileKind, std::shared_ptr<const FileContent>> files;

    std::shared_ptr<const Scenario> scenario;
    std::optional<Solution> solution;
    std::vector<Ego> egos;
    std::optional<Trace> trace;          ///< Never a stale one.
    std::optional<Report> report;        ///< Of an outside planner, and never a stale one.
    std::optional<Verdict> verdict;      ///< Ours, just computed. Present whenever a solution is.
    Analysis analysis;                   ///< Empty without a solution.
    std::optional<Verdict> otherVerdict; ///< A fresh one that another tool wrote.
    bool hasStaleVerdict = false;        ///< Another tool's, for an earlier solution or scenario.

    std::vector<std::filesystem::path> scenarioChoices; ///< Every scenario in the folder.
    std::vector<std::filesystem::path> solutionChoices; ///< Every solution there that pairs with the scenario.
    std::vector<std::filesystem::path> traceChoices;    ///< Every trace there that is named after no solution.
    std::vector<std::filesystem::path> reportChoices;   ///< Every report on it that came with no solution or trace.
    std::vector<std::string> choicesMade; ///< One line for each choice among those, for where they are not listed.
    std::vector<std::string> notices;     ///< One line for each other file that was passed over, and why.

    /// Whether a file that names this scenario id, or none, belongs here. A folder's only scenario is paired with
    /// whatever is there.
    [[nodiscard]] bool mayBeFor(std::string_view scenarioId) const
    {
        return scenarioChoices.size() <= 1 || scenarioId.empty() || isSameScenario(scenarioId, scenario->id);
    }

    /// Its planner crashed or timed out, so it has not passed whatever its solution does.
    [[nodiscard]] bool isCutShort() const { return report && report->ending != Ending::Finished; }

    /// The solution's, or else the trace's, or else the report's.
    [[nodiscard]] const std::filesystem::path& path() const
    {
        return solution ? solutionPath : trace ? tracePath : reportPath;
    }
    [[nodiscard]] std::filesystem::path folder() const { return scenarioPath.parent_path(); }
};

struct OpenRequest {
    /// A results folder, or a scenario, solution, trace or verdict in one.
    std::filesystem::path target;

    /// The solution to show, or a trace or a report to show alone. By default the one that `target` is or belongs to,
    /// else the first by name.
    std::filesystem::path solution;

    /// Sidecars to take whatever their names. They are still passed over when stale.
    std::filesystem::path verdict;
    std::filesystem::path trace;

    /// For a session: do not turn to another solution when that is written.
    bool staysOnSolution = false;

    /// Open the scenario and list its solutions, but read none.
    bool scenarioOnly = false;

    /// For a session that has seen the scenario change: as in `RunIdentity`.
    std::filesystem::file_time_type outdatedUpTo = std::filesystem::file_time_type::min();
};

/// Pairs, reads and judges, and writes nothing. A scenario or solution that cannot be read throws `InputError`; a
/// broken or stale trace or verdict is a notice. The paths in the result are absolute.
[[nodiscard]] Run openRun(const OpenRequest& request);

} // namespace egoscope

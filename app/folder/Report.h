#pragma once

#include "model/io/Files.h"
#include "model/run/Trace.h"

#include <set>

namespace egoscope {

/// What a planner says of its own run. It is never a verdict.
struct Claim {
    bool isSuccess = false;
    std::string message;
    std::optional<double> cost;
    std::optional<double> step; ///< At which it ended.
    std::string animation;      ///< The name of a GIF among the run's other files; may be empty.

    /// `success: goal reached`
    [[nodiscard]] std::string text() const;
};

enum class Ending { Finished, Crashed, TimedOut };

/// How the process of an outside planner went. It is stored beside the solution, or in its place.
struct Report {
    std::string planner;
    std::vector<std::string> command;
    NamedValues weights;
    std::string scenarioId;
    std::string scenarioFingerprint;
    std::string solutionFingerprint;  ///< Empty when it left no readable solution.
    std::string traceFingerprint;     ///< Likewise.
    std::set<std::string> otherFiles; ///< What else it wrote, folders too, by relative path.

    Ending ending = Ending::Finished;
    double seconds = 0;
    std::string failure; ///< One line on why it did not finish, or left nothing to judge.
    std::vector<std::string> lastLines;
    std::optional<Claim> claim;

    /// Takes fingerprints, and an empty one for no solution.
    [[nodiscard]] bool describes(std::string_view scenario, std::string_view solution) const
    {
        return scenario == scenarioFingerprint && solution == solutionFingerprint;
    }

    /// `crashed`, `timed out`, `judged`, `self-reported` or `no solution`.
    [[nodiscard]] std::string outcome() const;
};

[[nodiscard]] std::string writeReport(const Report& report);

/// Throws `InputError`.
[[nodiscard]] Report readReport(const FileContent& file);

} // namespace egoscope

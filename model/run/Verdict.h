#pragma once

#include "model/Version.h"
#include "model/scene/Ranges.h"

#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

namespace egoscope {

constexpr std::string_view verdictSchema = "drawtonomy-verdict/1";

enum class Status { Pass, Fail, Skip };

/// `PASS`, `FAIL` or `SKIP`.
[[nodiscard]] std::string_view nameOf(Status status);

/// A figure or word from an explanation, under the name that scripts read it by. Figures are in SI units.
struct Fact {
    std::string_view name;
    std::variant<bool, std::int64_t, double, std::string> value;
};

/// One thing that went wrong: a contact, a stretch off the road, a missed goal.
struct Evidence {
    std::string text; ///< One line.
    std::optional<Id> problemId;
    std::optional<StepRange> steps;
    std::optional<Id> obstacleId;
    std::optional<Point> place;
    std::vector<Fact> facts;
};

/// What a verdict file records about a failed `solution_feasible`.
struct Infeasibility {
    Id problemId = 0;
    std::string reason;
    int infeasibleTransitions = 0;
    int transitions = 0;
    double maxPositionError = 0;
    std::optional<double> maxOrientationError;
    std::optional<double> steeringRateLimit;
    double accelerationLimit = 0;
};

struct Check {
    std::string name;
    Status status = Status::Pass;
    std::string message; ///< One line, on FAIL and SKIP.
    std::string note;    ///< On a PASS: why the official checker would answer otherwise.

    /// The steps that fail, ascending and apart. None means the whole run. A file keeps only the first and last step.
    std::vector<StepRange> spans;

    std::optional<Id> obstacleId; ///< The obstacle that was hit first.
    std::string vehicleModel;
    std::optional<Infeasibility> infeasibility;
    std::vector<Evidence> evidence; ///< Not stored in a verdict file.

    /// From the first failing step to the last.
    [[nodiscard]] std::optional<StepRange> steps() const;

    /// Least for the check that fails first in time. Those that fail as a whole follow, then skipped and passed ones.
    [[nodiscard]] std::tuple<bool, bool, bool, TimeStep> precedence() const
    {
        return {status == Status::Pass, status == Status::Skip, spans.empty(), spans.empty() ? 0 : spans.front().first};
    }

    /// Whether a list of the evidence makes the message needless.
    [[nodiscard]] bool messageRepeatsEvidence() const
    {
        return !evidence.empty() && message.starts_with(evidence.front().text);
    }

    /// As in `[FAIL] obstacle_collision t=124..130 obstacle=15`; with the message where there is no range.
    [[nodiscard]] std::string summary() const;
};

/// Text members are empty when the file has none.
struct Verdict {
    std::string scenarioFingerprint;
    std::string solutionFingerprint;
    std::string benchmarkId;
    std::string scenarioId;
    double dt = 0;
    Producer tool;
    std::string generatedAt;
    std::vector<Check> checks;

    [[nodiscard]] int count(Status status) const;
    [[nodiscard]] std::vector<std::string> namesOf(Status status) const;
    [[nodiscard]] bool hasFailure() const { return count(Status::Fail) > 0; }

    /// Every check is a PASS: a SKIP is not enough.
    [[nodiscard]] bool hasPassed() const { return count(Status::Pass) == std::ssize(checks); }

    /// Null when there is no such check.
    [[nodiscard]] const Check* find(std::string_view name) const;

    /// `FAIL 1/7` is one failure among seven checks judged; `PASS 6/6` is six passes beside a SKIP.
    [[nodiscard]] std::string badge() const;
};

/// How another tool's result for a check contradicts ours, in one line; empty when it does not. A SKIP contradicts
/// nothing.
[[nodiscard]] std::string disagreement(const Check& ours, const Check& theirs);

/// `step 4` or `steps 4..9`.
[[nodiscard]] std::string describe(StepRange steps);

/// The same steps as ascending ranges that neither overlap nor touch.
[[nodiscard]] std::vector<StepRange> merged(std::vector<StepRange> ranges);

} // namespace egoscope

#pragma once

#include "app/drawing/Actor.h"

namespace egoscope {

/// Why a check fails at a step.
struct Cause {
    std::string text;
    std::optional<Id> problemId;
    std::optional<Id> obstacleId;
    std::optional<Point> place;
    TimeStep since = 0;
    bool isMissedGoal = false;
};

/// A run, with what every view of it needs worked out once.
class Replay {
public:
    explicit Replay(std::shared_ptr<const Run> run);

    [[nodiscard]] const Run& run() const { return *m_run; }
    [[nodiscard]] const Scenario& scenario() const { return *m_run->scenario; }
    [[nodiscard]] const std::vector<Actor>& actors() const { return m_actors; }

    /// False for a scenario alone.
    [[nodiscard]] bool hasPlans() const { return m_run->solution || m_run->trace; }

    /// Those of our verdict; none without a solution.
    [[nodiscard]] std::span<const Check> checks() const;

    /// The steps of the solution and the trace. Without a solution, those of the traffic too.
    [[nodiscard]] StepRange steps() const { return m_steps; }
    [[nodiscard]] double timeOf(TimeStep step) const { return step * scenario().dt; }

    /// The nearest.
    [[nodiscard]] TimeStep stepAt(double time) const;

    /// The step of the run that shows a failure: its first, or the run's last for one that has no steps.
    [[nodiscard]] TimeStep stepShowing(std::optional<StepRange> failure) const;

    /// For a check that fails as a whole, the step of its first evidence, such as the state nearest to the goal.
    [[nodiscard]] TimeStep stepShowing(const Check& failed) const;

    /// The step that shows each failure of each check, ascending and distinct.
    [[nodiscard]] const std::vector<TimeStep>& failures() const { return m_failures; }

    /// The nearest of `failures()` that way, going round at the ends; `step` itself when there is none.
    [[nodiscard]] TimeStep failureAfter(TimeStep step) const;
    [[nodiscard]] TimeStep failureBefore(TimeStep step) const;

    /// Whether a step is at or past the first of `failures()`.
    [[nodiscard]] bool hasFailedBy(TimeStep step) const { return !m_failures.empty() && step >= m_failures.front(); }

    /// Of each failure that lasts over a step or is shown at it, the newest first.
    [[nodiscard]] std::vector<Cause> causesAt(TimeStep step) const;

    /// The steps at which an ego is within 0.5 m of an obstacle, or 1 s from hitting one, and touches none.
    [[nodiscard]] const std::vector<StepRange>& nearMisses() const { return m_nearMisses; }

    /// The outcomes of the trace's rejected candidates, sorted and distinct.
    [[nodiscard]] const std::vector<std::string>& rejections() const { return m_rejections; }

    /// Of one of the actors; none in a scenario that has none.
    [[nodiscard]] std::optional<Pose> egoPose(TimeStep step, std::size_t actor = 0) const;

    /// What to show to make sense of a step: more at a higher speed, and the whole map when there is no ego.
    [[nodiscard]] Bounds surroundings(TimeStep step, std::size_t actor = 0) const;

    /// Around all that the egos drove; the whole map for a scenario alone.
    [[nodiscard]] Bounds drivenBounds() const;

private:
    std::shared_ptr<const Run> m_run;
    std::vector<Actor> m_actors;
    StepRange m_steps;
    std::vector<TimeStep> m_failures;
    std::vector<StepRange> m_nearMisses;
    std::vector<std::string> m_rejections;
};

/// A time with as many decimals as tell two steps of `dt` apart, such as `3.7 s`.
[[nodiscard]] std::string describeTime(double seconds, double dt);

} // namespace egoscope

#pragma once

#include "app/stress/Probes.h"
#include "app/stress/Witness.h"

namespace egoscope::stress {

/// The planner's solution for a variant if it fails there; none if it passes, or gives no solution.
using Trial = std::function<std::optional<Solution>(Edited&)>;

/// A variant that the planner fails, and that has a witness.
struct Break {
    Edited variant;
    TimeStep showsAt = 0;
};

/// Tries probes at full strength. Where the planner fails, it bisects the strength: first until there is a witness,
/// and then down to the weakest that still breaks the planner. Last it drops the operations that are not needed.
class Search {
public:
    /// The editor and the ego must outlive it. `budget` is the number of trials after which no probe is begun.
    Search(const Editor& editor, const Ego& ego, unsigned seed, int budget, Trial trial);

    /// None once the budget is spent.
    [[nodiscard]] std::optional<Break> next();

    [[nodiscard]] int trials() const { return m_trials; }

    /// The trials that the planner failed with no witness.
    [[nodiscard]] int unwitnessed() const { return m_unwitnessed; }

private:
    enum class Outcome { Refused, Withstood, Hopeless, Broken };

    Outcome attempt(const std::vector<Operation>& operations);
    void follow(const Probe& probe);

    const Editor& m_editor;
    Probes m_probes;
    int m_budget;
    Trial m_trial;
    int m_trials = 0;
    int m_unwitnessed = 0;
    int m_probesDrawn = 0;
    std::optional<Break> m_smallest;
};

} // namespace egoscope::stress

#pragma once

#include "model/scene/PlanningProblem.h"

#include <string>

namespace egoscope {

/// What an ego can do between its start and a deadline, which must not be earlier.
class Reach {
public:
    Reach(const InitialState& start, TimeStep deadline, double dt);

    /// Whether the lint's vehicle gets that far at full throttle.
    [[nodiscard]] bool covers(double metres) const;

    /// Bounds for every vehicle and model, with the checks' tolerances used up. In metres and m/s.
    [[nodiscard]] double furthestPossible() const;
    [[nodiscard]] double largestSpeedChange() const;

    /// `by step 30 (3 s)`
    [[nodiscard]] std::string deadline() const;

    /// `but at full throttle a BMW 320i covers 55.21 m by step 30 (3 s)`
    [[nodiscard]] std::string objection() const;

private:
    InitialState m_start;
    TimeStep m_deadline;
    double m_seconds;
    double m_metres; ///< At full throttle.
};

} // namespace egoscope

#pragma once

#include "app/tune/Grades.h"

#include <functional>
#include <vector>

namespace egoscope {

/// Keeps the best of the challengers to the starting weights. Each meets the hardest scenarios first, and is dropped as
/// soon as it is not ahead. For pass rate that drops no winner, since all that it could gain comes first.
class Contest {
public:
    /// The grades of one challenger on the scenarios with these indices.
    using Runs = std::function<std::vector<Grade>(std::span<const std::size_t>)>;

    struct Result {
        double loss = 0; ///< Against the start. Scenarios that were not run count as they do for the best.
        std::size_t runs = 0;
        bool isBest = false;
    };

    Contest(Objective objective, std::vector<Grade> start);

    [[nodiscard]] Result challenge(const Runs& runs);

    /// The start against the best so far, which ran on every scenario.
    [[nodiscard]] GradeComparison standing() const { return compareGrades(m_start, m_best); }

private:
    [[nodiscard]] std::vector<std::size_t> hardestFirst() const;

    Objective m_objective;
    std::vector<Grade> m_start;
    std::vector<Grade> m_best;
    std::vector<int> m_failures; ///< How often each scenario has been failed.
};

} // namespace egoscope

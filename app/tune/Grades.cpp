#include "app/tune/Grades.h"

#include <algorithm>

namespace egoscope {

double GradeComparison::loss(Objective objective) const
{
    const int failures = before.passed - after.passed;
    const int collisions = after.collisions - before.collisions;
    if (failures > 0 || collisions > 0)
        return std::max(failures, 0) + std::max(collisions, 0);
    if (objective == Objective::Safety) // A collision is a risk of 1.
        return collisions + passingBoth * (after.risk - before.risk);
    if (objective == Objective::Comfort)
        return passingBoth * (after.discomfort - before.discomfort);
    return failures + collisions / (before.collisions + 1.0); // Collisions only break ties.
}

GradeComparison compareGrades(std::span<const Grade> before, std::span<const Grade> after)
{
    GradeComparison comparison;
    const auto passesBoth = [&](std::size_t i) { return before[i].hasPassed && after[i].hasPassed; };
    for (std::size_t i = 0; i < before.size(); ++i)
        comparison.passingBoth += passesBoth(i) ? 1 : 0;

    const auto figuresOf = [&](std::span<const Grade> grades) {
        Figures figures{int(std::ranges::count_if(grades, &Grade::hasPassed)),
                        int(std::ranges::count_if(grades, &Grade::hasCollided))};
        figures.lost = int(std::ranges::count_if(grades, &Grade::isLost));
        for (std::size_t i = 0; i < grades.size(); ++i)
            if (grades[i].isLost) { // A crash avoids no collision.
                figures.collisions += before[i].hasCollided;
            } else if (passesBoth(i)) {
                figures.risk += grades[i].risk / comparison.passingBoth;
                figures.discomfort += grades[i].discomfort / comparison.passingBoth;
            }
        return figures;
    };
    comparison.before = figuresOf(before);
    comparison.after = figuresOf(after);
    return comparison;
}

} // namespace egoscope

#pragma once

#include <array>
#include <span>
#include <string_view>

namespace egoscope {

enum class Objective { PassRate, Safety, Comfort };

/// In the order of `Objective`.
constexpr std::array<std::string_view, 3> objectiveNames{"pass-rate", "safety", "comfort"};

/// How one run went. Only a run that was judged and passed has the two measures.
struct Grade {
    bool hasPassed = false;
    bool hasCollided = false; ///< With an obstacle or another ego.
    double risk = 0;          ///< From 0 to 1, at its worst moment.
    double discomfort = 0;    ///< In m/s².
    bool isLost = false;      ///< The planner left no result.

    /// The measure that an objective goes by once passes and collisions are equal.
    [[nodiscard]] double measureFor(Objective objective) const
    {
        return objective == Objective::Comfort ? discomfort : risk;
    }
};

/// The measures are means over the scenarios that pass on both sides, so that failing cannot improve them.
struct Figures {
    int passed = 0;
    int collisions = 0;
    double risk = 0;
    double discomfort = 0;
    int lost = 0;
};

/// Two sets of weights on the same scenarios.
struct GradeComparison {
    Figures before;
    Figures after;
    int passingBoth = 0;

    [[nodiscard]] int newlyPassing() const { return after.passed - passingBoth; }
    [[nodiscard]] int newlyFailing() const { return before.passed - passingBoth; }

    /// Negative for an improvement, and zero for no change. It is positive whenever there are more failures or more
    /// collisions, whatever else was gained.
    [[nodiscard]] double loss(Objective objective) const;
};

/// Both lists are in the same order.
[[nodiscard]] GradeComparison compareGrades(std::span<const Grade> before, std::span<const Grade> after);

} // namespace egoscope

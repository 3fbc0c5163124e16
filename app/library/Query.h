#pragma once

#include "app/library/Index.h"

namespace egoscope {

/// One thing that a scenario may have.
struct Test {
    enum class Kind { Amount, Feature, Country, Place, Name };

    Kind kind = Kind::Feature;
    std::optional<Trait> trait; ///< An amount's; a feature's, unless only tags tell of it.
    std::string text;           ///< A feature's tags with spaces between them, a country's code, or a part of a name.
    Interval range;             ///< Of an amount, with both ends.
    std::optional<double> aim;  ///< The best value within it.

    /// From 0, for a scenario that lacks it, to 1, for one that surely has it. Below zero, an amount is that far off.
    [[nodiscard]] double fit(const IndexEntry& entry) const;

    /// As an exact filter that means the same.
    [[nodiscard]] std::string filter() const;
};

/// It holds when any of its tests does, or if negated when none does.
struct Clause {
    std::vector<Test> tests;
    bool isNegated = false;

    [[nodiscard]] double fit(const IndexEntry& entry) const;
    [[nodiscard]] std::string filter() const;
};

/// Clauses that must all hold.
struct Query {
    std::vector<Clause> clauses;
    std::vector<std::string> unknownWords;
};

/// Lower-case letters and digits only, with `ü` as `ue` and other accents dropped.
[[nodiscard]] std::string folded(std::string_view text);

} // namespace egoscope

#pragma once

#include "app/batch/StoredBatch.h"
#include "app/batch/Summary.h"

namespace egoscope {

/// The rows of one planner in a batch, which must outlive this.
struct Side {
    const StoredBatch* batch = nullptr;
    std::size_t planner = 0;

    [[nodiscard]] const PlannerRecord& record() const { return batch->record.planners[planner]; }
    [[nodiscard]] std::vector<const BatchRow*> rows() const;
};

/// The results for one scenario. One of them may be null.
struct RowPair {
    const BatchRow* before = nullptr;
    const BatchRow* after = nullptr;

    [[nodiscard]] bool isWhole() const { return before && after; }
    [[nodiscard]] bool isGone() const { return !after; }
    [[nodiscard]] bool isNew() const { return !before; }
    [[nodiscard]] bool failsOtherwise() const
    {
        return isWhole() && !before->hasPassed && !after->hasPassed && before->cause != after->cause;
    }
    [[nodiscard]] bool isNewlyFailing() const { return isWhole() && before->hasPassed && !after->hasPassed; }
    [[nodiscard]] bool isNewlyPassing() const { return isWhole() && !before->hasPassed && after->hasPassed; }

    /// They have one path, but the file was changed between them.
    [[nodiscard]] bool hasOtherInput() const
    {
        return isWhole() && before->scenarioFingerprint != after->scenarioFingerprint;
    }

    [[nodiscard]] const BatchRow& latest() const { return after ? *after : *before; }
};

/// How the cost or the worst value of a measure has moved.
struct Shift {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
    std::size_t count = 0; ///< Of the pairs that have it on both sides.
    double before = 0;     ///< The median.
    double after = 0;
    std::size_t better = 0;
    std::size_t worse = 0;
    const RowPair* worst = nullptr; ///< The pair that has lost most, if any has.
};

/// Pairs by the scenario's content, so that it may lie anywhere, and else by its path. Pairs with other input are
/// listed, but count in none of the figures.
struct Comparison {
    Comparison(Side first, Side second);
    Comparison(Comparison&&) = default;

    Side before;
    Side after;
    std::vector<RowPair> pairs; ///< In the order of `after`, and then those that only `before` has.
    std::vector<std::string> settings;

    Tally tallyBefore;
    Tally tallyAfter;
    double chance = 1; ///< That the pass rates differ this much by luck.

    /// Over the pairs that pass on both sides, since a run that ends in a crash is short and cheap; or over the only
    /// pair.
    std::vector<Shift> shifts;

    [[nodiscard]] std::vector<const RowPair*> pairsThat(bool (RowPair::*test)() const) const;

    /// `worse: 95.4% → 86.2% of 282 scenarios, more than chance (p < 0.001)`
    [[nodiscard]] std::string conclusion() const;
};

/// A batch, or one run as a batch of one row. Throws `InputError`.
[[nodiscard]] StoredBatch readResults(const std::filesystem::path& target);

/// The planners to compare: the two that are named, the only one of each, the first two of one batch, or else each with
/// its namesake. One name counts for both. Throws `InputError` when that leaves none.
[[nodiscard]] std::vector<std::pair<Side, Side>> sidesOf(const StoredBatch& before, const StoredBatch& after,
                                                         std::span<const std::string> planners = {});

/// A line for each planner of either batch that is in none of `sides`.
[[nodiscard]] std::vector<std::string> leftOutOf(std::span<const std::pair<Side, Side>> sides);

} // namespace egoscope

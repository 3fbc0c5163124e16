#pragma once

#include "app/batch/BatchRecord.h"
#include "app/batch/BatchRow.h"

#include <functional>

/// The figures of a batch, for the report and the dashboard alike.
namespace egoscope {

struct Tally {
    std::size_t passed = 0;
    std::size_t failed = 0; ///< For any reason.

    [[nodiscard]] std::size_t total() const { return passed + failed; }
    [[nodiscard]] double rate() const { return total() == 0 ? 0 : double(passed) / double(total()); }

    /// `269 of 282 passed (95.4%)`
    [[nodiscard]] std::string text() const;

    Tally& operator+=(const Tally& other);
    bool operator==(const Tally&) const = default;
};

/// Counts of one planner's rows. It grows with their variety, and not with their number.
struct Summary {
    Tally all;
    std::size_t errors = 0;
    std::map<std::string, Tally> byFamily;
    std::map<std::string, Tally> byCause;
    std::map<double, Tally> byDuration;
    std::map<double, Tally> byEndStep;

    void add(const BatchRow& row);
};

struct Chart {
    enum class Kind {
        Rates,    ///< A bar's length is its pass rate.
        Counts,   ///< Its length is its number of runs.
        Histogram ///< Likewise, upright and over a scale.
    };

    std::string title;
    Kind kind = Kind::Rates;
    std::vector<std::string> labels;
    std::vector<std::vector<Tally>> series; ///< For each summary, a tally a label.

    /// The index of the label that a row of those summaries counts in, if any.
    std::function<std::optional<std::size_t>(const BatchRow&)> barOf;

    /// The most runs in one bar, and at least one.
    [[nodiscard]] std::size_t largest() const;
};

/// The causes of failure, the pass rates by family and by duration, and the end steps, with the same bars for all.
[[nodiscard]] std::vector<Chart> chartsOf(std::span<const Summary> summaries);

/// The planners' weights, and below them the presets that have any of their names.
struct WeightTable {
    std::vector<std::string> names;
    std::vector<std::string> rowNames;
    std::vector<std::vector<std::optional<double>>> rows;

    /// From 0 to 1: a weight's share of the largest of its name.
    [[nodiscard]] double heat(std::size_t row, std::size_t column) const;
};

/// Empty if none has weights.
[[nodiscard]] WeightTable weightTableOf(std::span<const PlannerRecord> planners);

} // namespace egoscope

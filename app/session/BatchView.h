#pragma once

#include "app/batch/Comparison.h"

#include <QString>

namespace egoscope {

/// One line of the dashboard's table: a row, or in a comparison both rows of a scenario.
struct BatchLine : RowPair {
    QString words; ///< What a filter searches, case-folded.

    /// The input's file name, without `.xml`.
    [[nodiscard]] std::string_view name() const;
};

/// All that the dashboard shows of a batch, made off the window's thread. It never changes.
struct BatchView {
    using Batch = std::shared_ptr<const StoredBatch>;

    /// With no `earlier` batch, every planner is a side. With one, which may be the same batch, the sides are the two
    /// named `planners`, or else the first pair of `sidesOf`, or else the first planner of each.
    explicit BatchView(Batch shown, Batch earlier = {}, std::span<const std::string> planners = {});

    Batch batch;
    Batch baseline;
    std::optional<Comparison> comparison;

    /// These three go together. In a comparison they are before and after.
    std::vector<Side> sides;
    std::vector<std::string> sideNames;
    std::vector<Summary> summaries;

    std::vector<Chart> charts;
    WeightTable weights;
    std::vector<BatchLine> lines;
};

/// That of its folder.
[[nodiscard]] std::string nameOf(const StoredBatch& batch);

} // namespace egoscope

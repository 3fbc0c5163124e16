#pragma once

#include "app/session/BatchView.h"

/// The columns of the dashboard's table, and which lines it shows in what order.
namespace egoscope {

/// It has a text or a figure. One that has both shows the text, and sorts by the figure.
struct BatchColumn {
    enum class Kind { Plain, Name, Result, ResultBefore, Change, Step, Difference };

    std::string title;
    std::string meaning;
    std::function<std::string_view(const BatchLine&)> text;
    std::function<BatchRow::Figure(const BatchLine&)> figure;
    Kind kind = Kind::Plain;
};

/// Sorting by the first brings what needs a look to the top.
[[nodiscard]] std::vector<BatchColumn> columnsOf(const BatchView& view);

/// A choice of lines by their result.
struct ResultGroup {
    std::string_view name;
    bool (*holds)(const BatchLine&);
};

/// The first holds every line. Those of a comparison come after the others.
[[nodiscard]] std::span<const ResultGroup> resultGroupsOf(const BatchView& view);

struct BatchFilter {
    QString text;          ///< Every word must occur.
    std::size_t group = 0; ///< In `resultGroupsOf`.

    /// A bar's label by the index of its chart. Labels, since bars move while a batch grows.
    std::map<std::size_t, std::string> bars;
    std::string planner; ///< Empty for all.
};

/// All of them. Ties keep the batch's order, and empty cells come last either way.
[[nodiscard]] std::vector<const BatchLine*> sortedLines(const BatchView& view, const BatchColumn& column,
                                                        bool isDescending);

/// A compared scenario is in a bar if either of its rows is.
[[nodiscard]] std::vector<const BatchLine*> filteredLines(const BatchView& view, std::vector<const BatchLine*> lines,
                                                          const BatchFilter& filter);

} // namespace egoscope

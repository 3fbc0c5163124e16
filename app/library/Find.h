#pragma once

#include "app/library/Search.h"

#include <memory>

namespace egoscope {

struct FindRequest {
    std::string text;
    std::filesystem::path like; ///< A scenario to rank by likeness to, which is itself left out.
    std::size_t top = std::numeric_limits<std::size_t>::max();

    bool operator==(const FindRequest&) const = default;
};

struct FindResult {
    std::shared_ptr<const Index> index; ///< The matches point into it.
    Query query;
    Matches matches;
    std::size_t searched = 0;

    /// Each clause of the query, or each that a match does not meet, as a filter.
    [[nodiscard]] std::vector<std::string> filters() const;
    [[nodiscard]] std::vector<std::string> relaxedFor(const Match& match) const;

    /// Lines for the user: how the query was read and what was left out of it, each empty if there is nothing to say,
    /// and how many scenarios match or else what was relaxed.
    [[nodiscard]] std::string reading() const;
    [[nodiscard]] std::string leftOut() const;
    [[nodiscard]] std::string outcome() const;
};

/// Throws `InputError` for a wrong filter, a query in which nothing is understood, or a `like` that cannot be read.
[[nodiscard]] FindResult findScenarios(std::shared_ptr<const Index> index, const FindRequest& request);

/// Writes the matches as a list for a batch into the user's data folder, and returns its path. The same matches give
/// the same path. Throws `WriteError`.
[[nodiscard]] std::filesystem::path storeAsList(const Matches& matches);

} // namespace egoscope

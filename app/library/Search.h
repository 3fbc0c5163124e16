#pragma once

#include "app/library/Query.h"

namespace egoscope {

struct Match {
    const IndexEntry* entry = nullptr;
    double score = 0;                 ///< Up to 1.
    std::vector<std::size_t> relaxed; ///< The clauses that it does not meet.
};

struct Matches {
    std::size_t count = 0;   ///< Of the scenarios that meet every clause.
    std::vector<Match> best; ///< The first `top` of them or, if there is none, of those that come nearest.
};

/// A scenario to find others like.
struct Example {
    Profile profile;
    std::vector<const IndexEntry*> itself; ///< These are passed over.
};

/// The surest come first or, with `like`, those most like it. The result refers to `scenarios`.
[[nodiscard]] Matches search(std::span<const IndexEntry> scenarios, const Query& query, std::size_t top,
                             const std::optional<Example>& like = {});

} // namespace egoscope

#pragma once

#include "app/library/Query.h"

namespace egoscope {

struct Match {
    const IndexEntry* entry = nullptr;
    double score = 0;                   ///< Up to 1.
    std::vector<const Clause*> relaxed; ///< Those that it does not meet.
};

struct Matches {
    std::size_t count = 0;   ///< Of the scenarios that meet every clause.
    std::vector<Match> best; ///< The first `top` of them or, if there is none, of those that come nearest.
};

/// The surest come first or, with `like`, those most like it. The result refers to `scenarios` and `query`.
[[nodiscard]] Matches search(std::span<const IndexEntry> scenarios, const Query& query, std::size_t top,
                             const Profile* like = nullptr);

} // namespace egoscope

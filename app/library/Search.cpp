#include "app/library/Search.h"

#include <utility>

namespace egoscope {
namespace {

/// From 1 for the same down toward 0. Amounts differ by their ratio, so that 2 cars are as far from 5 as 20 from 41.
double likeness(const Profile& one, const Profile& other)
{
    double gap = (one.country() == other.country() ? 0 : 0.25) + (one.place() == other.place() ? 0 : 0.5);
    for (std::size_t i = 0; i < traitNames.size(); ++i) {
        const double first = one.values[i];
        const double second = other.values[i];
        if (std::isnan(first) || std::isnan(second))
            gap += std::isnan(first) == std::isnan(second) ? 0 : 0.5;
        else if (isFeature(Trait(i)))
            gap += std::abs(first - second);
        else
            gap += 0.5 * std::min(2.0, std::abs(std::log((1 + std::abs(first)) / (1 + std::abs(second)))));
    }
    return 1 / (1 + gap / 4);
}

Match matchOf(const IndexEntry& entry, const Query& query, const std::optional<Example>& like)
{
    Match match{&entry, 1};
    for (std::size_t i = 0; i < query.clauses.size(); ++i) {
        const double fit = query.clauses[i].fit(entry);
        match.score -= (1 - fit) / double(query.clauses.size());
        if (fit <= 0)
            match.relaxed.push_back(i);
    }
    if (like)
        match.score = 0.2 * match.score + 0.8 * likeness(entry.profile, like->profile);
    return match;
}

} // namespace

Matches search(std::span<const IndexEntry> scenarios, const Query& query, std::size_t top,
               const std::optional<Example>& like)
{
    std::vector<Match> all;
    std::size_t leastRelaxed = query.clauses.size();
    for (const IndexEntry& entry : scenarios) {
        if (like && std::ranges::count(like->itself, &entry) > 0)
            continue;
        if (Match match = matchOf(entry, query, like); match.relaxed.size() <= leastRelaxed) {
            if (match.relaxed.size() < std::exchange(leastRelaxed, match.relaxed.size()))
                all.clear();
            all.push_back(std::move(match));
        }
    }

    // With everything relaxed, only an amount that is nearly met makes one scenario better than another.
    if (leastRelaxed > 0 && leastRelaxed == query.clauses.size() &&
        (leastRelaxed > 1 || query.clauses[0].isNegated || query.clauses[0].tests[0].kind != Test::Kind::Amount))
        return {};
    const std::size_t count = leastRelaxed == 0 ? all.size() : 0;
    const auto last = all.begin() + std::ptrdiff_t(std::min(top, all.size()));
    std::ranges::partial_sort(all, last, {}, [](const Match& match) {
        return std::tuple(-match.score, match.entry->profile[Trait::Problems] == 0, match.entry);
    });
    all.erase(last, all.end());
    return {count, std::move(all)};
}

} // namespace egoscope

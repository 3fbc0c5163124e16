#include "app/batch/Summary.h"

#include <fmt/format.h>

#include <ranges>
#include <utility>

namespace egoscope {
namespace {

/// A way to count rows: where a summary keeps the counts, and under which key a row is counted, if at all.
template <typename Key>
struct Grouping {
    std::map<Key, Tally> Summary::* member;
    std::optional<Key> (*keyOf)(const BatchRow&);
};

constexpr Grouping<std::string> causes{
    &Summary::byCause, [](const BatchRow& row) { return row.hasPassed ? std::nullopt : std::optional(row.cause); }};
constexpr Grouping<std::string> families{&Summary::byFamily,
                                         [](const BatchRow& row) { return std::optional(row.family()); }};
constexpr Grouping<double> durations{&Summary::byDuration, [](const BatchRow& row) {
                                         return row.duration ? std::optional(std::floor(*row.duration)) : std::nullopt;
                                     }};
constexpr Grouping<double> endSteps{&Summary::byEndStep, [](const BatchRow& row) { return row.endStep; }};

template <typename Key>
std::map<Key, Tally> pooled(std::span<const Summary> summaries, std::map<Key, Tally> Summary::* member)
{
    std::map<Key, Tally> all;
    for (const Summary& summary : summaries)
        for (const auto& [key, tally] : summary.*member)
            all[key] += tally;
    return all;
}

/// `barOf` gives the index of a key's label.
template <typename Key, typename BarOf>
void fill(Chart& chart, std::span<const Summary> summaries, Grouping<Key> grouping, const BarOf& barOf)
{
    chart.barOf = [grouping, barOf, count = chart.labels.size()](const BatchRow& row) {
        const std::optional<Key> key = grouping.keyOf(row);
        return key ? std::optional(std::min(barOf(*key), count - 1)) : std::nullopt;
    };
    for (const Summary& summary : summaries) {
        std::vector<Tally>& bars = chart.series.emplace_back(chart.labels.size());
        for (const auto& [key, tally] : summary.*grouping.member)
            bars[std::min(barOf(key), bars.size() - 1)] += tally;
    }
}

/// The names with the most failures, and one bar for all the rest.
Chart ranked(Chart chart, std::span<const Summary> summaries, Grouping<std::string> grouping)
{
    constexpr std::size_t mostBars = 10;
    const std::map<std::string, Tally> all = pooled(summaries, grouping.member);
    std::ranges::copy(std::views::keys(all), std::back_inserter(chart.labels));
    std::ranges::stable_sort(chart.labels, std::greater(), [&all](const std::string& name) {
        return std::pair(all.at(name).failed, all.at(name).total());
    });
    if (all.size() > mostBars) {
        chart.labels.resize(mostBars);
        chart.labels.back() = fmt::format("{} others", all.size() - mostBars + 1);
    }
    fill(chart, summaries, grouping, [labels = chart.labels](const std::string& name) {
        return std::size_t(std::ranges::find(labels, name) - labels.begin());
    });
    return chart;
}

/// Round bins from zero. The last is open if one run in twenty lies far beyond the rest.
Chart binned(Chart chart, std::span<const Summary> summaries, Grouping<double> grouping, std::size_t mostBars,
             std::string_view unit)
{
    const std::map<double, Tally> all = pooled(summaries, grouping.member);
    std::size_t total = 0;
    for (const Tally& tally : std::views::values(all))
        total += tally.total();
    double usual = 0;
    for (std::size_t below = 0; const auto& [value, tally] : all)
        if (20 * std::exchange(below, below + tally.total()) < 19 * total)
            usual = std::max(0.0, value);
    double width = 1;
    for (int i = 0; usual >= width * double(mostBars - 1); ++i)
        width *= i % 3 == 1 ? 2.5 : 2;

    const auto barOf = [width](double value) { return std::size_t(std::clamp(value / width, 0.0, 1e9)); };
    const std::size_t count = all.empty() ? 0 : std::min(barOf(all.rbegin()->first), barOf(usual) + 1) + 1;
    for (std::size_t i = 0; i < count; ++i) {
        const double from = width * double(i);
        const bool isOpen = i + 1 == count && barOf(all.rbegin()->first) > i;
        chart.labels.push_back(isOpen         ? fmt::format("{}+{}", from, unit)
                               : unit.empty() ? fmt::to_string(from)
                                              : fmt::format("{}–{}{}", from, from + width, unit));
    }
    fill(chart, summaries, grouping, barOf);
    return chart;
}

} // namespace

std::string Tally::text() const
{
    // Only a batch with no failure may read 100%.
    return fmt::format("{} of {} passed ({:.1f}%)", passed, total(), std::min(100 * rate(), failed > 0 ? 99.9 : 100));
}

Tally& Tally::operator+=(const Tally& other)
{
    passed += other.passed;
    failed += other.failed;
    return *this;
}

void Summary::add(const BatchRow& row)
{
    const Tally one{row.hasPassed, !row.hasPassed};
    all += one;
    errors += row.isError();
    const auto count = [&](const auto& grouping) {
        if (const auto key = grouping.keyOf(row))
            (this->*grouping.member)[*key] += one;
    };
    count(causes);
    count(families);
    count(durations);
    count(endSteps);
}

std::size_t Chart::largest() const
{
    std::size_t most = 1;
    for (const Tally& tally : std::views::join(series))
        most = std::max(most, tally.total());
    return most;
}

std::vector<Chart> chartsOf(std::span<const Summary> summaries)
{
    using enum Chart::Kind;
    return {ranked({"Causes of failure", Counts}, summaries, causes),
            ranked({"Pass rate by family", Rates}, summaries, families),
            binned({"Pass rate by duration", Rates}, summaries, durations, 8, " s"),
            binned({"End step", Histogram}, summaries, endSteps, 12, "")};
}

double WeightTable::heat(std::size_t row, std::size_t column) const
{
    double largest = 0;
    for (const std::vector<std::optional<double>>& each : rows)
        largest = std::max(largest, std::abs(each[column].value_or(0)));
    return largest > 0 ? std::abs(rows[row][column].value_or(0)) / largest : 0;
}

WeightTable weightTableOf(std::span<const PlannerRecord> planners)
{
    WeightTable table;
    for (const PlannerRecord& planner : planners)
        for (const std::string& name : std::views::keys(planner.weights))
            if (std::ranges::count(table.names, name) == 0)
                table.names.push_back(name);
    const auto add = [&table](std::string_view name, const NamedValues& weights) {
        const std::map<std::string, double> byName(weights.begin(), weights.end());
        std::vector<std::optional<double>> row(table.names.size());
        std::ranges::transform(table.names, row.begin(), [&byName](const std::string& column) {
            return byName.contains(column) ? std::optional(byName.at(column)) : std::nullopt;
        });
        if (std::ranges::none_of(row, &std::optional<double>::has_value))
            return;
        table.rowNames.emplace_back(name);
        table.rows.push_back(row);
    };
    for (const PlannerRecord& planner : planners)
        add(planner.name, planner.weights);
    for (const std::string_view preset : presetNames())
        add(preset, CostWeights(preset).named());
    return table;
}

} // namespace egoscope

#include "app/session/BatchTable.h"

#include <QStringList>

#include <fmt/core.h>

namespace egoscope {
namespace {

using Figure = BatchRow::Figure;
using Kind = BatchColumn::Kind;

/// The first `plainGroups` are for any batch. A change is named after the first of the rest that holds.
constexpr std::size_t plainGroups = 4;
constexpr std::array<ResultGroup, 10> groups{{
    {"all", [](const BatchLine&) { return true; }},
    {"failed", [](const BatchLine& line) { return line.after && !line.after->hasPassed; }},
    {"passed", [](const BatchLine& line) { return line.after && line.after->hasPassed; }},
    {"bad input", [](const BatchLine& line) { return line.after && line.after->isError(); }},
    {"newly failing", [](const BatchLine& line) { return line.isNewlyFailing() && !line.hasOtherInput(); }},
    {"newly passing", [](const BatchLine& line) { return line.isNewlyPassing() && !line.hasOtherInput(); }},
    {"other cause", [](const BatchLine& line) { return line.failsOtherwise() && !line.hasOtherInput(); }},
    {"other input", [](const BatchLine& line) { return line.hasOtherInput(); }},
    {"only before", [](const BatchLine& line) { return line.isGone(); }},
    {"only after", [](const BatchLine& line) { return line.isNew(); }},
}};

const ResultGroup* changeOf(const BatchLine& line)
{
    return std::find_if(groups.begin() + plainGroups, groups.end(),
                        [&line](const ResultGroup& group) { return group.holds(line); });
}

BatchColumn changeColumn()
{
    return {"Change", "How the result differs between the two sides",
            [](const BatchLine& line) { return changeOf(line) == groups.end() ? "" : changeOf(line)->name; },
            [](const BatchLine& line) -> Figure {
                const bool passes = line.latest().hasPassed;
                return double(changeOf(line) - groups.begin()) + (passes ? 0.5 : 0);
            },
            Kind::Change};
}

BatchColumn resultColumn(std::string title, const BatchRow* RowPair::* side, Kind kind)
{
    return {std::move(title), "Whether the run passes all checks",
            [side](const BatchLine& line) -> std::string_view {
                const BatchRow* row = line.*side;
                return !row ? "" : row->hasPassed ? "PASS" : row->isError() ? "ERROR" : "FAIL";
            },
            [side](const BatchLine& line) {
                const BatchRow* row = line.*side;
                return row ? Figure(row->hasPassed ? 2 : int(!row->isError())) : std::nullopt;
            },
            kind};
}

BatchColumn textColumn(std::string title, std::string meaning, std::string BatchRow::* member,
                       const BatchRow* RowPair::* side = &RowPair::after)
{
    return {std::move(title), std::move(meaning),
            [=](const BatchLine& line) { return line.*side ? line.*side->*member : std::string_view(); }};
}

template <typename FigureOf>
BatchColumn figureColumn(std::string title, std::string meaning, FigureOf figure, Kind kind = Kind::Plain)
{
    return {std::move(title), std::move(meaning), nullptr,
            [figure](const BatchLine& line) { return line.after ? std::invoke(figure, *line.after) : std::nullopt; },
            kind};
}

Figure costChangeOf(const BatchLine& line)
{
    if (!line.isWhole() || !line.before->cost || !line.after->cost ||
        line.before->costFunction != line.after->costFunction)
        return std::nullopt;
    return figureOf(*line.after->cost - *line.before->cost);
}

template <typename KeyOf, typename IsEmpty>
std::vector<const BatchLine*> sortedBy(const BatchView& view, const KeyOf& keyOf, IsEmpty isEmpty, bool isDescending)
{
    std::vector<std::pair<std::invoke_result_t<KeyOf, const BatchLine&>, const BatchLine*>> keyed;
    std::vector<const BatchLine*> empty;
    for (const BatchLine& line : view.lines)
        if (const auto key = keyOf(line); isEmpty(key))
            empty.push_back(&line);
        else
            keyed.emplace_back(key, &line);
    std::ranges::stable_sort(keyed, [isDescending](const auto& a, const auto& b) {
        return isDescending ? b.first < a.first : a.first < b.first;
    });
    std::vector<const BatchLine*> lines;
    lines.reserve(view.lines.size());
    for (const auto& [key, line] : keyed)
        lines.push_back(line);
    lines.insert(lines.end(), empty.begin(), empty.end());
    return lines;
}

} // namespace

std::vector<BatchColumn> columnsOf(const BatchView& view)
{
    std::vector<BatchColumn> columns;
    if (view.comparison)
        columns = {changeColumn(), resultColumn("Before", &RowPair::before, Kind::ResultBefore)};
    columns.push_back(resultColumn(view.comparison ? "After" : "Result", &RowPair::after, Kind::Result));
    columns.push_back({"Scenario", "The name of the input's file", &BatchLine::name, nullptr, Kind::Name});
    if (view.comparison)
        columns.push_back(textColumn("Cause before", "Of its first failure", &BatchRow::cause, &RowPair::before));
    else if (view.sides.size() > 1)
        columns.push_back(textColumn("Planner", "The planner of the run", &BatchRow::planner));
    columns.push_back(textColumn(view.comparison ? "Cause after" : "Cause", "Of its first failure", &BatchRow::cause));
    columns.push_back(figureColumn("Fails at", "The step of its first failure", &BatchRow::failureStep, Kind::Step));
    columns.push_back(figureColumn("End step", "The last step of the run", &BatchRow::endStep, Kind::Step));
    columns.push_back(figureColumn("Cost", "By the solution's cost function", &BatchRow::cost));
    if (view.comparison)
        columns.push_back({"Δ cost", "After, less before", nullptr, costChangeOf, Kind::Difference});
    for (std::size_t i = 0; i < measureKinds.size(); ++i) {
        const MeasureKind& kind = measureKinds[i];
        std::string title(kind.label);
        title.front() = char(std::toupper(title.front()));
        columns.push_back(
            figureColumn(kind.unit.empty() ? title : fmt::format("{} ({})", title, kind.unit),
                         fmt::format("The {} of the run", kind.worstIs == Worst::Least ? "least" : "largest"),
                         [i](const BatchRow& row) { return row.worst[i]; }));
    }
    columns.push_back(figureColumn("Duration (s)", "Of the scenario", &BatchRow::duration));
    columns.push_back(figureColumn("Took (ms)", "To plan and judge", &BatchRow::totalMilliseconds));
    return columns;
}

std::span<const ResultGroup> resultGroupsOf(const BatchView& view)
{
    return std::span(groups).first(view.comparison ? groups.size() : plainGroups);
}

std::vector<const BatchLine*> sortedLines(const BatchView& view, const BatchColumn& column, bool isDescending)
{
    if (column.figure)
        return sortedBy(view, column.figure, std::logical_not(), isDescending);
    return sortedBy(view, column.text, [](std::string_view text) { return text.empty(); }, isDescending);
}

std::vector<const BatchLine*> filteredLines(const BatchView& view, std::vector<const BatchLine*> lines,
                                            const BatchFilter& filter)
{
    const auto keep = [&lines](const auto& holds) {
        std::erase_if(lines, [&holds](const BatchLine* line) { return !holds(*line); });
    };
    keep(groups.at(filter.group).holds);
    if (!filter.planner.empty())
        keep([&filter](const BatchLine& line) { return line.latest().planner == filter.planner; });
    for (const auto& [index, label] : filter.bars) {
        const Chart& chart = view.charts[index];
        const auto bar = std::size_t(std::ranges::find(chart.labels, label) - chart.labels.begin());
        keep([&](const BatchLine& line) {
            return (line.after && chart.barOf(*line.after) == bar) || (line.before && chart.barOf(*line.before) == bar);
        });
    }
    for (const QString& word : filter.text.toCaseFolded().split(' ', Qt::SkipEmptyParts))
        keep([&word](const BatchLine& line) { return line.words.contains(word); });
    return lines;
}

} // namespace egoscope

#include "app/session/BatchView.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"

namespace egoscope {
namespace {

BatchLine lineFor(RowPair pair)
{
    BatchLine line{pair};
    std::string words(line.name());
    for (const BatchRow* row : {pair.before, pair.after})
        if (row)
            for (const std::string* text :
                 {&row->scenarioId, &row->planner, &row->cause, &row->failedChecks, &row->detail, &row->reason})
                words.append(1, '\n').append(*text);
    line.words = textOf(words).toCaseFolded();
    return line;
}

std::pair<Side, Side> sidesToCompare(const StoredBatch& before, const StoredBatch& after,
                                     std::span<const std::string> planners)
{
    std::pair<Side, Side> sides{{&before}, {&after}};
    errorOf([&] { sides = sidesOf(before, after, planners).front(); });
    return sides;
}

} // namespace

std::string_view BatchLine::name() const
{
    std::string_view path = latest().input();
    path.remove_prefix(path.rfind('/') + 1);
    path.remove_suffix(path.ends_with(".xml") ? 4 : 0);
    return path;
}

BatchView::BatchView(Batch shown, Batch earlier, std::span<const std::string> planners)
    : batch(std::move(shown)), baseline(std::move(earlier))
{
    if (baseline) {
        const auto [before, after] = sidesToCompare(*baseline, *batch, planners);
        sides = {before, after};
        std::ranges::transform(comparison.emplace(before, after).pairs, std::back_inserter(lines), lineFor);
    } else {
        for (std::size_t planner = 0; planner < batch->record.planners.size(); ++planner)
            sides.push_back({batch.get(), planner});
        lines.reserve(batch->rows.size());
        for (const BatchRow& row : batch->rows)
            lines.push_back(lineFor({.after = &row}));
    }

    std::vector<PlannerRecord> records;
    for (const Side& side : sides) {
        PlannerRecord& record = records.emplace_back(side.record());
        if (baseline && baseline != batch) {
            const bool areNamesakes = nameOf(*baseline) == nameOf(*batch);
            const std::string parent = side.batch->folder.parent_path().filename();
            record.name = (areNamesakes ? parent + '/' : "") + nameOf(*side.batch) + " · " + record.name;
        }
        sideNames.push_back(record.name);
        Summary& summary = summaries.emplace_back();
        for (const BatchRow* row : side.rows())
            summary.add(*row);
    }
    charts = chartsOf(summaries);
    weights = weightTableOf(records);
}

std::string nameOf(const StoredBatch& batch)
{
    return batch.folder.filename();
}

} // namespace egoscope

#include "app/batch/HtmlReport.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Chance.h"
#include "app/batch/RowFile.h"
#include "app/drawing/FailurePicture.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

std::string escaped(std::string_view text)
{
    return textOf(oneLine(text)).toHtmlEscaped().toStdString();
}

/// A page to which every text goes escaped, unless it is the format itself.
class Page : public LongFile {
public:
    using LongFile::LongFile;

    template <typename... Values>
    void add(std::string_view format, const Values&... values)
    {
        *this << fmt::format(fmt::runtime(format), safe(values)...) << "\n";
    }

private:
    template <typename Value>
    static auto safe(const Value& value)
    {
        if constexpr (std::is_arithmetic_v<Value>)
            return value;
        else
            return escaped(value);
    }
};

void addHead(Page& page, const fs::path& batch, const BatchRecord& record)
{
    QFile style(":/report/report.css");
    style.open(QFile::ReadOnly);
    const std::string name = fs::weakly_canonical(fs::absolute(batch)).filename();
    page.add(R"(<!doctype html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><title>{}: egoscope batch</title><style>)",
             name);
    page << style.readAll().toStdString();
    page.add(R"(</style><h1>{}</h1><p class="dim">egoscope {}, started {}</p>)", name, record.version, record.started);
}

void addPlanner(Page& page, const PlannerRecord& planner, const Summary& summary)
{
    const Interval likely = likelyRates(summary.all.passed, summary.all.total());
    page.add(R"(<section class="planner"><h3>{}</h3><p class="score">{}</p>)", planner.name, summary.all.text());
    page.add(R"(<p class="dim">95% interval {:.1f}% to {:.1f}%{}</p><dl>)", 100 * likely.low, 100 * likely.high,
             summary.errors > 0 ? fmt::format("; {} with bad input", summary.errors) : "");
    for (const auto& [name, value] : planner.settings)
        page.add("<dt>{}<dd>{}", name, value);
    page.add("</dl></section>");
}

void addChart(Page& page, const Chart& chart, const BatchRecord& record)
{
    const bool isUpright = chart.kind == Chart::Kind::Histogram;
    const bool showsRates = chart.kind == Chart::Kind::Rates;
    page.add(R"(<section class="chart"><h3>{}</h3><div class="{}">)", chart.title, isUpright ? "upright" : "bars");
    for (std::size_t bar = 0; bar < chart.labels.size(); ++bar) {
        page.add(R"(<span class="label">{}</span><div>)", chart.labels[bar]);
        for (std::size_t i = 0; i < chart.series.size(); ++i) {
            const Tally& tally = chart.series[i][bar];
            const auto whole = double(showsRates ? std::max<std::size_t>(1, tally.total()) : chart.largest());
            page.add(R"(<div class="bar" title="{}: {}"><span><i class="pass" style="flex-basis:{:.1f}%"></i>)"
                     R"(<i class="fail" style="flex-basis:{:.1f}%"></i></span><b>{}</b></div>)",
                     record.planners[i].name, tally.text(), 100 * double(tally.passed) / whole,
                     100 * double(tally.failed) / whole,
                     (showsRates ? fmt::format("{}/{}", tally.passed, tally.total()) : fmt::to_string(tally.total())) +
                         (chart.series.size() > 1 && !isUpright ? ' ' + record.planners[i].name : ""));
        }
        page.add("</div>");
    }
    page.add("</div>{}</section>", chart.labels.empty() ? "None" : "");
}

void addWeights(Page& page, const WeightTable& table)
{
    if (table.rows.empty())
        return;
    page.add(R"(<h2>Weights</h2><table class="weights"><tr><th>)");
    for (const std::string& name : table.rowNames)
        page.add("<th>{}", name);
    for (std::size_t column = 0; column < table.names.size(); ++column) {
        page.add("<tr><th>{}", table.names[column]);
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            page.add(R"x(<td style="background:rgba(61,155,255,{:.2f})">{})x", 0.6 * table.heat(row, column),
                     table.rows[row][column] ? fmt::format("{:.4g}", *table.rows[row][column]) : "");
    }
    page.add("</table>");
}

/// As an image, a picture can run nothing, whoever has changed its file.
void addFailure(Page& page, const fs::path& batch, const BatchRow& row, std::size_t number)
{
    page.add(R"(<figure id="run{}">)", number);
    if (!row.solutionFingerprint.empty() && !row.isError())
        errorOf([&] {
            const QByteArray svg = QByteArray::fromStdString(readFile(batch / row.folder / failurePictureName).bytes);
            page.add(
                R"(<img loading="lazy" width="{}" height="{}" alt="The run where it fails" src="data:image/svg+xml;base64,{}">)",
                failurePictureWidth, failurePictureHeight, svg.toBase64().toStdString());
        });
    page.add(
        R"(<figcaption><b>{}</b><br><em>{}</em> <span class="dim">{}</span><br>{}<br><span class="dim">{}</span></figcaption></figure>)",
        row.input(), row.cause, row.planner, row.why(), row.why() == row.reason ? "" : row.reason);
}

void addRow(Page& page, const BatchRow& row, std::size_t number)
{
    const auto shown = [](const BatchRow::Figure& figure) { return figure ? fmt::format("{:.5g}", *figure) : ""; };
    page.add(row.hasPassed ? R"(<tr><td>{0}<td>{1}<td class="passed">PASS)"
                           : R"(<tr><td>{0}<td>{1}<td><a href="#run{2}">{3}</a>)",
             row.input(), row.planner, number, row.cause);
    page.add("<td>{}<td>{}<td>{}<td>{}", shown(row.endStep), shown(row.cost), shown(row.worst[0]), shown(row.worst[1]));
}

} // namespace

void writeHtmlReport(const fs::path& batch, const BatchRecord& record, std::span<const Summary> summaries)
{
    Page page(batch / batchReportName);
    addHead(page, batch, record);
    page.add(R"(<div class="cards">)");
    std::size_t failures = 0;
    for (std::size_t i = 0; i < summaries.size(); ++i) {
        addPlanner(page, record.planners[i], summaries[i]);
        failures += summaries[i].all.failed;
    }
    page.add(
        R"(</div><p class="key"><i class="pass"></i> passed <i class="fail"></i> did not pass</p><div class="cards">)");
    for (const Chart& chart : chartsOf(summaries))
        addChart(page, chart, record);
    page.add(R"(</div><h2>{} failure{}</h2><div class="failures">)", failures, failures == 1 ? "" : "s");
    std::size_t number = 0;
    forEachRow(batch / batchRowsName, [&](const BatchRow& row) {
        if (++number; !row.hasPassed)
            addFailure(page, batch, row, number);
    });
    page.add("</div>");
    addWeights(page, weightTableOf(record.planners));

    page.add(R"(<h2>All runs</h2><table class="runs"><tr><th>Input<th>Planner<th>Result<th>End step<th>Cost)"
             "<th>Least {} ({})<th>Least {} ({})",
             measureKinds[0].label, measureKinds[0].unit, measureKinds[1].label, measureKinds[1].unit);
    number = 0;
    forEachRow(batch / batchRowsName, [&](const BatchRow& row) { addRow(page, row, ++number); });
    page.add("</table></html>");
    page.finish();
}

} // namespace egoscope

#include "ui/panels/VerdictView.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/ReportView.h"
#include "ui/panels/TextLabel.h"

#include <QBoxLayout>

#include <fmt/core.h>

#include <ranges>

namespace egoscope {
namespace {

QLabel* badgeOf(const Verdict& verdict, bool isStale)
{
    QLabel* badge = isStale ? makeBadge("badge", "stale: " + textOf(verdict.badge()), Status::Skip, BadgeStyle::Hollow)
                            : makeBadge("badge", textOf(verdict.badge()),
                                        verdict.hasFailure() ? Status::Fail : Status::Pass, BadgeStyle::Solid);
    badge->setToolTip(QString("%1 passed, %2 failed, %3 skipped")
                          .arg(verdict.count(Status::Pass))
                          .arg(verdict.count(Status::Fail))
                          .arg(verdict.count(Status::Skip)));
    return badge;
}

TextLabel* makeStatus(Status status)
{
    auto* label = new TextLabel;
    label->setText(theme::symbolOf(status) + ' ' + textOf(nameOf(status)));
    label->setWordWrap(false);
    label->setFont(theme::font(0.85, QFont::Bold));
    label->setColour(theme::colourOf(status));
    label->setFixedWidth(label->fontMetrics().horizontalAdvance("✓ PASS") + 4);
    return label;
}

std::string toolOf(const Verdict& verdict)
{
    return verdict.tool.name.empty() ? "the other tool" : oneLine(verdict.tool.name);
}

/// Null without another tool's result for it.
const Check* counterpartOf(const Check& check, const Run& run)
{
    return run.otherVerdict ? run.otherVerdict->find(check.name) : nullptr;
}

/// A failure of a check that we lack or skip is a disagreement too.
std::string disputeOf(const Check& theirs, const Run& run)
{
    const Check* ours = run.verdict->find(theirs.name);
    const bool isJudged = ours && ours->status != Status::Skip;
    return disagreement(isJudged ? *ours : Check(), theirs);
}

} // namespace

VerdictView::VerdictView(Workbench& bench) : m_bench(bench), m_layout(new QVBoxLayout(this))
{
    const Replay& replay = bench.stage().replay();
    m_layout->setContentsMargins({});
    m_layout->setSpacing(2);
    if (replay.run().report)
        m_layout->addWidget(new ReportView(replay.run()));
    else if (bench.edits.draft())
        m_layout->addWidget(new TextLabel("The edited scenario has no solution yet.", QPalette::PlaceholderText));
    else if (!replay.run().verdict)
        m_layout->addWidget(new TextLabel("No solution to judge yet. Press Run, or let your own planner write one into "
                                          "this folder: it shows up here at once.",
                                          QPalette::PlaceholderText));
    if (!replay.run().verdict)
        return;
    if (!replay.run().isCutShort())
        m_layout->addWidget(badgeOf(*replay.run().verdict, bench.session.isStale()));
    m_layout->addSpacing(2);
    addOtherVerdict(replay.run());
    for (const Check& check : replay.checks())
        addCheck(replay, check);
    if (const std::optional<Verdict>& theirs = replay.run().otherVerdict)
        for (const Check& check : theirs->checks | std::views::take(50))
            if (!replay.run().verdict->find(check.name))
                addCheck(replay, {check.name, Status::Skip});
    addAnalysis(replay);
}

void VerdictView::addOtherVerdict(const Run& run)
{
    if (!run.otherVerdict && !run.hasStaleVerdict)
        return;
    auto* line = new TextLabel("Official verdict: stale, and so not shown", QPalette::PlaceholderText);
    line->setObjectName("official");
    line->setFont(theme::font(0.9));
    if (const std::optional<Verdict>& theirs = run.otherVerdict) {
        const auto disputed = std::ranges::count_if(
            theirs->checks, [&run](const Check& check) { return !disputeOf(check, run).empty(); });
        const bool differs = disputed > 0 || theirs->hasFailure() != run.verdict->hasFailure();
        line->setText(textOf(
            fmt::format("Official verdict, on the right, by {}: {}. {}", toolOf(*theirs), theirs->badge(),
                        disputed > 0 ? fmt::format("It disagrees on {} check{}.", disputed, disputed == 1 ? "" : "s")
                        : differs    ? "It does not judge what fails here."
                                     : "It agrees.")));
        if (differs) {
            line->setFont(theme::font(0.9, QFont::Bold));
            line->setColour(theme::findingColour());
        }
    }
    m_layout->addWidget(line);
}

void VerdictView::addCheck(const Replay& replay, const Check& check)
{
    auto* name = new TextLabel(check.name);
    name->setObjectName(QString::fromStdString(check.name));
    TextLabel* status = makeStatus(check.status);
    auto* heading = new QHBoxLayout;
    heading->addWidget(status);
    heading->addWidget(name, 1);
    const Check* theirs = counterpartOf(check, replay.run());
    if (theirs)
        heading->addWidget(makeStatus(theirs->status));

    auto* card = new QFrame;
    auto* lines = new QVBoxLayout(card);
    lines->setContentsMargins(6, 1, 6, 1);
    lines->setSpacing(3);
    lines->addLayout(heading);
    if (check.status == Status::Fail) {
        card->setBackgroundRole(QPalette::Base);
        card->setAutoFillBackground(true);
        lines->setContentsMargins(6, 5, 6, 5);
        name->setFont(theme::font(1, QFont::Bold));
        for (TextLabel* label : {status, name})
            seekOnClick(*label, replay.stepShowing(check));
        status->setFocusPolicy(Qt::NoFocus);
    }
    addReasons(replay, check, *lines);
    if (const std::string dispute = theirs ? disputeOf(*theirs, replay.run()) : ""; !dispute.empty()) {
        auto* line = new TextLabel("≠ " + toolOf(*replay.run().otherVerdict) + ' ' + dispute);
        line->setObjectName("disagreement");
        line->setColour(theme::findingColour());
        if (theirs->steps())
            seekOnClick(*line, replay.stepShowing(theirs->steps()));
        lines->addWidget(line);
    }
    m_layout->addWidget(card);
}

void VerdictView::addReasons(const Replay& replay, const Check& check, QVBoxLayout& lines)
{
    if (!check.message.empty() && !check.messageRepeatsEvidence()) {
        auto* message = new TextLabel(check.message, QPalette::PlaceholderText);
        if (check.status == Status::Fail)
            seekOnClick(*message, replay.stepShowing(check));
        lines.addWidget(message);
    }
    addEvidence(replay, check.evidence, theme::colourOf(check.status), lines);
    if (!check.note.empty() && m_notes.insert(check.note).second)
        lines.addWidget(new TextLabel(check.note, QPalette::PlaceholderText));
}

void VerdictView::addEvidence(const Replay& replay, std::span<const Evidence> evidence, const QColor& colour,
                              QVBoxLayout& lines)
{
    constexpr std::size_t mostLines = 6;
    for (const Evidence& piece : evidence | std::views::take(mostLines)) {
        auto* line = new TextLabel(piece.text);
        line->setObjectName("evidence");
        line->setBar(colour);
        if (piece.steps)
            seekOnClick(*line, replay.stepShowing(piece.steps));
        lines.addWidget(line);
    }
    if (evidence.size() > mostLines)
        lines.addWidget(
            new TextLabel(fmt::format("and {} more; egoscope explain --all lists them", evidence.size() - mostLines),
                          QPalette::PlaceholderText));
}

void VerdictView::addAnalysis(const Replay& replay)
{
    const Analysis& analysis = replay.run().analysis;
    if (!analysis.scenarioErrors.empty()) {
        addHeading("THE SCENARIO CANNOT BE PASSED");
        std::vector<Evidence> errors(analysis.scenarioErrors.size());
        std::ranges::transform(analysis.scenarioErrors, errors.begin(),
                               [](const LintIssue& issue) { return Evidence{issue.text}; });
        addEvidence(replay, errors, theme::colourOf(Status::Fail), *m_layout);
    }
    if (!analysis.findings.empty()) {
        addHeading("FINDINGS");
        std::vector<Evidence> findings(analysis.findings.size());
        std::ranges::transform(analysis.findings, findings.begin(), &Finding::evidence);
        addEvidence(replay, findings, theme::findingColour(), *m_layout);
    }
    for (const EgoAnalysis& ego : analysis.egos) {
        addHeading(analysis.egos.size() > 1 ? QString("WORST VALUES, PROBLEM %1").arg(ego.problemId) : "WORST VALUES");
        auto* table = new QGridLayout;
        table->setColumnStretch(1, 1);
        table->setHorizontalSpacing(10);
        table->setVerticalSpacing(5);
        m_layout->addLayout(table);
        for (const SummaryLine& line : ego.summary()) {
            const int row = table->rowCount();
            auto* label = new TextLabel(line.label, QPalette::PlaceholderText);
            auto* value = new TextLabel(line.text);
            for (TextLabel* each : {label, value})
                each->setFont(theme::font(0.9));
            label->setWordWrap(false);
            label->setMinimumWidth(label->fontMetrics().horizontalAdvance(label->text()));
            value->setObjectName(QString::fromStdString(line.label));
            if (line.step)
                seekOnClick(*value, *line.step);
            table->addWidget(label, row, 0, Qt::AlignTop);
            table->addWidget(value, row, 1);
        }
    }
}

void VerdictView::addHeading(const QString& title)
{
    m_layout->addSpacing(12);
    m_layout->addWidget(makeHeading(title));
    m_layout->addSpacing(2);
}

void VerdictView::seekOnClick(TextLabel& label, TimeStep step)
{
    label.setCursor(Qt::PointingHandCursor);
    label.setFocusPolicy(Qt::TabFocus);
    label.setToolTip(QString("Go to step %1").arg(step));
    connect(&label, &TextLabel::clicked, this, [this, step] { m_bench.showFailure(step); });
}

} // namespace egoscope

#include "ui/panels/VerdictView.h"

#include "ui/PlaybackClock.h"
#include "ui/Theme.h"
#include "ui/panels/TextLabel.h"

#include <QBoxLayout>

#include <fmt/core.h>

#include <ranges>

namespace egoscope {
namespace {

QLabel* makeBadge(const Verdict& verdict)
{
    auto* badge = new QLabel(QString::fromStdString(verdict.badge()));
    badge->setObjectName("badge");
    badge->setAlignment(Qt::AlignCenter);
    badge->setFont(theme::font(1.5, QFont::Bold));
    badge->setStyleSheet(QString("background: %1; color: #14181d; border-radius: 5px; padding: 6px")
                             .arg(theme::colourOf(verdict.hasFailure() ? Status::Fail : Status::Pass).name()));
    badge->setToolTip(QString("%1 passed, %2 failed, %3 skipped")
                          .arg(verdict.count(Status::Pass))
                          .arg(verdict.count(Status::Fail))
                          .arg(verdict.count(Status::Skip)));
    return badge;
}

} // namespace

VerdictView::VerdictView(const Replay& replay, PlaybackClock& clock) : m_clock(clock), m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(2);
    if (!replay.run().verdict) {
        m_layout->addWidget(new TextLabel("No solution to judge yet. Press Run, or let your own planner write one into "
                                          "this folder: it shows up here at once.",
                                          QPalette::PlaceholderText));
        return;
    }
    m_layout->addWidget(makeBadge(*replay.run().verdict));
    m_layout->addSpacing(6);
    for (const Check& check : replay.checks())
        addCheck(replay, check);
    addAnalysis(replay);
}

void VerdictView::addCheck(const Replay& replay, const Check& check)
{
    auto* name = new TextLabel(check.name);
    name->setObjectName(QString::fromStdString(check.name));
    auto* status = new TextLabel(nameOf(check.status));
    status->setFont(theme::font(0.9, QFont::Bold));
    status->setColour(theme::colourOf(check.status));
    status->setFixedWidth(status->fontMetrics().horizontalAdvance("PASS") + 6);
    auto* heading = new QHBoxLayout;
    heading->addWidget(status);
    heading->addWidget(name, 1);

    auto* card = new QFrame;
    auto* lines = new QVBoxLayout(card);
    lines->setContentsMargins(8, 3, 8, 3);
    lines->addLayout(heading);
    if (check.status == Status::Fail) {
        card->setBackgroundRole(QPalette::Base);
        card->setAutoFillBackground(true);
        lines->setContentsMargins(8, 8, 8, 8);
        name->setFont(theme::font(1, QFont::Bold));
        for (TextLabel* label : {status, name})
            seekOnClick(*label, replay.stepShowing(check));
    }
    addReasons(replay, check, *lines);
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
    if (!check.note.empty())
        lines.addWidget(new TextLabel(check.note, QPalette::PlaceholderText));
}

void VerdictView::addEvidence(const Replay& replay, std::span<const Evidence> evidence, const QColor& colour,
                              QVBoxLayout& lines)
{
    constexpr std::size_t mostLines = 6;
    for (const Evidence& piece : evidence | std::views::take(mostLines)) {
        auto* line = new TextLabel(piece.text);
        line->setObjectName("evidence");
        line->setStyleSheet(QString("#evidence { border: none; border-left: 2px solid %1; padding: 2px 2px 2px 4px }"
                                    "#evidence:hover { background: palette(button) }")
                                .arg(colour.name()));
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
    label.setToolTip(QString("Go to step %1").arg(step));
    connect(&label, &TextLabel::clicked, this, [this, step] { m_clock.seek(step); });
}

} // namespace egoscope

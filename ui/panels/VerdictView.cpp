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
            seekOnClick(*label, replay.stepShowing(check.steps()));
    }
    addReasons(replay, check, *lines);
    m_layout->addWidget(card);
}

void VerdictView::addReasons(const Replay& replay, const Check& check, QVBoxLayout& lines)
{
    constexpr std::size_t mostLines = 40;
    const bool evidenceSaysIt = !check.evidence.empty() && check.message.starts_with(check.evidence.front().text);
    if (!check.message.empty() && !evidenceSaysIt) {
        auto* message = new TextLabel(check.message, QPalette::PlaceholderText);
        if (check.status == Status::Fail)
            seekOnClick(*message, replay.stepShowing(check.steps()));
        lines.addWidget(message);
    }
    for (const Evidence& evidence : check.evidence | std::views::take(mostLines)) {
        auto* line = new TextLabel(evidence.text);
        line->setObjectName("evidence");
        line->setStyleSheet(QString("#evidence { border: none; border-left: 2px solid %1; padding: 2px 2px 2px 4px }"
                                    "#evidence:hover { background: palette(button) }")
                                .arg(theme::colourOf(check.status).name()));
        seekOnClick(*line, replay.stepShowing(evidence.steps));
        lines.addWidget(line);
    }
    if (check.evidence.size() > mostLines)
        lines.addWidget(
            new TextLabel(fmt::format("and {} more", check.evidence.size() - mostLines), QPalette::PlaceholderText));
    if (!check.note.empty())
        lines.addWidget(new TextLabel(check.note, QPalette::PlaceholderText));
}

void VerdictView::seekOnClick(TextLabel& label, TimeStep step)
{
    label.setCursor(Qt::PointingHandCursor);
    label.setToolTip(QString("Go to step %1").arg(step));
    connect(&label, &TextLabel::clicked, this, [this, step] { m_clock.seek(step); });
}

} // namespace egoscope

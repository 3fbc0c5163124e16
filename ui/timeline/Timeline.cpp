#include "ui/timeline/Timeline.h"

#include "ui/PlaybackClock.h"
#include "ui/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace egoscope {
namespace {

constexpr int margin = 12;

} // namespace

Timeline::Timeline(PlaybackClock& clock) : m_clock(clock)
{
    setAccessibleName("Timeline");
    setFont(theme::font(0.9));
    setMinimumWidth(360);
    connect(&clock, &PlaybackClock::stepChanged, this, qOverload<>(&QWidget::update));
}

void Timeline::setReplay(const Replay& replay)
{
    m_rows.clear();
    for (const Check& check : replay.checks())
        m_rows.push_back({QString::fromStdString(check.name), check.status, check.spans, replay.stepShowing(check)});
    for (const Finding& finding : replay.run().analysis.findings) {
        const QString name = QString::fromStdString(std::string(finding.kind));
        const auto row = std::ranges::find(m_rows, name, &Row::name);
        (row == m_rows.end() ? m_rows.emplace_back(Row{name}) : *row).spans.push_back(*finding.evidence.steps);
    }

    m_namesWidth = fontMetrics().horizontalAdvance("step");
    for (const Row& row : m_rows)
        m_namesWidth = std::max(m_namesWidth, fontMetrics().horizontalAdvance(row.name));
    setFixedHeight(int(rowRect(std::max<std::size_t>(1, m_rows.size())).bottom()) + margin / 2);
    update();
}

TimeAxis Timeline::axis() const
{
    const double left = m_namesWidth + 2.5 * margin;
    return {m_clock.steps(), {left, std::max(left, width() - 2.0 * margin)}};
}

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < m_rows.size(); ++i)
        paintRow(painter, m_rows[i], rowRect(i + 1));
    paintPlayhead(painter);
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    m_isScrubbing = event->button() == Qt::LeftButton && event->position().x() > margin + m_namesWidth;
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    if (m_isScrubbing)
        m_clock.seek(axis().stepAt(event->position().x()));
}

QRectF Timeline::rowRect(std::size_t row) const
{
    const double height = fontMetrics().height() + 3;
    return {margin, margin / 3.0 + double(row) * height + (row > 0 ? 4 : 0), width() - 2.0 * margin, height};
}

void Timeline::paintRuler(QPainter& painter) const
{
    const QRectF row = rowRect(0);
    const TimeAxis time = axis();
    const double gap = fontMetrics().horizontalAdvance(QString::number(time.steps.last)) + 3 * margin;
    painter.setPen(palette().placeholderText().color());
    painter.drawText(row, Qt::AlignVCenter, "step");
    for (const TimeStep step : time.ticks(gap)) {
        const double x = time.xOf(step);
        if (std::abs(x - time.xOf(m_clock.step())) > gap - 2 * margin) // Clear of the playhead's handle.
            painter.drawText(QRectF(x - gap / 2, row.top(), gap, row.height()), Qt::AlignCenter, QString::number(step));
        painter.fillRect(QRectF(x - 0.5, row.bottom(), 1, height()), palette().button());
    }
}

void Timeline::paintRow(QPainter& painter, const Row& row, const QRectF& area) const
{
    const TimeAxis time = axis();
    const bool hasFailed = row.status == Status::Fail;
    const QColor colour = row.status ? theme::colourOf(*row.status) : theme::findingColour();
    const double y = area.center().y();
    painter.setPen(hasFailed || !row.status ? colour : palette().placeholderText().color());
    painter.drawText(area, Qt::AlignVCenter, row.name);

    QColor track = colour;
    track.setAlpha(80);
    painter.setPen(QPen(track, 2, row.status == Status::Skip ? Qt::DotLine : Qt::SolidLine));
    painter.drawLine(QPointF(time.pixels.low, y), QPointF(time.pixels.high, y));

    const double half = area.height() / 2 - 2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const StepRange span : row.spans) {
        const Interval extent = time.extentOf(span, 4);
        painter.drawRoundedRect(QRectF(extent.low, y - half, extent.width(), 2 * half), 2, 2);
    }
    if (row.status == Status::Pass || !row.spans.empty())
        return;

    const double end = time.pixels.high;
    if (hasFailed) {
        painter.drawPolygon(QPolygonF({{end - half, y}, {end, y - half}, {end + half, y}, {end, y + half}}));
        painter.drawEllipse(QPointF(time.xOf(row.shownAt), y), half / 2, half / 2);
    }
    const QString remark = hasFailed ? "whole run" : "skipped";
    const double remarkWidth = fontMetrics().horizontalAdvance(remark) + margin;
    const QRectF remarkRect(end - half - remarkWidth, area.top(), remarkWidth, area.height());
    painter.fillRect(remarkRect, palette().base());
    painter.setPen(colour);
    painter.drawText(remarkRect, Qt::AlignCenter, remark);
}

void Timeline::paintPlayhead(QPainter& painter) const
{
    const QString text = QString::number(m_clock.step());
    const double x = axis().xOf(m_clock.step());
    const double handleWidth = fontMetrics().horizontalAdvance(text) + margin;
    QRectF handle(x - handleWidth / 2, rowRect(0).top(), handleWidth, rowRect(0).height());
    handle.moveRight(std::min<double>(handle.right(), width()));

    painter.setPen(QPen(palette().link(), 1.5));
    painter.drawLine(QPointF(x, handle.bottom()), QPointF(x, height()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    painter.drawRoundedRect(handle, 3, 3);
    painter.setPen(palette().highlightedText().color());
    painter.drawText(handle, Qt::AlignCenter, text);
}

} // namespace egoscope

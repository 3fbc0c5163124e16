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

void Timeline::setReplay(std::shared_ptr<const Replay> replay)
{
    m_replay = std::move(replay);
    m_namesWidth = fontMetrics().horizontalAdvance("step");
    for (const Check& check : checks())
        m_namesWidth = std::max(m_namesWidth, fontMetrics().horizontalAdvance(QString::fromStdString(check.name)));
    setFixedHeight(int(rowRect(std::max<std::size_t>(1, checks().size())).bottom()) + margin / 2);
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
    for (std::size_t i = 0; i < checks().size(); ++i)
        paintCheck(painter, checks()[i], rowRect(i + 1));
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

std::span<const Check> Timeline::checks() const
{
    return m_replay ? m_replay->checks() : std::span<const Check>();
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

void Timeline::paintCheck(QPainter& painter, const Check& check, const QRectF& row) const
{
    const TimeAxis time = axis();
    const bool hasFailed = check.status == Status::Fail;
    const QColor colour = theme::colourOf(check.status);
    const double y = row.center().y();
    painter.setPen(hasFailed ? colour : palette().placeholderText().color());
    painter.drawText(row, Qt::AlignVCenter, QString::fromStdString(check.name));

    QColor track = colour;
    track.setAlpha(80);
    painter.setPen(QPen(track, 2, check.status == Status::Skip ? Qt::DotLine : Qt::SolidLine));
    painter.drawLine(QPointF(time.pixels.low, y), QPointF(time.pixels.high, y));

    const double half = row.height() / 2 - 2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const StepRange span : check.spans) {
        const Interval extent = time.extentOf(span, 4);
        painter.drawRoundedRect(QRectF(extent.low, y - half, extent.width(), 2 * half), 2, 2);
    }
    if (check.status == Status::Pass || !check.spans.empty())
        return;

    const double end = time.pixels.high;
    if (hasFailed)
        painter.drawPolygon(QPolygonF({{end - half, y}, {end, y - half}, {end + half, y}, {end, y + half}}));
    const QString remark = hasFailed ? "whole run" : "skipped";
    const double remarkWidth = fontMetrics().horizontalAdvance(remark) + margin;
    const QRectF remarkRect(end - half - remarkWidth, row.top(), remarkWidth, row.height());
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

#include "ui/timeline/Timeline.h"

#include "app/drawing/Look.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"

#include <QPainter>

namespace egoscope {

Timeline::Timeline(Workbench& bench) : TimeView(bench)
{
    setAccessibleName("Timeline");
    connect(&bench, &Workbench::stageChanged, this, &Timeline::listRows);
}

void Timeline::listRows()
{
    const Replay& replay = stage().replay();
    m_parting = stage().parting();
    m_rows.clear();
    for (const Check& check : replay.checks())
        m_rows.push_back({QString::fromStdString(check.name), check.status, check.spans, replay.stepShowing(check)});
    if (!replay.nearMisses().empty())
        m_rows.push_back({"near miss", std::nullopt, replay.nearMisses()});
    for (const Finding& finding : replay.run().analysis.findings) {
        const QString name = QString::fromStdString(std::string(finding.kind));
        const auto row = std::ranges::find(m_rows, name, &Row::name);
        (row == m_rows.end() ? m_rows.emplace_back(Row{name}) : *row).spans.push_back(*finding.evidence.steps);
    }

    setFixedHeight(int(rowRect(std::max<std::size_t>(1, m_rows.size() + (stage().other ? 1 : 0))).bottom()) +
                   margin / 2);
    update();
}

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < m_rows.size(); ++i)
        paintRow(painter, m_rows[i], rowRect(i + 1));
    if (stage().other)
        paintOtherRun(painter, rowRect(m_rows.size() + 1));
    paintPlayhead(painter);
}

QRectF Timeline::rowRect(std::size_t row) const
{
    const double height = fontMetrics().height() + 1;
    return {margin, margin / 3.0 + double(row) * height + (row > 0 ? 4 : 0), width() - 2.0 * margin, height};
}

void Timeline::paintRuler(QPainter& painter) const
{
    const QRectF row = rowRect(0);
    const TimeAxis time = axis();
    const double gap = fontMetrics().horizontalAdvance(QString::number(time.steps.last)) + 3 * margin;
    painter.setPen(palette().placeholderText().color());
    painter.drawText(row, Qt::AlignVCenter, time.steps == clock().steps() ? "step" : "step (zoomed in)");
    if (const std::optional<StepRange> loop = clock().loop(); loop && loop->meets(time.steps)) {
        const Interval extent = time.extentOf(*loop, 2);
        QColor shade = palette().highlight().color();
        shade.setAlpha(50);
        painter.fillRect(QRectF(extent.low, 0, extent.width(), height()), shade);
    }
    for (const TimeStep step : time.ticks(gap)) {
        const double x = time.xOf(step);
        if (std::abs(x - time.xOf(clock().step())) > gap - 2 * margin) // Clear of the playhead's handle.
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
        if (!span.meets(time.steps) && time.steps != clock().steps())
            continue;
        const Interval extent = time.extentOf(span, 4);
        painter.drawRoundedRect(QRectF(extent.low, y - half, extent.width(), 2 * half), 2, 2);
    }
    if (row.status == Status::Pass || !row.spans.empty())
        return;

    const double end = time.pixels.high;
    if (hasFailed) {
        painter.drawPolygon(QPolygonF({{end - half, y}, {end, y - half}, {end + half, y}, {end, y + half}}));
        if (time.steps.contains(row.shownAt))
            painter.drawEllipse(QPointF(time.xOf(row.shownAt), y), half / 2, half / 2);
    }
    const QString remark = hasFailed ? "whole run" : "skipped";
    const double remarkWidth = fontMetrics().horizontalAdvance(remark) + margin;
    const QRectF remarkRect(end - half - remarkWidth, area.top(), remarkWidth, area.height());
    painter.fillRect(remarkRect, palette().base());
    painter.setPen(colour);
    painter.drawText(remarkRect, Qt::AlignCenter, remark);
}

/// Its line is dotted for as long as the two runs drive alike.
void Timeline::paintOtherRun(QPainter& painter, const QRectF& area) const
{
    const TimeAxis time = axis();
    const Replay& other = stage().other->replay;
    const QColor colour = theme::colourOf(look::otherPath.colour);
    const double y = area.center().y();
    painter.setPen(colour);
    painter.drawText(area, Qt::AlignVCenter,
                     fontMetrics().elidedText(QString::fromStdString(stage().otherName), Qt::ElideMiddle,
                                              int(time.pixels.low) - 2 * margin));
    const auto xOf = [&time](TimeStep step) { return time.pixels.clamp(time.xOf(step)); };
    const double parting = xOf(m_parting.value_or(other.steps().last));
    painter.setPen(QPen(colour, 1, Qt::DotLine));
    painter.drawLine(QPointF(xOf(other.steps().first), y), QPointF(parting, y));
    painter.setPen(QPen(colour, 2));
    painter.drawLine(QPointF(parting, y), QPointF(xOf(other.steps().last), y));
    painter.setBrush(colour);
    if (m_parting && time.steps.contains(*m_parting))
        painter.drawEllipse(QPointF(parting, y), 2.5, 2.5);

    const double half = area.height() / 2 - 3;
    painter.setPen(QPen(theme::colourOf(Status::Fail), 1.5));
    painter.setBrush(palette().base());
    std::vector<StepRange> spans;
    for (const TimeStep step : other.failures())
        spans.push_back({step, step});
    for (const Check& check : other.checks())
        std::ranges::copy(check.spans, std::back_inserter(spans));
    for (const StepRange span : merged(spans))
        if (const Interval extent = time.extentOf(span, 5); span.meets(time.steps))
            painter.drawRoundedRect(QRectF(extent.low, y - half, extent.width(), 2 * half), 2, 2);
}

void Timeline::paintPlayhead(QPainter& painter) const
{
    paintCursors(painter, rowRect(0).bottom());
    if (!axis().steps.contains(clock().step()))
        return;
    const QString text = QString::number(clock().step());
    const double x = axis().xOf(clock().step());
    const double handleWidth = fontMetrics().horizontalAdvance(text) + margin;
    QRectF handle(x - handleWidth / 2, rowRect(0).top(), handleWidth, rowRect(0).height());
    handle.moveRight(std::min<double>(handle.right(), width()));

    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    painter.drawRoundedRect(handle, 3, 3);
    painter.setPen(palette().highlightedText().color());
    painter.drawText(handle, Qt::AlignCenter, text);
}

} // namespace egoscope

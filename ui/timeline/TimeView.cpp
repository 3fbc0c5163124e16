#include "ui/timeline/TimeView.h"

#include "ui/Theme.h"
#include "ui/Workbench.h"

#include <QMouseEvent>
#include <QPainter>

namespace egoscope {

TimeView::TimeView(Workbench& bench) : m_clock(bench.clock), m_stage(bench.stage())
{
    setFont(theme::font(0.9));
    setMinimumWidth(360);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&m_clock, &PlaybackClock::stepChanged, this, qOverload<>(&QWidget::update));
    connect(&m_clock, &PlaybackClock::framingChanged, this, qOverload<>(&QWidget::update));
}

TimeAxis TimeView::axis() const
{
    const double left = fontMetrics().horizontalAdvance("starts_at_correct_state") + 4.5 * margin; // The longest name.
    return {m_clock.visibleSteps(), {left, std::max(left, width() - 2.0 * margin)}};
}

void TimeView::mousePressEvent(QMouseEvent* event)
{
    m_dragging = event->position().x() > axis().pixels.low - 1.5 * margin ? event->button() : Qt::NoButton;
    mouseMoveEvent(event);
}

void TimeView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_dragging == Qt::LeftButton)
        m_clock.seek(axis().stepAt(event->position().x()));
    else if (m_dragging == Qt::RightButton)
        m_clock.setMark(axis().stepAt(event->position().x()));
}

void TimeView::wheelEvent(QWheelEvent* event)
{
    if (event->position().x() < axis().pixels.low - margin) {
        event->ignore(); // Over the names it scrolls.
        return;
    }
    constexpr double zoomPerNotch = 1.3;
    m_clock.zoom(std::pow(zoomPerNotch, event->angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep)),
                 axis().stepAt(event->position().x()));
}

void TimeView::paintCursors(QPainter& painter, double top) const
{
    const TimeAxis time = axis();
    const auto paint = [&](std::optional<TimeStep> step, const QPen& pen) {
        painter.setPen(pen);
        if (step && time.steps.contains(*step))
            painter.drawLine(QPointF(time.xOf(*step), top), QPointF(time.xOf(*step), height()));
    };
    paint(m_clock.mark(), QPen(palette().text(), 1, Qt::DashLine));
    paint(m_clock.step(), QPen(palette().link(), 1.5));
}

} // namespace egoscope

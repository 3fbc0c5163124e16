#include "ui/create/Preview.h"

#include "app/drawing/Look.h"
#include "ui/Theme.h"
#include "ui/map/MapKey.h"
#include "ui/map/MapPainting.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QTimer>

namespace egoscope {
namespace {

constexpr double slip = 4; ///< Pixels by which a click may move.

} // namespace

Preview::Preview()
{
    setAccessibleName("Preview");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(360, 260);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

Projection Preview::projection() const
{
    return {m_camera.value_or(Camera::fitting(m_fitted, size())), size()};
}

void Preview::setScene(std::shared_ptr<const Drawing> scene)
{
    m_scene = std::move(scene);
    m_cache.clear();
    update();
}

void Preview::fit(const Bounds& bounds)
{
    m_fitted = bounds;
    m_camera.reset();
    update();
}

void Preview::setBox(const Bounds& box)
{
    m_box = box;
    update();
}

void Preview::setDragsBoxes()
{
    m_dragsBoxes = true;
    setCursor(Qt::CrossCursor);
}

void Preview::setCaption(const QString& caption)
{
    m_caption = caption;
    setAccessibleDescription(caption);
    update();
}

void Preview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!m_scene) {
        painter.fillRect(rect(), theme::colourOf(look::ground));
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect() - QMargins(24, 0, 24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_caption);
        return;
    }
    const Projection used = m_cache.paint(painter, projection(), *m_scene);
    Drawing over;
    if (const Bounds box = m_drag && !m_drag->box.isEmpty() ? m_drag->box : m_box; !box.isEmpty())
        over.addRegion({Rectangle{box.size().x, box.size().y, box.centre()}},
                       {look::preview.fill.withAlpha(24), look::preview.stroke});
    paintStep(painter, used, *m_scene, over);
    paintScale(painter, used);
    if (!m_caption.isEmpty())
        paintPlate(painter, QPointF(8, height() - 8 - plateSize(painter, m_caption).height()), m_caption,
                   look::caption);
}

void Preview::mousePressEvent(QMouseEvent* event)
{
    if (m_scene)
        m_drag = Drag{event->position(), projection().worldAt(event->position())};
}

void Preview::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag || (!m_drag->hasMoved && (event->position() - m_drag->pressed).manhattanLength() <= slip))
        return;
    m_drag->hasMoved = true;
    const Camera camera = projection().camera();
    const Point point = projection().worldAt(event->position());
    if (m_dragsBoxes && event->buttons() == Qt::LeftButton)
        m_drag->box = Bounds::of(std::array{m_drag->held, point});
    else
        m_camera = {camera.centre + m_drag->held - point, camera.scale};
    update();
}

void Preview::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && !drag->box.isEmpty())
        emit boxDragged(drag->box);
    else if (drag && !drag->hasMoved && event->button() == Qt::LeftButton)
        QTimer::singleShot(
            QApplication::doubleClickInterval(), this,
            [this, before = m_doubleClicks, point = drag->held, reach = slip / projection().camera().scale] {
                if (before == m_doubleClicks)
                    emit clicked(point, reach);
            });
    update();
}

void Preview::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    ++m_doubleClicks;
    m_drag.reset();
    fit(m_fitted);
}

void Preview::wheelEvent(QWheelEvent* event)
{
    m_camera = projection().camera().zoomed(zoomOf(event->angleDelta().y()), projection().worldAt(event->position()));
    update();
}

} // namespace egoscope

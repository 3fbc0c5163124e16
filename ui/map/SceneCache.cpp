#include "ui/map/SceneCache.h"

#include "ui/map/MapPainting.h"

#include <QPainter>

namespace egoscope {

Projection SceneCache::paint(QPainter& painter, const Projection& wanted, const Drawing& scene)
{
    const double density = painter.device()->devicePixelRatio();
    const QSizeF size = wanted.picture().size();
    const QRect pixels = QRectF({}, size * density).toAlignedRect();
    const Projection held(m_camera, size);
    const QPointF shift = (wanted.picture().center() - held(wanted.camera().centre)) * density;

    QRegion exposed;
    if (m_picture.size() == pixels.size() && m_picture.devicePixelRatio() == density &&
        m_camera.scale == wanted.camera().scale && m_camera.turn == wanted.camera().turn &&
        std::abs(shift.x()) < pixels.width() && std::abs(shift.y()) < pixels.height()) {
        const QPoint whole = shift.toPoint();
        m_picture.scroll(whole.x(), whole.y(), pixels, &exposed);
        m_camera.centre = held.worldAt(wanted.picture().center() - QPointF(whole) / density);
    } else {
        if (m_picture.size() != pixels.size())
            m_picture = QPixmap(pixels.size());
        m_picture.setDevicePixelRatio(density);
        m_camera = wanted.camera();
        exposed = pixels;
    }

    const Projection projection(m_camera, size);
    for (const QRect& strip : exposed) {
        const QRectF area(QPointF(strip.topLeft()) / density, QSizeF(strip.size()) / density);
        QPainter cache(&m_picture);
        cache.setClipRect(area);
        paintScene(cache, projection, area, scene);
    }
    painter.drawPixmap(0, 0, m_picture);
    return projection;
}

} // namespace egoscope

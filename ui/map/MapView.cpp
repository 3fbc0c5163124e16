#include "ui/map/MapView.h"

#include "app/drawing/SceneDrawing.h"
#include "app/drawing/StepDrawing.h"
#include "ui/PlaybackClock.h"
#include "ui/map/MapPainting.h"

#include <QMouseEvent>

namespace egoscope {

MapView::MapView(const PlaybackClock& clock) : m_clock(clock)
{
    setAccessibleName("Map");
    setScene(new QGraphicsScene(this));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setCacheMode(CacheBackground);
    setViewportUpdateMode(FullViewportUpdate);
    setInteractive(false);
    setAcceptDrops(false); // The window takes them.
    setMinimumSize(320, 180);
    viewport()->setCursor(Qt::OpenHandCursor);
    connect(&clock, &PlaybackClock::stepChanged, this, &MapView::showStep);
}

Point MapView::worldAt(QPointF position) const
{
    return m_camera.centre + m_camera.toWorld(position - QRectF(viewport()->rect()).center());
}

void MapView::setReplay(std::shared_ptr<const Replay> replay)
{
    if (!m_replay || m_replay->scenario().fingerprint != replay->scenario().fingerprint) {
        m_sceneDrawing = drawScene(replay->scenario());
        resetCachedContent();
    }
    m_replay = std::move(replay);
    m_ego.reset();
    showStep();
    if (m_isFollowing && !isEgoInView())
        setFollowing(true);
}

void MapView::resetCamera()
{
    fit(m_replay->surroundings(m_clock.step()));
    setFollowing(true);
}

void MapView::setFollowing(bool isFollowing)
{
    m_isFollowing = isFollowing && m_ego;
    if (m_isFollowing)
        setCamera({*m_ego, m_camera.scale});
    emit followingChanged(m_isFollowing);
}

void MapView::fitRun()
{
    fit(m_replay->drivenBounds());
}

void MapView::fitMap()
{
    fit(m_replay->scenario().bounds());
}

void MapView::zoom(double factor)
{
    zoomAbout(m_isFollowing ? *m_ego : m_camera.centre, factor);
}

void MapView::pan(QPointF pixels)
{
    setFollowing(false);
    setCamera({m_camera.centre + m_camera.toWorld(pixels), m_camera.scale});
}

void MapView::drawBackground(QPainter* painter, const QRectF& exposed)
{
    const Projection projection{m_origin, painter->worldTransform()};
    painter->save();
    painter->setWorldTransform({});
    paintScene(*painter, projection, projection.toPixels.mapRect(exposed), m_sceneDrawing);
    painter->restore();
}

void MapView::drawForeground(QPainter* painter, const QRectF& /*exposed*/)
{
    const Projection projection{m_origin, painter->worldTransform()};
    painter->save();
    painter->setWorldTransform({});
    paintStep(*painter, projection, viewport()->rect(), m_sceneDrawing, m_stepDrawing);
    if (m_replay && m_replay->hasPlans())
        paintPlanLegend(*painter, viewport()->rect());
    painter->restore();
}

void MapView::mousePressEvent(QMouseEvent* event)
{
    m_grip = event->position();
    viewport()->setCursor(Qt::ClosedHandCursor);
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_grip)
        return;
    // A click that slips a little must not end following.
    constexpr double slip = 4;
    if (const QPointF drag = *m_grip - event->position(); !m_isFollowing || drag.manhattanLength() > slip) {
        m_grip = event->position();
        pan(drag);
    }
}

void MapView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_grip.reset();
    viewport()->setCursor(Qt::OpenHandCursor);
}

void MapView::wheelEvent(QWheelEvent* event)
{
    constexpr double zoomPerNotch = 1.25;
    const double notches = event->angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep);
    zoomAbout(worldAt(event->position()), std::pow(zoomPerNotch, notches));
}

void MapView::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    setCamera(m_camera);
}

void MapView::showStep()
{
    if (!m_replay)
        return;
    m_stepDrawing = drawStep(*m_replay, m_clock.step());
    const std::optional<Point> before = std::exchange(m_ego, m_replay->egoPosition(m_clock.step()));
    if (m_isFollowing && before)
        setCamera({m_camera.centre + (*m_ego - *before), m_camera.scale});
    viewport()->update();
}

void MapView::fit(const Bounds& bounds)
{
    setFollowing(false);
    setCamera(Camera::fitting(bounds, viewport()->size()));
}

void MapView::zoomAbout(Point fixed, double factor)
{
    setCamera(m_camera.zoomed(factor, fixed));
    if (!isEgoInView())
        setFollowing(false);
}

void MapView::setCamera(Camera camera)
{
    constexpr double scrollablePixels = 1e6;
    const double reach = scrollablePixels / camera.scale;
    m_camera = camera;
    if (transform() != camera.transform() || distance(camera.centre, m_origin) > reach / 2) {
        m_origin = camera.centre;
        setTransform(camera.transform());
        setSceneRect(-reach, -reach, 2 * reach, 2 * reach);
        resetCachedContent();
        viewport()->update();
    }
    // Qt scrolls its cache by whole device pixels, so on a screen scaled by a fraction the road would drift.
    if (devicePixelRatio() != std::floor(devicePixelRatio()))
        resetCachedContent();
    const Point centre = camera.centre - m_origin;
    centerOn(centre.x, centre.y);
}

bool MapView::isEgoInView() const
{
    return m_ego && m_camera.visible(viewport()->size() * 0.9).meets(Bounds::around(*m_ego));
}

} // namespace egoscope

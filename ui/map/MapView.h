#pragma once

#include "app/drawing/Drawing.h"
#include "app/drawing/Replay.h"
#include "ui/map/Camera.h"

#include <QGraphicsView>

namespace egoscope {

class PlaybackClock;

/// The map at the playhead. The road is the view's cached background, and what moves is its foreground.
class MapView : public QGraphicsView {
    Q_OBJECT

public:
    explicit MapView(const PlaybackClock& clock);

    [[nodiscard]] Camera camera() const { return m_camera; }
    [[nodiscard]] bool isFollowing() const { return m_isFollowing; }

    /// The point of the world at a position in the viewport.
    [[nodiscard]] Point worldAt(QPointF position) const;

    /// Keeps the camera, unless that would lose an ego that it follows.
    void setReplay(std::shared_ptr<const Replay> replay);

    /// Shows the surroundings of the ego and follows it.
    void resetCamera();

    /// Following starts with the ego in the middle. Panning and fitting end it.
    void setFollowing(bool isFollowing);

    void fitRun();
    void fitMap();
    void zoom(double factor);

    /// Moves the camera by an offset in the picture.
    void pan(QPointF pixels);

signals:
    void followingChanged(bool isFollowing);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showStep();
    void fit(const Bounds& bounds);
    void zoomAbout(Point fixed, double factor);
    void setCamera(Camera camera);
    [[nodiscard]] bool isEgoInView() const;

    const PlaybackClock& m_clock;
    std::shared_ptr<const Replay> m_replay;
    Drawing m_sceneDrawing;
    Drawing m_stepDrawing;
    std::optional<Point> m_ego; ///< At the playhead.

    Camera m_camera;
    Point m_origin; ///< Of the scene's coordinates. It stays near the camera, as the view scrolls by `int`s.
    bool m_isFollowing = false;
    std::optional<QPointF> m_grip; ///< Where the mouse was last, during a drag.
};

} // namespace egoscope

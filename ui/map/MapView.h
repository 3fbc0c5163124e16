#pragma once

#include "app/drawing/Subject.h"
#include "ui/map/SceneCache.h"

#include <QWidget>

namespace egoscope {

class Workbench;

/// The map at the playhead. A click selects, a drag pans or measures, and the wheel zooms.
class MapView : public QWidget {
    Q_OBJECT

public:
    explicit MapView(Workbench& bench);

    [[nodiscard]] Camera camera() const { return m_camera; }
    [[nodiscard]] Projection projection() const { return {m_camera, size()}; }
    [[nodiscard]] Following following() const { return m_following; }

    /// What the ruler last measured, while it is in use.
    [[nodiscard]] std::optional<Segment> measured() const { return m_measured; }

    /// Shows the surroundings of the ego and follows it.
    void resetCamera();

    /// Panning and fitting end it.
    void follow(Following following);

    [[nodiscard]] bool isMeasuring() const { return m_isMeasuring; }
    void setMeasuring(bool isMeasuring);
    void fitRun();
    void fitMap();
    void zoom(double factor);

    /// Moves the camera by an offset in the picture.
    void pan(QPointF pixels);

signals:
    void followingChanged(egoscope::Following following);

    /// A tool may paint over the map now.
    void painted(QPainter& painter, const egoscope::Projection& projection);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void showStage();
    void showStep();
    void reveal(Subject subject);
    void widenFor(const Cause& cause);
    void selectAt(QPointF position);
    void fit(const Bounds& bounds);
    void zoomAbout(Point fixed, double factor);
    void setCamera(Camera camera);
    [[nodiscard]] bool isInView(Point point) const;
    [[nodiscard]] QStringList remarks() const;
    void paintRuler(QPainter& painter, const Projection& projection) const;

    Workbench& m_bench;
    std::string m_sceneFingerprint;
    SceneCache m_scene;
    std::size_t m_actor = 0;
    TimeStep m_step = 0;
    std::optional<Pose> m_ego; ///< At that step.

    Camera m_camera;
    Following m_following = Following::Nothing;
    std::optional<QPointF> m_grip; ///< Where the mouse was last, while a button is down.
    QPointF m_lastClick;
    bool m_isDragging = false;
    bool m_isMeasuring = false;
    std::optional<Segment> m_measured;
};

} // namespace egoscope

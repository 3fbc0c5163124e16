#pragma once

#include "ui/map/SceneCache.h"

#include <QWidget>

#include <optional>

namespace egoscope {

/// A map of what is about to be made. A drag pans, the wheel zooms, and a double click shows all of it again.
class Preview : public QWidget {
    Q_OBJECT

public:
    Preview();

    [[nodiscard]] Projection projection() const;

    /// The camera stays where the user has put it.
    void setScene(std::shared_ptr<const Drawing> scene);

    /// What it shows until the user moves the camera.
    void fit(const Bounds& bounds);

    /// Over the scene. Empty bounds show none.
    void setBox(const Bounds& box);

    /// The left button then drags a box, and the others pan.
    void setDragsBoxes();

    /// In its bottom left corner, or with no scene in its middle.
    void setCaption(const QString& caption);

signals:
    /// `reach` is how many metres the pointer may be off by.
    void clicked(egoscope::Point point, double reach);
    void boxDragged(const egoscope::Bounds& box);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Drag {
        QPointF pressed;
        Point held;
        bool hasMoved = false;
        Bounds box;
    };

    std::shared_ptr<const Drawing> m_scene;
    SceneCache m_cache;
    Bounds m_fitted;
    std::optional<Camera> m_camera; ///< The user's.
    Bounds m_box;
    bool m_dragsBoxes = false;
    std::optional<Drag> m_drag;
    QString m_caption;
    int m_doubleClicks = 0; ///< A click counts only once it has not become one.
};

} // namespace egoscope

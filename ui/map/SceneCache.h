#pragma once

#include "app/drawing/Drawing.h"
#include "ui/map/Camera.h"

#include <QPixmap>

namespace egoscope {

/// The picture of what does not move. When the camera has only shifted, just the strips that come into view are
/// painted.
class SceneCache {
public:
    /// For when the scene or its colours have changed.
    void clear() { m_picture = {}; }

    /// Returns the projection that it was painted in, which is within half a device pixel of the one asked for.
    Projection paint(QPainter& painter, const Projection& wanted, const Drawing& scene);

private:
    QPixmap m_picture;
    Camera m_camera;
};

} // namespace egoscope

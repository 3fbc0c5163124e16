#pragma once

#include "model/geometry/Bounds.h"

#include <QRectF>

namespace egoscope {

enum class Following { Nothing, Ego, EgoHeadingUp };

/// What part of the world a map shows.
struct Camera {
    Point centre;
    double scale = 10; ///< Pixels a metre.
    double turn = 0;   ///< The heading that points to the right. With none, north is up.

    /// The closest camera that shows all of `bounds` in a picture of `size`, with a small margin.
    [[nodiscard]] static Camera fitting(const Bounds& bounds, QSizeF size);

    /// At the same scale, on an ego: in the middle or, heading up, lower, so that more of what is ahead shows.
    [[nodiscard]] Camera on(Pose ego, Following following, QSizeF size) const;

    /// As it is once the ego that it follows has moved from one pose to another.
    [[nodiscard]] Camera carried(Pose from, Pose to, Following following) const;

    /// Closer by `factor`, within limits, with `fixed` staying where it is in the picture.
    [[nodiscard]] Camera zoomed(double factor, Point fixed) const;

    bool operator==(const Camera&) const = default;
};

/// The factor for a turn of the wheel, in Qt's eighths of a degree.
[[nodiscard]] inline double zoomOf(int turn)
{
    constexpr double notch = 120;
    return std::pow(1.25, turn / notch);
}

/// Between the world and the pixels of a picture. This is the one place where the y axis is flipped.
class Projection {
public:
    Projection(const Camera& camera, QSizeF size)
        : m_camera(camera), m_frame({camera.centre, camera.turn}), m_picture({}, size)
    {
    }

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    [[nodiscard]] const QRectF& picture() const { return m_picture; }

    [[nodiscard]] QPointF operator()(Point world) const
    {
        const Point local = m_camera.scale * m_frame.toLocal(world);
        return m_picture.center() + QPointF(local.x, -local.y);
    }

    [[nodiscard]] Point worldAt(QPointF position) const
    {
        const QPointF offset = (position - m_picture.center()) / m_camera.scale;
        return m_frame.toWorld({offset.x(), -offset.y()});
    }

    /// Around all of the world that a part of the picture shows.
    [[nodiscard]] Bounds worldIn(const QRectF& area) const;

private:
    Camera m_camera;
    LocalFrame m_frame;
    QRectF m_picture;
};

} // namespace egoscope

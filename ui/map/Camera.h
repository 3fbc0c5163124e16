#pragma once

#include "model/geometry/Bounds.h"

#include <QSizeF>
#include <QTransform>

namespace egoscope {

/// What part of the world a map shows.
struct Camera {
    Point centre;
    double scale = 10; ///< Pixels a metre.

    /// The closest camera that shows all of `bounds` in a picture of `size`, with a small margin.
    [[nodiscard]] static Camera fitting(const Bounds& bounds, QSizeF size);

    /// Closer by `factor`, within limits, with `fixed` staying where it is in the picture.
    [[nodiscard]] Camera zoomed(double factor, Point fixed) const;

    /// From metres to pixels. This is the one place where the y axis is flipped.
    [[nodiscard]] QTransform transform() const { return QTransform::fromScale(scale, -scale); }

    /// The world vector that an offset in the picture spans.
    [[nodiscard]] Point toWorld(QPointF offset) const;

    [[nodiscard]] Bounds visible(QSizeF size) const;

    bool operator==(const Camera&) const = default;
};

} // namespace egoscope

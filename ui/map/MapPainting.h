#pragma once

#include "app/drawing/Drawing.h"
#include "ui/map/Camera.h"

class QPainter;

/// Paints drawings for the screen and for exports alike. The painter must be in pixel coordinates.
namespace egoscope {

/// Fills `area` with the ground and paints the figures of `drawScene` that reach into it.
void paintScene(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& scene);

/// Paints the figures of `drawStage` and the labels of both drawings over a whole picture.
void paintStep(QPainter& painter, const Projection& projection, const Drawing& scene, const Drawing& step);

/// Of the plate under one line in the painter's font.
[[nodiscard]] QSizeF plateSize(const QPainter& painter, const QString& text);

/// One line in the painter's font on a rounded plate, which it returns. The plate's top left corner is at `corner`.
QRectF paintPlate(QPainter& painter, QPointF corner, const QString& text, Colour background);

} // namespace egoscope

#pragma once

#include "app/drawing/Stage.h"
#include "ui/map/Camera.h"

class QPainter;

/// What lies over the map's corners, on the screen and in exports.
namespace egoscope {

/// The round length that the scale bar shows at so many pixels a metre.
[[nodiscard]] double scaleBarMetres(double scale);

/// The scale bar alone. It leaves the painter with its font.
void paintScale(QPainter& painter, const Projection& projection);

/// Along the bottom: the legend, where north is if that is not up, and the scale bar.
void paintMapKey(QPainter& painter, const Projection& projection, const Stage& stage, TimeStep step);

/// The verdict as far as the run has been played: `FAIL 1/7` only from the first failure on. Empty without a verdict.
[[nodiscard]] QString badgeAt(const Replay& replay, TimeStep step);

/// Along the top: that badge, then `remarks`, and below them why checks fail at this step.
void paintCaption(QPainter& painter, const QRectF& picture, const Replay& replay, TimeStep step,
                  const QStringList& remarks);

/// Wrapped text below a point, or above it where there is no room, with a bar down its left side.
void paintNoteBeside(QPainter& painter, const QRectF& picture, QPointF point, const QString& text, Colour bar);

} // namespace egoscope

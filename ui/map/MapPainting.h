#pragma once

#include "app/drawing/Drawing.h"

#include <QRectF>
#include <QTransform>

class QPainter;

/// Paints drawings for the screen and for images alike. The painter must be in pixel coordinates.
namespace egoscope {

/// From the world to pixels, by way of a nearby origin, which keeps the numbers that Qt sees small.
struct Projection {
    Point origin;
    QTransform toPixels;

    [[nodiscard]] QPointF operator()(Point world) const
    {
        return toPixels.map(QPointF(world.x - origin.x, world.y - origin.y));
    }
    [[nodiscard]] QRectF operator()(const Bounds& world) const
    {
        return QRectF((*this)(world.low), (*this)(world.high)).normalized();
    }
    [[nodiscard]] double scale() const { return toPixels.m11(); }
};

/// Fills `area` with the ground and paints the figures of `drawScene` that reach into it.
void paintScene(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& scene);

/// Paints the figures of `drawStep` and the labels of both drawings over a whole picture.
void paintStep(QPainter& painter, const Projection& projection, const QRectF& picture, const Drawing& scene,
               const Drawing& step);

/// The key to the colours of plans, in the picture's bottom left corner.
void paintPlanLegend(QPainter& painter, const QRectF& picture);

/// One line in the painter's font on a rounded plate, which it returns. The plate's top left corner is at `corner`.
QRectF paintPlate(QPainter& painter, QPointF corner, const QString& text, Colour background);

} // namespace egoscope

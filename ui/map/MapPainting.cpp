#include "ui/map/MapPainting.h"

#include "app/drawing/Look.h"
#include "ui/Theme.h"

#include <QPainter>

namespace egoscope {
namespace {

using theme::colourOf;

/// Only the stretches that reach into `visible`: Qt would outline all of a long line before it clipped any.
void paintLine(QPainter& painter, const Projection& projection, const Bounds& visible, const Polyline& line,
               QPolygonF& points)
{
    for (std::size_t i = 1; i <= line.size(); ++i) {
        if (i < line.size() && Bounds::of(std::span(line).subspan(i - 1, 2)).meets(visible)) {
            if (points.isEmpty())
                points << projection(line[i - 1]);
            points << projection(line[i]);
        } else if (!points.isEmpty()) {
            painter.drawPolyline(points);
            points.clear();
        }
    }
}

void paintFigures(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& drawing)
{
    painter.setRenderHint(QPainter::Antialiasing);
    const double scale = projection.camera().scale;
    const Bounds world = projection.worldIn(area);
    QPolygonF points;
    for (const Figure& figure : drawing.figures) {
        const auto& [fill, stroke] = figure.style;
        const double width = std::max(stroke.pixels, stroke.metres * scale);
        const Bounds visible = world.grown((width + 1) / scale);
        if (!Bounds::of(figure.points).meets(visible))
            continue;

        QPen pen(colourOf(stroke.colour), width, Qt::SolidLine, stroke.hasRoundEnds ? Qt::RoundCap : Qt::FlatCap,
                 Qt::BevelJoin);
        pen.setCosmetic(width <= 1 && painter.device()->devicePixelRatio() == 1); // Far faster to paint.
        painter.setPen(stroke.colour.isVisible() ? pen : QPen(Qt::NoPen));
        if (fill.isVisible()) {
            for (const Point point : figure.points)
                points << projection(point);
            painter.setBrush(colourOf(fill));
            painter.drawPolygon(points, Qt::WindingFill);
            points.clear();
        } else {
            paintLine(painter, projection, visible, figure.points, points);
        }
    }
}

/// The free place for a label's plate: inside a large subject, else beside its longer sides, where it hides no
/// vehicle in the same lane. None when all are taken.
std::optional<QRectF> placeLabel(QSizeF size, const QRectF& subject, const QRectF& picture,
                                 const std::vector<QRectF>& taken)
{
    QRectF plate({}, size);
    const bool fitsInside = subject.width() > 3 * size.width() && subject.height() > 3 * size.height();
    const QPointF beside = subject.height() > 1.2 * subject.width()
                               ? QPointF((subject.width() + size.width()) / 2 + 2, 0)
                               : QPointF(0, -(subject.height() + size.height()) / 2 - 2);
    for (const QPointF shift : {fitsInside || subject.isNull() ? QPointF() : beside, -beside}) {
        plate.moveCenter(subject.center() + shift);
        if (picture.contains(plate) &&
            std::ranges::none_of(taken, [&plate](const QRectF& other) { return other.intersects(plate); }))
            return plate;
    }
    return std::nullopt;
}

void paintLabels(QPainter& painter, const Projection& projection, std::span<const Label* const> labels)
{
    const QRectF& picture = projection.picture();
    constexpr double leastScaleForAll = 2.5;
    constexpr int widestText = 160;
    painter.setFont(theme::font(0.85));
    std::vector<QRectF> taken;
    for (const Label* each : labels) {
        const Label& label = *each;
        QPolygonF points;
        for (const Point point : label.subject)
            points << projection(point);
        const QRectF subject = points.boundingRect();
        if (!picture.contains(subject.center()) || (!label.isEssential && projection.camera().scale < leastScaleForAll))
            continue;
        const QString text =
            painter.fontMetrics().elidedText(QString::fromStdString(label.text), Qt::ElideRight, widestText);
        if (const std::optional<QRectF> plate = placeLabel(plateSize(painter, text), subject, picture, taken))
            taken.push_back(paintPlate(painter, plate->topLeft().toPoint(), text, label.background));
    }
}

} // namespace

void paintScene(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& scene)
{
    painter.fillRect(area, colourOf(look::ground));
    paintFigures(painter, projection, area, scene);
}

void paintStep(QPainter& painter, const Projection& projection, const Drawing& scene, const Drawing& step)
{
    paintFigures(painter, projection, projection.picture(), step);
    std::vector<const Label*> labels;
    for (const bool isEssential : {true, false})
        for (const Drawing* drawing : {&step, &scene})
            for (const Label& label : drawing->labels)
                if (label.isEssential == isEssential)
                    labels.push_back(&label);
    paintLabels(painter, projection, labels);
}

QSizeF plateSize(const QPainter& painter, const QString& text)
{
    const QFontMetricsF metrics(painter.font(), painter.device());
    return {std::ceil(metrics.horizontalAdvance(text) + 0.7 * metrics.height()), std::ceil(1.15 * metrics.height())};
}

QRectF paintPlate(QPainter& painter, QPointF corner, const QString& text, Colour background)
{
    const QRectF plate(corner, plateSize(painter, text));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(background));
    painter.drawRoundedRect(plate, 3, 3);
    painter.setPen(colourOf(look::labelText));
    painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, text);
    return plate;
}

} // namespace egoscope

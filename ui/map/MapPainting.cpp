#include "ui/map/MapPainting.h"

#include "app/drawing/Look.h"
#include "ui/Theme.h"

#include <QPainter>

namespace egoscope {
namespace {

using theme::colourOf;

void paintFigures(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& drawing)
{
    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF points;
    for (const Figure& figure : drawing.figures) {
        const auto& [fill, stroke] = figure.style;
        const double width = std::max(stroke.pixels, stroke.metres * projection.scale());
        if (!projection(Bounds::of(figure.points)).adjusted(-width, -width, width, width).intersects(area))
            continue;
        points.clear();
        for (const Point point : figure.points)
            points << projection(point);

        QPen pen(colourOf(stroke.colour), width, Qt::SolidLine, stroke.hasRoundEnds ? Qt::RoundCap : Qt::FlatCap,
                 Qt::BevelJoin);
        pen.setCosmetic(width <= 1 && painter.device()->devicePixelRatio() == 1); // Far faster to paint.
        painter.setPen(stroke.colour.isVisible() ? pen : QPen(Qt::NoPen));
        if (fill.isVisible()) {
            painter.setBrush(colourOf(fill));
            painter.drawPolygon(points, Qt::WindingFill);
        } else {
            painter.drawPolyline(points);
        }
    }
}

QSizeF plateSize(const QPainter& painter, const QString& text)
{
    const QFontMetricsF metrics(painter.font());
    return {std::ceil(metrics.horizontalAdvance(text) + 0.7 * metrics.height()), std::ceil(1.15 * metrics.height())};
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

void paintLabels(QPainter& painter, const Projection& projection, const QRectF& picture, std::span<const Label> labels)
{
    constexpr double leastScaleForAll = 2.5;
    constexpr int widestText = 160;
    painter.setFont(theme::font(0.85));
    std::vector<QRectF> taken;
    for (const Label& label : labels) {
        const QRectF subject = projection(label.subject);
        if (!picture.contains(subject.center()) || (!label.isEssential && projection.scale() < leastScaleForAll))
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

void paintStep(QPainter& painter, const Projection& projection, const QRectF& picture, const Drawing& scene,
               const Drawing& step)
{
    paintFigures(painter, projection, picture, step);
    std::vector<Label> labels;
    for (const bool isEssential : {true, false})
        for (const Drawing* drawing : {&step, &scene})
            std::ranges::copy_if(drawing->labels, std::back_inserter(labels),
                                 [isEssential](const Label& label) { return label.isEssential == isEssential; });
    paintLabels(painter, projection, picture, labels);
}

void paintPlanLegend(QPainter& painter, const QRectF& picture)
{
    constexpr double margin = 10;
    painter.setFont(theme::font(0.85));
    const double line = painter.fontMetrics().height();
    const QString title = "Planned acceleration, m/s²";
    const QSizeF size(painter.fontMetrics().horizontalAdvance(title) + 1.4 * line, 3.4 * line);
    const QRectF plate(picture.bottomLeft() + QPointF(margin, -margin - size.height()), size);
    const QRectF inside = plate.adjusted(0.6 * line, 0.3 * line, -0.6 * line, -0.3 * line);
    const QRectF bar(inside.left(), inside.center().y() - 2.5, inside.width(), 5);

    constexpr int stopCount = 8;
    QLinearGradient colours(bar.topLeft(), bar.topRight());
    for (int stop = 0; stop <= stopCount; ++stop) {
        const double fraction = double(stop) / stopCount;
        colours.setColorAt(fraction, colourOf(look::plan((2 * fraction - 1) * look::accelerationScale).colour));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(look::caption));
    painter.drawRoundedRect(plate, 4, 4);
    painter.setBrush(colours);
    painter.drawRoundedRect(bar, 2, 2);

    const QString limit = QString::number(look::accelerationScale);
    painter.setPen(colourOf(look::labelText.withAlpha(200)));
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignTop, title);
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignBottom, "−" + limit);
    painter.drawText(inside, Qt::AlignHCenter | Qt::AlignBottom, "0");
    painter.drawText(inside, Qt::AlignRight | Qt::AlignBottom, "+" + limit);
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

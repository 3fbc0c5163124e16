#include "ui/map/MapPainting.h"

#include "app/drawing/Look.h"
#include "app/drawing/Thinning.h"
#include "ui/Theme.h"

#include <QPaintEngine>
#include <QPainter>
#include <QSemaphore>
#include <QThreadPool>

namespace egoscope {
namespace {

using theme::colourOf;

/// Qt's smooth rasteriser takes time by the square of the length of a nearly level edge. So a large figure is filled
/// with hard edges, which its outline then covers, and that is painted a segment at a time.
void paintLargeFigure(QPainter& painter, QPolygonF& points, bool isRing)
{
    const QPen pen = painter.pen();
    if (isRing) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(Qt::NoPen);
        painter.drawPolygon(points, Qt::WindingFill);
        painter.setRenderHint(QPainter::Antialiasing);
        points << points.front();
    }
    QList<QLineF> segments;
    for (qsizetype i = 1; i < points.size(); ++i)
        segments.emplace_back(points[i - 1], points[i]);
    QPen joining = pen; // Square ends close the joints, but would show through a clear colour.
    joining.setCapStyle(segments.size() > 1 && pen.color().alpha() == 255 ? Qt::SquareCap : Qt::FlatCap);
    painter.setPen(joining);
    painter.drawLines(segments);
    painter.setPen(pen);
}

void paintFiguresHere(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& drawing)
{
    painter.setRenderHint(QPainter::Antialiasing);
    const double scale = projection.camera().scale;
    const Bounds world = projection.worldIn(area);
    constexpr double large = 120;
    const bool isRaster = painter.paintEngine()->type() == QPaintEngine::Raster;
    QPolygonF points;
    std::optional<Style> current;
    for (const Figure& figure : drawing.figures) {
        const auto& [fill, stroke] = figure.style;
        const double width = std::max(stroke.pixels, stroke.metres * scale);
        points.clear(); // Qt's time grows with the points of a figure, seen or not.
        thin(figure.points, world.grown((width + 1) / scale), 0.1 / scale,
             [&](Point point) { points << projection(point); });
        if (points.isEmpty())
            continue;

        if (std::exchange(current, figure.style) != figure.style) {
            QPen pen(colourOf(stroke.colour), width, Qt::SolidLine, stroke.hasRoundEnds ? Qt::RoundCap : Qt::FlatCap,
                     Qt::BevelJoin);
            pen.setCosmetic(width <= 1 && painter.device()->devicePixelRatio() == 1); // Far faster to paint.
            painter.setPen(stroke.colour.isVisible() ? pen : QPen(Qt::NoPen));
            painter.setBrush(colourOf(fill));
        }
        if (isRaster && stroke.colour.isVisible() && (fill.isVisible() || !painter.pen().isCosmetic()) &&
            points.boundingRect().width() + points.boundingRect().height() > large)
            paintLargeFigure(painter, points, fill.isVisible());
        else if (fill.isVisible())
            painter.drawPolygon(points, Qt::WindingFill);
        else
            painter.drawPolyline(points);
    }
}

/// Qt 6.4 shares every few hundred pixels of a line among the threads of its pool, which costs far more than it saves,
/// unless it is called from one of them. So one of them paints, while this thread waits.
void paintFigures(QPainter& painter, const Projection& projection, const QRectF& area, const Drawing& drawing)
{
    QSemaphore done;
    const auto paint = [&] {
        paintFiguresHere(painter, projection, area, drawing);
        done.release();
    };
    if (!QThreadPool::globalInstance()->tryStart(paint))
        paint();
    done.acquire();
}

/// The places for a label's plate, the best first: inside a large subject; else beside its longer sides, where it hides
/// no vehicle in the same lane; and last on top of it.
std::vector<QRectF> placesFor(QSizeF size, const QRectF& subject)
{
    const bool fitsInside = subject.width() > 3 * size.width() && subject.height() > 3 * size.height();
    const QPointF beside = subject.height() > 1.2 * subject.width()
                               ? QPointF((subject.width() + size.width()) / 2 + 2, 0)
                               : QPointF(0, -(subject.height() + size.height()) / 2 - 2);
    QRectF middle({}, size);
    middle.moveCenter(subject.center());
    std::vector places{fitsInside || subject.isNull() ? middle : middle.translated(beside), middle.translated(-beside)};
    if (std::max(subject.width(), subject.height()) > size.width())
        places.push_back(middle);
    return places;
}

/// No label covers another, and one that is not essential covers no other's subject.
void paintLabels(QPainter& painter, const Projection& projection, std::span<const Label* const> labels)
{
    constexpr double leastScaleForAll = 2.5;
    constexpr int widestText = 160;
    const QRectF& picture = projection.picture();
    std::vector<std::pair<const Label*, QRectF>> subjects;
    for (const Label* label : labels) {
        QPolygonF points;
        for (const Point point : label->subject)
            points << projection(point);
        if (picture.contains(points.boundingRect().center()) &&
            (label->isEssential || projection.camera().scale >= leastScaleForAll))
            subjects.emplace_back(label, points.boundingRect());
    }

    painter.setFont(theme::font(0.85));
    std::vector<QRectF> taken;
    for (const auto& [label, subject] : subjects) {
        const auto isFree = [&, own = label](const QRectF& plate) {
            const auto isCovered = [&](const auto& other) {
                return other.first != own && (plate + QMarginsF(4, 4, 4, 4)).contains(other.second.center());
            };
            return picture.contains(plate) && (own->isEssential || std::ranges::none_of(subjects, isCovered)) &&
                   std::ranges::none_of(taken, [&plate](const QRectF& other) { return other.intersects(plate); });
        };
        const QString text =
            painter.fontMetrics().elidedText(QString::fromStdString(label->text), Qt::ElideRight, widestText);
        const std::vector<QRectF> places = placesFor(plateSize(painter, text), subject);
        if (const auto place = std::ranges::find_if(places, isFree); place != places.end())
            taken.push_back(paintPlate(painter, place->topLeft().toPoint(), text, label->background));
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

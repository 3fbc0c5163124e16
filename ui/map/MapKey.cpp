#include "ui/map/MapKey.h"

#include "app/QtPaths.h"
#include "app/drawing/Legend.h"
#include "app/drawing/Look.h"
#include "ui/Theme.h"
#include "ui/map/MapPainting.h"

#include <QPainter>

namespace egoscope {
namespace {

using theme::colourOf;

constexpr double margin = 8;
constexpr Colour ink = look::labelText.withAlpha(215);

void paintBackground(QPainter& painter, const QRectF& plate, Colour colour = look::caption)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(colour));
    painter.drawRoundedRect(plate, 4, 4);
}

void paintSwatch(QPainter& painter, const QRectF& room, const LegendEntry& entry)
{
    const double height = entry.isLine ? 3 : 0.55 * room.height();
    const QRectF swatch(room.left(), room.center().y() - height / 2, room.width(), height);
    QLinearGradient colours(swatch.topLeft(), swatch.topRight());
    for (std::size_t i = 0; i < entry.colours.size(); ++i)
        colours.setColorAt(double(i) / std::max(1.0, double(entry.colours.size()) - 1),
                           colourOf(entry.colours[i].withAlpha(255)));
    painter.fillRect(swatch, entry.colours.size() > 1 ? QBrush(colours) : QBrush(colours.stops().front().second));
}

/// The entries flow in rows on a plate that stands in the bottom left corner of `room`.
void paintLegend(QPainter& painter, const QRectF& room, std::span<const LegendEntry> legend)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const double line = metrics.height();
    const auto swatchWidth = [line](const LegendEntry& entry) { return (entry.colours.size() > 1 ? 2.6 : 0.9) * line; };
    const auto textIn = [&](const LegendEntry& entry) {
        return metrics.elidedText(textOf(entry.text), Qt::ElideMiddle, 220);
    };

    std::vector<QRectF> places;
    QRectF all;
    for (QPointF corner; const LegendEntry& entry : legend) {
        const double width = swatchWidth(entry) + metrics.horizontalAdvance(textIn(entry)) + 1.1 * line;
        if (corner.x() > 0 && corner.x() + width > room.width() - line / 2)
            corner = {0, corner.y() + 1.1 * line};
        all |= places.emplace_back(corner, QSizeF(width, line));
        corner.rx() += width;
    }
    if (places.empty() || all.height() > room.height() / 2)
        return;

    const QPointF origin = room.bottomLeft() + QPointF(line / 2, -all.height() - 0.3 * line);
    paintBackground(painter, all.translated(origin).adjusted(-line / 2, -0.3 * line, -0.2 * line, 0.3 * line));
    painter.setPen(colourOf(ink));
    for (std::size_t i = 0; i < legend.size(); ++i) {
        const QRectF place = places[i].translated(origin);
        paintSwatch(painter, {place.topLeft(), QSizeF(swatchWidth(legend[i]), line)}, legend[i]);
        painter.drawText(QPointF(place.left() + swatchWidth(legend[i]) + 0.35 * line, place.top() + metrics.ascent()),
                         textIn(legend[i]));
    }
}

/// In the bottom right corner of `room`.
void paintScaleBar(QPainter& painter, const QRectF& room, double scale)
{
    const double metres = scaleBarMetres(scale);
    const QString text = metres >= 1000 ? QString("%1 km").arg(metres / 1000) : QString("%1 m").arg(metres);
    const double line = painter.fontMetrics().height();
    QRectF plate(0, 0, metres * scale + line, 1.6 * line);
    plate.moveBottomRight(room.bottomRight());
    paintBackground(painter, plate);
    painter.fillRect(QRectF(plate.left() + line / 2, plate.bottom() - 0.4 * line, metres * scale, 2), colourOf(ink));
    painter.setPen(colourOf(ink));
    painter.drawText(plate.adjusted(0, 0, 0, -0.4 * line), Qt::AlignCenter, text);
}

void paintCompass(QPainter& painter, const QRectF& room, double turn)
{
    const double line = painter.fontMetrics().height();
    const QPointF middle = room.bottomRight() - QPointF(1.2 * line, 3.2 * line);
    const QPointF north(std::sin(turn) * line, -std::cos(turn) * line);
    const QPointF across(-north.y(), north.x());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(look::caption));
    painter.drawEllipse(middle, 1.2 * line, 1.2 * line);
    painter.setBrush(colourOf(ink));
    painter.drawPolygon(
        QPolygonF({middle + 1.1 * north, middle + 0.6 * north + 0.28 * across, middle + 0.6 * north - 0.28 * across}));
    painter.setPen(colourOf(ink));
    painter.drawText(QRectF(middle - QPointF(line, line), middle + QPointF(line, line)), Qt::AlignCenter, "N");
}

constexpr QMarginsF notePadding(9, 3, 6, 3);

/// The plate for wrapped text in the painter's font.
QRectF notePlate(QPainter& painter, QPointF corner, double widest, const QString& text)
{
    return painter.boundingRect(QRectF(corner, QSizeF(widest, 100)) - notePadding, Qt::TextWordWrap, text) +
           notePadding;
}

void paintNote(QPainter& painter, const QRectF& plate, const QString& text, Colour bar)
{
    paintBackground(painter, plate);
    painter.fillRect(QRectF(plate.topLeft(), QSizeF(3, plate.height())), colourOf(bar));
    painter.setPen(colourOf(look::labelText));
    painter.drawText((plate - notePadding).adjusted(0, 0, 1, 0), Qt::TextWordWrap, text);
}

} // namespace

double scaleBarMetres(double scale)
{
    constexpr double longest = 100;
    const double decade = std::pow(10, std::floor(std::log10(longest / scale)));
    const double room = longest / scale / decade;
    return decade * (room >= 5 ? 5 : room >= 2 ? 2 : 1);
}

void paintScale(QPainter& painter, const Projection& projection)
{
    painter.setFont(theme::font(0.85));
    paintScaleBar(painter, projection.picture().adjusted(margin, margin, -margin, -margin), projection.camera().scale);
}

void paintMapKey(QPainter& painter, const Projection& projection, const Stage& stage, TimeStep step)
{
    constexpr double scaleBarRoom = 125;
    const QRectF room = projection.picture().adjusted(margin, margin, -margin, -margin);
    paintScale(painter, projection);
    if (projection.camera().turn != 0)
        paintCompass(painter, room, projection.camera().turn);
    if (stage.layers.has(Layer::Legend))
        paintLegend(painter, room.adjusted(0, 0, -scaleBarRoom, 0), legendOf(stage, step));
}

QString badgeAt(const Replay& replay, TimeStep step)
{
    const std::optional<Verdict>& verdict = replay.run().verdict;
    if (replay.run().isCutShort())
        return textOf(replay.run().report->outcome());
    if (!verdict)
        return {};
    return verdict->hasFailure() && !replay.hasFailedBy(step) ? "no failure yet" : textOf(verdict->badge());
}

void paintCaption(QPainter& painter, const QRectF& picture, const Replay& replay, TimeStep step,
                  const QStringList& remarks)
{
    constexpr double gap = 5;
    QRectF plate(margin - gap, margin, 0, 0);
    if (const QString badge = badgeAt(replay, step); !badge.isEmpty()) {
        painter.setFont(theme::font(1, QFont::Bold));
        plate = paintPlate(painter, {margin, margin}, badge,
                           replay.hasFailedBy(step) || replay.run().isCutShort() ? look::alarmLabel
                           : replay.failures().empty()                           ? look::goalLabel
                                                                                 : look::caption);
    }
    painter.setFont(theme::font(1));
    for (const QString& remark : remarks)
        plate = paintPlate(
            painter, plate.topRight() + QPointF(gap, 0),
            painter.fontMetrics().elidedText(remark, Qt::ElideRight, int(picture.width() - plate.right() - 4 * margin)),
            look::caption);

    // The first always shows, and the others may fill the top quarter of the picture.
    constexpr double widest = 620;
    painter.setFont(theme::font(0.9));
    const double width = std::min(widest, picture.width() - 2 * margin);
    for (bool isFirst = true; const Cause& cause : replay.causesAt(step)) {
        plate = notePlate(painter, {margin, plate.bottom() + gap}, width, textOf(cause.text));
        if (!std::exchange(isFirst, false) && plate.bottom() > picture.height() / 4)
            break;
        paintNote(painter, plate, textOf(cause.text), look::alarm);
    }
}

void paintNoteBeside(QPainter& painter, const QRectF& picture, QPointF point, const QString& text, Colour bar)
{
    constexpr double widest = 400;
    constexpr double gap = 44;
    painter.setFont(theme::font(0.9));
    QRectF plate = notePlate(painter, point + QPointF(0, gap), std::min(widest, picture.width() - 2 * margin), text);
    plate.moveLeft(std::max(margin, std::min(point.x() - gap, picture.right() - margin - plate.width())));
    if (plate.bottom() > picture.bottom() - margin)
        plate.moveBottom(point.y() - gap);
    paintNote(painter, plate, text, bar);
}

} // namespace egoscope

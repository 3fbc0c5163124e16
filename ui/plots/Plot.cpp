#include "ui/plots/Plot.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"

#include <QEvent>
#include <QPainter>

namespace egoscope {
namespace {

constexpr double inset = 7; // Pixels above the highest value and below the lowest.

/// To three digits for a value of about `size`, and never `-0`.
QString figure(double value, double size)
{
    const int decimals = std::clamp(2 - int(std::floor(std::log10(std::max(size, 1e-3)))), 0, 3);
    const double rounded = std::round(value * std::pow(10, decimals)) / std::pow(10, decimals);
    return QString::number(rounded + 0.0, 'f', decimals).replace('-', "−");
}

std::span<const Reading> readingsIn(const Series& series, StepRange steps)
{
    return {std::ranges::lower_bound(series.readings, steps.first, {}, &Reading::step),
            std::ranges::upper_bound(series.readings, steps.last, {}, &Reading::step)};
}

} // namespace

Plot::Plot(Workbench& bench, Quantity quantity) : TimeView(bench), m_quantity(quantity)
{
    const QuantityName& name = quantityNames[std::size_t(quantity)];
    setObjectName(textOf(name.key) + "_plot");
    setAccessibleName("Plot of " + textOf(name.label));
    setToolTip("Blue is driven, dashed is the current plan, and red are the limits.");
    setMinimumHeight((quantity == Quantity::Station ? 5 : 3) * fontMetrics().height() + 4);
    connect(&bench, &Workbench::stageChanged, this, [this] {
        m_backdrop = {};
        update();
    });
}

QString Plot::readout() const
{
    return readoutOf(series());
}

QString Plot::otherReadout() const
{
    return otherSeries() ? readoutOf(*otherSeries()) : QString();
}

QSize Plot::sizeHint() const
{
    return {minimumWidth(), 2 * minimumHeight()};
}

const Series& Plot::series() const
{
    return stage().shown->curves[stage().ego][m_quantity];
}

const Series* Plot::otherSeries() const
{
    return stage().otherEgo() && !stage().other->curves.empty()
               ? &stage().other->curves[*stage().otherEgo()][m_quantity]
               : nullptr;
}

QString Plot::readoutOf(const Series& series) const
{
    const std::optional<double> value = series.at(clock().step());
    if (!value)
        return "–";
    const std::optional<double> marked = series.at(clock().mark().value_or(clock().step()));
    const double size = std::max(std::abs(*value), isSteering() ? 0.1 : 1);
    const QString text = figure(*value, size) + ' ' + textOf(quantityNames[std::size_t(m_quantity)].unit);
    return marked && clock().mark()
               ? QString("%1  Δ %2%3").arg(text, *value > *marked ? "+" : "", figure(*value - *marked, size))
               : text;
}

QString Plot::absence() const
{
    if (m_quantity != Quantity::Clearance && m_quantity != Quantity::TimeToCollision)
        return "this run does not record it";
    if (!stage().replay().actors()[stage().ego].vehicle)
        return "not measured: this track is traffic, or not the size of a vehicle type";
    return m_quantity == Quantity::Clearance ? "no obstacle is near" : "never on course for a collision";
}

bool Plot::isSteering() const
{
    return m_quantity == Quantity::SteeringAngle || m_quantity == Quantity::SteeringRate;
}

/// All the visible values, with a limit that they come near to, and zero unless they are speeds.
Interval Plot::valuesToShow(StepRange steps) const
{
    const std::span<const Reading> visible = readingsIn(series(), steps);
    const double start = !visible.empty() && (m_quantity == Quantity::Speed || m_quantity == Quantity::Station)
                             ? visible.front().value
                             : 0;
    Interval values{start, start};
    for (const Series* each : {&series(), otherSeries()})
        for (const Reading& reading : each ? readingsIn(*each, steps) : std::span<const Reading>())
            if (std::isfinite(reading.value))
                values = {std::min(values.low, reading.value),
                          std::min(std::max(values.high, reading.value), each->ceiling)};
    if (m_quantity == Quantity::Station)
        return {start, values.high + stationsBeyondEnd};
    if (const std::optional<Interval>& limits = series().limits) {
        values.low = values.low < 0.8 * limits->low ? std::min(values.low, limits->low) : values.low;
        values.high = values.high > 0.8 * limits->high ? std::max(values.high, limits->high) : values.high;
    }
    // A steady run must not magnify its rounding errors.
    const double growth = std::max(0.0, (isSteering() ? 0.02 : 2) - values.width());
    return values.low >= 0 && values.low < growth / 2 &&
                   (m_quantity == Quantity::Speed || std::isfinite(series().ceiling))
               ? Interval{0, values.width() + growth}
               : Interval{values.low - growth / 2, values.high + growth / 2};
}

double Plot::yOf(double value) const
{
    const double share = (value - m_backdrop.values.low) / m_backdrop.values.width();
    return height() - inset - Interval{-10, 10}.clamp(share) * (height() - 2 * inset);
}

void Plot::paintEvent(QPaintEvent* /*event*/)
{
    if (!stage().shown || stage().shown->curves.empty())
        return;
    const TimeAxis time = axis();
    if (m_backdrop.picture.size() != size() * devicePixelRatio() || m_backdrop.steps != time.steps)
        paintBackdrop();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_backdrop.picture);
    const int line = fontMetrics().height();
    painter.setPen(palette().text().color());
    painter.drawText(margin, 2 + line + fontMetrics().ascent(), readout());
    painter.setPen(theme::colourOf(look::otherPath.colour));
    painter.drawText(margin, 2 + 2 * line + fontMetrics().ascent(), otherReadout());

    painter.setRenderHint(QPainter::Antialiasing);
    paintCursors(painter, 0);
    QPolygonF plan;
    for (const Point point :
         plannedAt(stage().replay(), stage().replay().actors()[stage().ego], m_quantity, clock().step(), series()))
        plan << QPointF(time.xOf(point.x), yOf(point.y));
    painter.setClipRect(QRectF(time.pixels.low, 0, time.pixels.width(), height()));
    painter.setPen(QPen(theme::findingColour(), 1.5, Qt::DashLine));
    painter.drawPolyline(plan);
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_backdrop = {};
    TimeView::changeEvent(event);
}

void Plot::paintBackdrop()
{
    m_backdrop = {QPixmap(size() * devicePixelRatio()), axis().steps, valuesToShow(axis().steps)};
    m_backdrop.picture.setDevicePixelRatio(devicePixelRatio());
    m_backdrop.picture.fill(palette().base().color());
    QPainter painter(&m_backdrop.picture);
    painter.setFont(font());
    painter.fillRect(0, 0, width(), 1, palette().mid());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(margin, 2 + fontMetrics().ascent(), textOf(quantityNames[std::size_t(m_quantity)].label));
    if (series().readings.empty() && (!otherSeries() || otherSeries()->readings.empty())) {
        painter.drawText(QRectF(axis().pixels.low, 0, axis().pixels.width(), height()), Qt::AlignCenter, absence());
        return;
    }
    paintScale(painter);
    painter.setClipRect(QRectF(axis().pixels.low - 1, 1, axis().pixels.width() + 2, height()));
    if (m_quantity == Quantity::Station)
        paintBlockages(painter);
    if (otherSeries())
        paintReadings(painter, *otherSeries(), look::otherPath.colour);
    paintReadings(painter, series(), look::ego.fill);
}

void Plot::paintScale(QPainter& painter) const
{
    const Interval pixels = axis().pixels;
    const Interval values = m_backdrop.values;
    painter.setFont(theme::font(0.75));
    for (const double value : {values.low, values.high})
        painter.drawText(QRectF(0, yOf(value) - inset, pixels.low - 4, 2 * inset), Qt::AlignRight | Qt::AlignVCenter,
                         value == 0 ? "0" : figure(value, 10 * std::max(-values.low, values.high)));
    const auto paintLevel = [&](double value, const QPen& pen) {
        painter.setPen(pen);
        if (values.contains(value))
            painter.drawLine(QPointF(pixels.low, yOf(value)), QPointF(pixels.high, yOf(value)));
    };
    paintLevel(0, QPen(palette().mid(), 1));
    const std::optional<Interval>& limits = series().limits;
    if (!limits)
        return;
    for (const double limit : {limits->low, limits->high})
        paintLevel(limit, QPen(theme::colourOf(Status::Fail), 1, Qt::DotLine));
    if (std::isfinite(limits->high)) {
        const QString text =
            limits->low == -limits->high
                ? QString("±%1").arg(limits->high, 0, 'g', 3)
                : QString("%1…%2").arg(limits->low, 0, 'g', 3).arg(limits->high, 0, 'g', 3).replace('-', "−");
        painter.setPen(theme::colourOf(Status::Fail));
        painter.drawText(
            margin + fontMetrics().horizontalAdvance(textOf(quantityNames[std::size_t(m_quantity)].label) + ' '),
            2 + fontMetrics().ascent(), text);
    }
}

void Plot::paintBlockages(QPainter& painter) const
{
    const TimeAxis time = axis();
    QColor shade = palette().placeholderText().color();
    shade.setAlpha(120);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Blockage& blockage : stage().shown->curves[stage().ego].blockages) {
        if (!time.steps.meets(blockage.steps))
            continue;
        const Interval extent = time.extentOf(blockage.steps, 1);
        painter.fillRect(QRectF(QPointF(extent.low, yOf(blockage.stations.high) - 1),
                                QPointF(extent.high, yOf(blockage.stations.low) + 1)),
                         shade);
    }
}

/// Single segments with a thin pen stay quick however many there are.
void Plot::paintReadings(QPainter& painter, const Series& series, Colour colour) const
{
    const TimeAxis time = axis();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::colourOf(colour), 1.5, Qt::SolidLine, Qt::RoundCap));
    std::optional<QPointF> last;
    TimeStep lastStep = 0;
    for (const Reading& reading : readingsIn(series, time.steps)) {
        const QPointF point(time.xOf(reading.step), yOf(std::min(reading.value, series.ceiling)));
        const bool continues = last && (reading.step == lastStep + 1 || !std::isfinite(series.ceiling));
        lastStep = reading.step;
        if (continues && (point - *last).manhattanLength() < 1)
            continue;
        painter.drawLine(continues ? *last : point, point);
        last = point;
    }
}

} // namespace egoscope

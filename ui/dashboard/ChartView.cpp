#include "ui/dashboard/ChartView.h"

#include "app/QtPaths.h"
#include "app/session/BatchView.h"
#include "ui/Theme.h"
#include "ui/dashboard/SideLook.h"
#include "ui/panels/Controls.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace egoscope {
namespace {

constexpr double margin = 8;
constexpr double gap = 6;
constexpr double sideMark = 3;

} // namespace

ChartView::ChartView(std::size_t index) : m_index(index)
{
    setFont(theme::font(0.85));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setMinimumSize(10 * fontMetrics().height(), 12 * fontMetrics().height() + int(margin));
}

void ChartView::setView(std::shared_ptr<const BatchView> view)
{
    m_view = std::move(view);
    m_hovered.reset();
    m_cursor = m_cursor < chart().labels.size() ? m_cursor : 0;
    m_labelWidth = m_figuresWidth = 0;
    for (std::size_t bar = 0; bar < chart().labels.size(); ++bar) {
        m_labelWidth = std::max(m_labelWidth, fontMetrics().horizontalAdvance(textOf(chart().labels[bar])) + 1);
        m_figuresWidth = std::max(m_figuresWidth, fontMetrics().horizontalAdvance(figuresOf(bar)) + 1);
    }
    setAccessibleName(textOf(chart().title));
    update();
}

void ChartView::setPicked(const std::string& label)
{
    m_picked = label;
    update();
}

const Chart& ChartView::chart() const
{
    return m_view->charts[m_index];
}

bool ChartView::isUpright() const
{
    return chart().kind == Chart::Kind::Histogram;
}

QRectF ChartView::barRect(std::size_t bar) const
{
    const double line = fontMetrics().height();
    const QRectF area = QRectF(rect()).adjusted(margin / 2, margin + 1.4 * line, -margin / 2, -margin / 2);
    const auto count = double(chart().labels.size());
    if (isUpright())
        return {area.left() + area.width() * double(bar) / count, area.top(), area.width() / count, area.height()};
    const double height = std::min(area.height() / count, 3.2 * line);
    return {area.left(), area.top() + height * double(bar), area.width(), height};
}

std::optional<std::size_t> ChartView::barAt(QPointF position) const
{
    for (std::size_t bar = 0; bar < chart().labels.size(); ++bar)
        if (barRect(bar).contains(position))
            return bar;
    return std::nullopt;
}

QString ChartView::figuresOf(std::size_t bar) const
{
    QStringList figures;
    for (const std::vector<Tally>& series : chart().series)
        if (const Tally& tally = series[bar]; chart().kind != Chart::Kind::Rates)
            figures << QString::number(tally.total());
        else if (chart().series.size() > 1)
            figures << percentOf(tally, 0);
        else
            figures << QString("%1/%2").arg(tally.passed).arg(tally.total());
    return figures.join(m_view->comparison ? " → " : " · ");
}

QString ChartView::describe(std::size_t bar) const
{
    QStringList lines{textOf((isUpright() ? "from step " : "") + chart().labels[bar])};
    for (std::size_t side = 0; side < chart().series.size(); ++side) {
        const Tally& tally = chart().series[side][bar];
        lines << textOf(m_view->sideNames[side] + ": " +
                        (chart().kind == Chart::Kind::Counts ? std::to_string(tally.total()) : tally.text()));
    }
    return lines.join('\n');
}

bool ChartView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<std::size_t> bar = barAt(help->pos());
    QToolTip::showText(help->globalPos(), bar ? plainTip(describe(*bar)) : QString(), this);
    return true;
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setFont(theme::font(0.9, QFont::Bold));
    painter.drawText(QRectF(rect()).adjusted(margin, margin - 2, 0, 0), textOf(chart().title));
    painter.setFont(font());
    if (chart().labels.empty()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect(), Qt::AlignCenter, chart().kind == Chart::Kind::Counts ? "No failures" : "No runs");
    }
    for (std::size_t bar = 0; bar < chart().labels.size(); ++bar) {
        const bool isPicked = !m_picked.empty() && chart().labels[bar] == m_picked;
        if (QColor face = palette().highlight().color(); isPicked || bar == m_hovered) {
            face.setAlpha(isPicked ? 90 : 35);
            painter.fillRect(barRect(bar), face);
        }
        if (hasFocus() && bar == m_cursor) {
            painter.setPen(palette().link().color());
            painter.drawRect(barRect(bar).toRect().adjusted(0, 0, -1, -1));
        }
        painter.setOpacity(m_picked.empty() || isPicked ? 1 : 0.5);
        if (isUpright())
            paintUpright(painter, bar);
        else
            paintLying(painter, bar);
        painter.setOpacity(1);
    }
}

void ChartView::paintLying(QPainter& painter, std::size_t bar) const
{
    const QRectF area = barRect(bar).adjusted(margin / 2, 0, -margin / 2, 0);
    const double labelWidth = std::min<double>(m_labelWidth, 0.36 * area.width());
    const double figuresWidth = m_figuresWidth < 0.4 * area.width() ? m_figuresWidth : 0;
    painter.setPen(palette().text().color());
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(textOf(chart().labels[bar]), Qt::ElideRight, int(labelWidth)));
    painter.setPen(palette().placeholderText().color());
    if (figuresWidth > 0)
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, figuresOf(bar));

    const std::size_t sides = chart().series.size();
    const double pitch = std::max(2.0, std::floor(std::min(0.8 * area.height() / double(sides), 18.0)));
    QRectF track(std::round(area.left() + labelWidth + gap), std::round(area.center().y() - pitch * double(sides) / 2),
                 std::round(area.width() - labelWidth - figuresWidth - 2 * gap), pitch - 1);
    if (sides > 1)
        track.setLeft(track.left() + sideMark + 2);
    for (std::size_t side = 0; side < sides; ++side, track.translate(0, pitch)) {
        if (sides > 1)
            painter.fillRect(QRectF(track.left() - sideMark - 2, track.top(), sideMark, track.height()),
                             colourOfSide(*m_view, side));
        const Tally& tally = chart().series[side][bar];
        paintTally(painter, track, tally, chart().kind == Chart::Kind::Rates ? tally.total() : chart().largest());
    }
}

void ChartView::paintUpright(QPainter& painter, std::size_t bar) const
{
    const QRectF area = barRect(bar);
    const double line = fontMetrics().height();
    painter.setPen(palette().text().color());
    if (bar % std::size_t(std::ceil((m_labelWidth + 2) / area.width())) == 0)
        painter.drawText(area, Qt::AlignBottom | Qt::AlignHCenter | Qt::TextDontClip, textOf(chart().labels[bar]));

    const std::size_t sides = chart().series.size();
    const double pitch = std::max(2.0, std::floor(std::min(0.85 * area.width() / double(sides), 3 * line)));
    QRectF track(std::round(area.center().x() - pitch * double(sides) / 2), std::round(area.top() + line), pitch - 1,
                 std::round(area.height() - 2 * line - sideMark - 2));
    painter.setPen(palette().placeholderText().color());
    for (std::size_t side = 0; side < sides; ++side, track.translate(pitch, 0)) {
        painter.fillRect(QRectF(track.left(), track.bottom() + 2, track.width(), sides > 1 ? sideMark : 1),
                         sides > 1 ? colourOfSide(*m_view, side) : palette().mid().color());
        const Tally& tally = chart().series[side][bar];
        paintTally(painter, track, tally, chart().largest(), Qt::Vertical);
        const QString count = QString::number(tally.total());
        const double top = track.bottom() - track.height() * double(tally.total()) / double(chart().largest());
        if (tally.total() > 0 && fontMetrics().horizontalAdvance(QString::number(chart().largest())) <= pitch - 2)
            painter.drawText(QRectF(track.left(), top - line - 1, track.width(), line),
                             Qt::AlignCenter | Qt::TextDontClip, count);
    }
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const std::size_t count = chart().labels.size();
    const int key = count > 0 ? event->key() : Qt::Key_unknown;
    if (key == Qt::Key_Down || key == Qt::Key_Right)
        m_cursor = (m_cursor + 1) % count;
    else if (key == Qt::Key_Up || key == Qt::Key_Left)
        m_cursor = (m_cursor + count - 1) % count;
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        emit barPicked(chart().labels[m_cursor]);
    else
        return QWidget::keyPressEvent(event);
    setAccessibleDescription(describe(m_cursor));
    update();
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    if (const std::optional<std::size_t> bar = barAt(event->position()); std::exchange(m_hovered, bar) != bar) {
        setCursor(bar ? Qt::PointingHandCursor : Qt::ArrowCursor);
        update();
    }
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<std::size_t> bar = barAt(event->position()); bar && event->button() == Qt::LeftButton)
        emit barPicked(chart().labels[m_cursor = *bar]);
}

void ChartView::leaveEvent(QEvent* /*event*/)
{
    m_hovered.reset();
    update();
}

} // namespace egoscope

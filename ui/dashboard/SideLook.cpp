#include "ui/dashboard/SideLook.h"

#include "app/drawing/Look.h"
#include "app/session/BatchView.h"
#include "ui/Theme.h"

#include <QPainter>
#include <QPalette>

namespace egoscope {

QColor colourOfSide(const BatchView& view, std::size_t side)
{
    constexpr std::array colours{look::ego.fill, look::otherPath.colour, look::vulnerable.fill,
                                 look::fixedObstacle.fill};
    return theme::colourOf(colours[(view.comparison ? 1 - side : side) % colours.size()]);
}

void paintTally(QPainter& painter, const QRectF& track, const Tally& tally, std::size_t whole,
                Qt::Orientation orientation)
{
    if (tally.total() == 0)
        return;
    const bool isUpright = orientation == Qt::Vertical;
    const double room = isUpright ? track.height() : track.width();
    constexpr double leastLength = 2; // One failure in thousands must still show.
    const auto lengthOf = [&](std::size_t count) {
        return count == 0 ? 0 : std::max(leastLength, std::round(room * double(count) / double(whole)));
    };
    const double failed = std::min(lengthOf(tally.failed), room - (tally.passed > 0 ? leastLength : 0));
    const double passed = std::min(lengthOf(tally.passed), room - failed);
    const auto part = [&](double from, double length) {
        return isUpright ? QRectF(track.left(), track.bottom() - from - length, track.width(), length)
                         : QRectF(track.left() + from, track.top(), length, track.height());
    };
    painter.fillRect(part(0, passed), theme::colourOf(Status::Pass));
    painter.fillRect(part(passed, failed), theme::colourOf(Status::Fail));
    painter.fillRect(part(passed, failed), QBrush(QPalette().base().color(), Qt::BDiagPattern));
}

QString percentOf(const Tally& tally, int decimals)
{
    if (tally.total() == 0)
        return "–";
    const double step = std::pow(0.1, decimals);
    const double percent =
        std::clamp(100 * tally.rate(), tally.passed > 0 ? step : 0, 100 - (tally.failed > 0 ? step : 0));
    return QString::number(percent, 'f', decimals) + '%';
}

} // namespace egoscope

#pragma once

#include <QColor>

class QPainter;
class QRectF;

/// How the dashboard tells its sides apart, and passes from failures.
namespace egoscope {

struct BatchView;
struct Tally;

/// In a comparison they are those of the two runs on the map.
[[nodiscard]] QColor colourOfSide(const BatchView& view, std::size_t side);

/// Passes are solid and failures hatched. `whole` runs would fill the track, from the left or from the bottom.
void paintTally(QPainter& painter, const QRectF& track, const Tally& tally, std::size_t whole,
                Qt::Orientation orientation = Qt::Horizontal);

/// Reads 100% only with no failure, and 0% only with no pass.
[[nodiscard]] QString percentOf(const Tally& tally, int decimals);

} // namespace egoscope

#pragma once

#include "app/drawing/Replay.h"
#include "ui/timeline/TimeAxis.h"

#include <QWidget>

namespace egoscope {

class PlaybackClock;

/// A ruler of steps over a row for each check, with the playhead across them. Pressing and dragging scrub.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(PlaybackClock& clock);

    void setReplay(std::shared_ptr<const Replay> replay);
    [[nodiscard]] TimeAxis axis() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] std::span<const Check> checks() const;

    /// Row 0 is the ruler.
    [[nodiscard]] QRectF rowRect(std::size_t row) const;

    void paintRuler(QPainter& painter) const;
    void paintCheck(QPainter& painter, const Check& check, const QRectF& row) const;
    void paintPlayhead(QPainter& painter) const;

    PlaybackClock& m_clock;
    std::shared_ptr<const Replay> m_replay;
    int m_namesWidth = 0;
    bool m_isScrubbing = false;
};

} // namespace egoscope

#pragma once

#include "ui/timeline/TimeAxis.h"

#include <QWidget>

namespace egoscope {

class PlaybackClock;
class Workbench;
struct Stage;

/// A strip with names on its left and the clock's visible steps on its right. All of one width share one axis. The left
/// button scrubs, the right one places the second cursor, and the wheel zooms.
class TimeView : public QWidget {
public:
    explicit TimeView(Workbench& bench);

    [[nodiscard]] TimeAxis axis() const;

protected:
    static constexpr int margin = 12;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    [[nodiscard]] const PlaybackClock& clock() const { return m_clock; }
    [[nodiscard]] const Stage& stage() const { return m_stage; }

    /// The playhead and the second cursor, as lines from `top` down.
    void paintCursors(QPainter& painter, double top) const;

private:
    PlaybackClock& m_clock;
    const Stage& m_stage;
    Qt::MouseButton m_dragging = Qt::NoButton;
};

} // namespace egoscope

#pragma once

#include "app/drawing/Replay.h"
#include "ui/timeline/TimeAxis.h"

#include <QWidget>

namespace egoscope {

class PlaybackClock;

/// A ruler of steps over a row for each check and each kind of finding, with the playhead across them. Pressing and
/// dragging scrub.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(PlaybackClock& clock);

    void setReplay(const Replay& replay);
    [[nodiscard]] TimeAxis axis() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Row {
        QString name;
        std::optional<Status> status; ///< None for findings.
        std::vector<StepRange> spans;
        TimeStep shownAt = 0; ///< Where the keys for failures go.
    };

    /// Row 0 is the ruler.
    [[nodiscard]] QRectF rowRect(std::size_t row) const;

    void paintRuler(QPainter& painter) const;
    void paintRow(QPainter& painter, const Row& row, const QRectF& area) const;
    void paintPlayhead(QPainter& painter) const;

    PlaybackClock& m_clock;
    std::vector<Row> m_rows;
    int m_namesWidth = 0;
    bool m_isScrubbing = false;
};

} // namespace egoscope

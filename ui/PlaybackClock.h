#pragma once

#include "model/scene/Ranges.h"

#include <QElapsedTimer>
#include <QTimer>

#include <array>

namespace egoscope {

/// The playhead. Every view observes it, and none observes another.
class PlaybackClock : public QObject {
    Q_OBJECT

public:
    /// Multiples of real time.
    static constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

    PlaybackClock();

    [[nodiscard]] StepRange steps() const { return m_steps; }
    [[nodiscard]] TimeStep step() const { return m_step; }
    [[nodiscard]] double dt() const { return m_dt; }
    [[nodiscard]] bool isPlaying() const { return m_ticker.isActive(); }
    [[nodiscard]] int speedIndex() const { return m_speedIndex; }

    /// Keeps the playhead, as far as the new steps reach.
    void setSteps(StepRange steps, double dt);

    /// Pauses at the nearest step that there is.
    void seek(TimeStep step);

    /// Playing stops at the last step, and from there starts again at the first.
    void setPlaying(bool isPlaying);

    /// An index into `speeds`, clamped.
    void setSpeedIndex(int index);

signals:
    /// The playhead has moved, or the steps around it have changed.
    void stepChanged(TimeStep step);
    void playingChanged(bool isPlaying);
    void speedChanged(int index);

private:
    void moveTo(TimeStep step);
    void tick();

    StepRange m_steps;
    TimeStep m_step = 0;
    double m_dt = 0.1;
    int m_speedIndex = 3;
    double m_stepsDue = 0; ///< The part of a step that has been played since the playhead last moved.
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace egoscope

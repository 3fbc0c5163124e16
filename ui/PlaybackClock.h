#pragma once

#include "model/scene/Ranges.h"

#include <QElapsedTimer>
#include <QTimer>

#include <array>
#include <optional>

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
    [[nodiscard]] double time() const { return m_step * m_dt; }
    [[nodiscard]] bool isPlaying() const { return m_ticker.isActive(); }
    [[nodiscard]] int speedIndex() const { return m_speedIndex; }

    /// Those that the timeline and the plots show. They follow the playhead when it leaves them.
    [[nodiscard]] StepRange visibleSteps() const { return m_zoomed.value_or(m_steps); }

    /// The second cursor, from which differences are measured.
    [[nodiscard]] std::optional<TimeStep> mark() const { return m_mark; }

    /// The steps that playing repeats, if any.
    [[nodiscard]] std::optional<StepRange> loop() const { return m_loop; }

    /// Shows fewer steps by `factor`, with `fixed` staying where it is.
    void zoom(double factor, TimeStep fixed);
    void showAllSteps();
    void setMark(std::optional<TimeStep> step);

    /// The loop is from the second cursor to the playhead or, without those two, the visible steps.
    void setLooping(bool isLooping);

    /// Keeps the playhead, as far as the new steps reach.
    void setSteps(StepRange steps, double dt);

    /// Pauses at the nearest step that there is.
    void seek(TimeStep step);

    /// Without a loop, playing stops at the last step, and from there starts again at the first.
    void setPlaying(bool isPlaying);

    /// An index into `speeds`, clamped.
    void setSpeedIndex(int index);

signals:
    /// The playhead has moved, or the steps around it have changed.
    void stepChanged(TimeStep step);
    void playingChanged(bool isPlaying);
    void speedChanged(int index);

    /// The visible steps, the second cursor or the loop have changed.
    void framingChanged();

private:
    void moveTo(TimeStep step);
    void tick();
    void show(double first, double count);

    StepRange m_steps;
    TimeStep m_step = 0;
    std::optional<StepRange> m_zoomed;
    std::optional<TimeStep> m_mark;
    std::optional<StepRange> m_loop;
    double m_dt = 0.1;
    int m_speedIndex = 3;
    double m_stepsDue = 0; ///< The part of a step that has been played since the playhead last moved.
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
};

} // namespace egoscope

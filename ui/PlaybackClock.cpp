#include "ui/PlaybackClock.h"

namespace egoscope {

PlaybackClock::PlaybackClock()
{
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(std::chrono::milliseconds(10));
    connect(&m_ticker, &QTimer::timeout, this, &PlaybackClock::tick);
}

void PlaybackClock::setSteps(StepRange steps, double dt)
{
    m_steps = steps;
    m_dt = dt;
    m_step = std::clamp(m_step, steps.first, steps.last);
    emit stepChanged(m_step);
}

void PlaybackClock::seek(TimeStep step)
{
    setPlaying(false);
    moveTo(step);
}

void PlaybackClock::setPlaying(bool isPlaying)
{
    if (isPlaying == m_ticker.isActive())
        return;
    if (isPlaying) {
        if (m_step == m_steps.last)
            moveTo(m_steps.first);
        m_stepsDue = 0;
        m_sinceTick.start();
        m_ticker.start();
    } else {
        m_ticker.stop();
    }
    emit playingChanged(isPlaying);
}

void PlaybackClock::setSpeedIndex(int index)
{
    m_speedIndex = std::clamp(index, 0, int(speeds.size()) - 1);
    emit speedChanged(m_speedIndex);
}

void PlaybackClock::moveTo(TimeStep step)
{
    step = std::clamp(step, m_steps.first, m_steps.last);
    if (std::exchange(m_step, step) != step)
        emit stepChanged(step);
}

void PlaybackClock::tick()
{
    m_stepsDue += double(m_sinceTick.restart()) / 1000 * speeds.at(m_speedIndex) / m_dt;
    const auto whole = TimeStep(std::min<double>(m_stepsDue, m_steps.last - m_step));
    m_stepsDue -= whole;
    moveTo(m_step + whole);
    if (m_step == m_steps.last)
        setPlaying(false);
}

} // namespace egoscope

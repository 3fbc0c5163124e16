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
    const auto isInside = [steps](StepRange part) { return steps.joined(part) == steps; };
    if (m_zoomed && !isInside(*m_zoomed))
        m_zoomed.reset();
    if (m_loop && !isInside(*m_loop))
        m_loop.reset();
    if (m_mark && !steps.contains(*m_mark))
        m_mark.reset();
    emit framingChanged();
    emit stepChanged(m_step);
}

void PlaybackClock::zoom(double factor, TimeStep fixed)
{
    constexpr double fewest = 5;
    const StepRange visible = visibleSteps();
    const double before = std::max(1.0, double(visible.last) - visible.first);
    const double count = std::max(fewest, factor > 1 ? std::floor(before / factor) : std::ceil(before / factor));
    show(fixed - std::round((double(fixed) - visible.first) * count / before), count);
}

void PlaybackClock::showAllSteps()
{
    show(m_steps.first, double(m_steps.last) - m_steps.first);
}

void PlaybackClock::show(double first, double count)
{
    m_zoomed.reset();
    if (count < double(m_steps.last) - m_steps.first) {
        first = std::clamp<double>(first, m_steps.first, m_steps.last - count);
        m_zoomed = {TimeStep(first), TimeStep(first + count)};
    }
    emit framingChanged();
}

void PlaybackClock::setMark(std::optional<TimeStep> step)
{
    m_mark = step;
    emit framingChanged();
}

void PlaybackClock::setLooping(bool isLooping)
{
    m_loop.reset();
    if (isLooping)
        m_loop = m_mark && m_mark != m_step ? StepRange{std::min(*m_mark, m_step), std::max(*m_mark, m_step)}
                                            : visibleSteps();
    emit framingChanged();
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
    if (m_zoomed && !m_zoomed->contains(step)) {
        const double count = double(m_zoomed->last) - m_zoomed->first;
        show(step < m_zoomed->first ? step : step - std::round(isPlaying() ? 0 : count), count);
    }
    if (std::exchange(m_step, step) != step)
        emit stepChanged(step);
}

void PlaybackClock::tick()
{
    m_stepsDue += double(m_sinceTick.restart()) / 1000 * speeds.at(m_speedIndex) / m_dt;
    if (m_loop) {
        const double whole = std::floor(m_stepsDue);
        m_stepsDue -= whole;
        const double into = m_loop->contains(m_step) ? double(m_step) - m_loop->first + whole : 0;
        moveTo(m_loop->first + TimeStep(std::fmod(into, double(m_loop->last) - m_loop->first + 1)));
        return;
    }
    const auto whole = TimeStep(std::min<double>(m_stepsDue, m_steps.last - m_step));
    m_stepsDue -= whole;
    moveTo(m_step + whole);
    if (m_step == m_steps.last)
        setPlaying(false);
}

} // namespace egoscope

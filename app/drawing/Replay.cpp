#include "app/drawing/Replay.h"

#include <fmt/core.h>

#include <set>

namespace egoscope {
namespace {

StepRange stepsToPlay(const Run& run, std::span<const Actor> actors)
{
    const auto stepAt = [&run](double time) {
        return TimeStep(std::clamp<double>(std::round(time / run.scenario->dt), -lastPossibleStep, lastPossibleStep));
    };
    StepRange steps{lastPossibleStep, -lastPossibleStep};
    for (const Actor& actor : actors)
        steps = steps.joined({stepAt(actor.driven.front().time), stepAt(actor.driven.back().time)});
    if (!run.solution)
        for (const Obstacle& obstacle : run.scenario->obstacles)
            if (!obstacle.isFixed())
                steps = steps.joined(obstacle.lifetime());
    return steps.first <= steps.last ? steps : StepRange{};
}

} // namespace

Replay::Replay(std::shared_ptr<const Run> run)
    : m_run(std::move(run)), m_actors(actorsOf(*m_run)), m_steps(stepsToPlay(*m_run, m_actors))
{
    std::set<TimeStep> failures;
    for (const Check& check : checks()) {
        if (check.status != Status::Fail)
            continue;
        failures.insert(stepShowing(check));
        for (const StepRange span : check.spans)
            failures.insert(stepShowing(span));
    }
    m_failures.assign(failures.begin(), failures.end());
}

std::span<const Check> Replay::checks() const
{
    return m_run->verdict ? std::span(m_run->verdict->checks) : std::span<const Check>();
}

TimeStep Replay::stepShowing(std::optional<StepRange> failure) const
{
    return failure ? std::clamp(failure->first, m_steps.first, m_steps.last) : m_steps.last;
}

TimeStep Replay::stepShowing(const Check& failed) const
{
    return stepShowing(failed.steps() || failed.evidence.empty() ? failed.steps() : failed.evidence.front().steps);
}

TimeStep Replay::failureAfter(TimeStep step) const
{
    if (m_failures.empty())
        return step;
    return step < m_failures.back() ? *std::ranges::upper_bound(m_failures, step) : m_failures.front();
}

TimeStep Replay::failureBefore(TimeStep step) const
{
    if (m_failures.empty())
        return step;
    return step > m_failures.front() ? *std::prev(std::ranges::lower_bound(m_failures, step)) : m_failures.back();
}

std::optional<Point> Replay::egoPosition(TimeStep step) const
{
    return m_actors.empty() ? std::nullopt : std::optional(m_actors.front().stateAt(timeOf(step)).pose.position);
}

Bounds Replay::surroundings(TimeStep step) const
{
    if (m_actors.empty())
        return scenario().bounds();
    constexpr double leastReach = 22;
    constexpr double secondsAhead = 1.5;
    const TraceState state = m_actors.front().stateAt(timeOf(step));
    const Point ahead = secondsAhead * state.speed.value_or(0) * direction(state.pose.heading);
    Bounds bounds = Bounds::around(state.pose.position).grown(leastReach);
    bounds.add(Bounds::of(std::array{state.pose.position - ahead, state.pose.position + ahead}));
    return bounds;
}

Bounds Replay::drivenBounds() const
{
    if (!hasPlans())
        return scenario().bounds();
    constexpr double margin = 12;
    Bounds bounds;
    for (const Actor& actor : m_actors)
        for (const TraceState& state : actor.driven)
            bounds.add(Bounds::around(state.pose.position));
    return bounds.grown(margin);
}

std::string describeTime(double seconds, double dt)
{
    constexpr int mostDecimals = 3;
    int decimals = 1;
    while (decimals < mostDecimals && std::abs(std::remainder(dt * std::pow(10, decimals), 1)) > 1e-6)
        ++decimals;
    return fmt::format("{:.{}f} s", seconds, decimals);
}

} // namespace egoscope

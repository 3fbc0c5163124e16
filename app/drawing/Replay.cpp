#include "app/drawing/Replay.h"

#include <fmt/core.h>

#include <set>

namespace egoscope {
namespace {

StepRange stepsToPlay(const Replay& replay)
{
    const Run& run = replay.run();
    StepRange steps{lastPossibleStep, -lastPossibleStep};
    for (const Actor& actor : replay.actors())
        steps = steps.joined({replay.stepAt(actor.driven.front().time), replay.stepAt(actor.driven.back().time)});
    if (!run.solution)
        for (const Obstacle& obstacle : run.scenario->obstacles)
            if (!obstacle.isFixed())
                steps = steps.joined(obstacle.lifetime());
    return steps.first <= steps.last ? steps : StepRange{};
}

std::vector<StepRange> nearMissesOf(std::span<const Actor> actors)
{
    std::set<TimeStep> near;
    std::set<TimeStep> touching;
    for (const Actor& ego : actors) {
        for (const Measure& measure : ego.measures) {
            const double least = measure.name == "clearance" ? 0.5 : measure.name == "time_to_collision" ? 1 : 0;
            for (const Reading& reading : least > 0 ? measure.readings : std::span<const Reading>())
                if (reading.value < least)
                    (reading.value > 0 ? near : touching).insert(reading.step);
        }
    }
    std::vector<StepRange> steps;
    for (const TimeStep step : near)
        if (!touching.contains(step))
            steps.push_back({step, step});
    return merged(steps);
}

std::vector<std::string> rejectionsOf(const std::optional<Trace>& trace)
{
    std::set<std::string> outcomes;
    for (const Track& track : trace ? std::span(trace->tracks) : std::span<const Track>())
        for (const TracePlan& plan : track.plans)
            for (const Candidate& candidate : plan.candidates)
                if (!candidate.feasible)
                    outcomes.insert(outcomeOf(candidate));
    return {outcomes.begin(), outcomes.end()};
}

} // namespace

Replay::Replay(std::shared_ptr<const Run> run)
    : m_run(std::move(run)), m_actors(actorsOf(*m_run)), m_steps(stepsToPlay(*this)),
      m_nearMisses(nearMissesOf(m_actors)), m_rejections(rejectionsOf(m_run->trace))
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

TimeStep Replay::stepAt(double time) const
{
    return nearestStep(time, scenario().dt);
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

std::vector<Cause> Replay::causesAt(TimeStep step) const
{
    std::vector<Cause> causes;
    for (const Check& check : checks()) {
        if (check.status != Status::Fail)
            continue;
        const std::size_t before = causes.size();
        for (const Evidence& evidence : check.evidence)
            if (stepShowing(evidence.steps) == step || (evidence.steps && evidence.steps->contains(step)))
                causes.push_back({evidence.text, evidence.problemId, evidence.obstacleId, evidence.place,
                                  stepShowing(evidence.steps), check.name == "goal_reached"});
        const auto lasts = [&](StepRange span) { return span.contains(step) || stepShowing(span) == step; };
        if (causes.size() == before && (stepShowing(check) == step || std::ranges::any_of(check.spans, lasts)))
            causes.push_back({.text = check.message, .since = stepShowing(check)});
    }
    std::ranges::stable_sort(causes, std::greater(), &Cause::since);
    return causes;
}

std::optional<Pose> Replay::egoPose(TimeStep step, std::size_t actor) const
{
    return m_actors.empty() ? std::nullopt : std::optional(m_actors[actor].stateAt(timeOf(step)).pose);
}

Bounds Replay::surroundings(TimeStep step, std::size_t actor) const
{
    if (m_actors.empty())
        return scenario().bounds();
    constexpr double leastReach = 22;
    constexpr double secondsAhead = 1.5;
    const TraceState state = m_actors[actor].stateAt(timeOf(step));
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

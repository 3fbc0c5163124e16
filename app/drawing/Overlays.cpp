#include "app/drawing/Overlays.h"

#include "app/drawing/Attributes.h"
#include "app/drawing/Fan.h"
#include "app/drawing/Look.h"
#include "model/road/Signals.h"

namespace egoscope {
namespace {

constexpr int overlaySeconds = 3;

TimeStep stepsIn(double seconds, double dt)
{
    return TimeStep(std::ceil(seconds / dt - 1e-6));
}

void addCross(Drawing& drawing, Point place, bool isNow)
{
    constexpr double arm = 0.45;
    for (const Stroke& stroke : isNow ? std::vector{look::markHalo, look::mark} : std::vector{look::otherMark})
        for (const Point diagonal : {Point{arm, arm}, Point{arm, -arm}})
            drawing.addLine({place - diagonal, place + diagonal}, stroke);
}

/// Null when the evidence names none, or one with no states.
const Ego* egoOf(const Run& run, const Evidence& evidence)
{
    const auto found =
        std::ranges::find(run.egos, evidence.problemId, [](const Ego& ego) { return std::optional(ego.problemId); });
    return found == run.egos.end() || found->states.empty() ? nullptr : &*found;
}

void addFailure(Drawing& drawing, const Run& run, std::string_view check, const Evidence& evidence, TimeStep step)
{
    const Ego* ego = egoOf(run, evidence);
    std::string text = "contact";
    if (check == "boundary_collision") {
        text = "off the road";
        Polyline stretch;
        for (const VehicleState& state : ego ? std::span(ego->states) : std::span<const VehicleState>())
            if (evidence.steps->contains(state.step))
                stretch.push_back(state.position);
        drawing.addLine(std::move(stretch), look::offRoad);
    } else if (check == "goal_reached") {
        text = "goal missed";
        if (const VehicleState* state = ego ? ego->stateAt(evidence.steps->first) : nullptr)
            drawing.addLine({state->position, *evidence.place}, look::miss);
    } else if (!check.ends_with("_collision")) {
        return;
    }
    addCross(drawing, *evidence.place, evidence.steps->contains(step));
    if (evidence.steps->contains(step))
        drawing.labels.push_back({text, outlineOf(Circle{1.5, *evidence.place}), look::alarmLabel, true});
}

} // namespace

void addLights(Drawing& drawing, const Scenario& scenario, TimeStep step)
{
    if (scenario.lights.empty())
        return;
    const Signals signals(scenario);
    for (const Lanelet& lanelet : scenario.lanelets) {
        const std::vector<const TrafficLight*> lights = signals.lightsOf(lanelet);
        const Segment line = stopLineOf(lanelet);
        const auto along = [&](std::size_t i) {
            return between(line.from, line.to, 0.08 + 0.84 * double(i) / double(lights.size()));
        };
        for (std::size_t i = 0; i < lights.size(); ++i)
            drawing.addLine({along(i), along(i + 1)}, look::light(lights[i]->colourAt(step)));
    }
}

void addSigns(Drawing& drawing, const Scenario& scenario)
{
    for (const TrafficSign& sign : scenario.signs) {
        if (!sign.stands())
            continue;
        const Circle disc{0.3, *sign.position};
        drawing.addRegion({disc}, look::sign);
        drawing.labels.push_back({describe(sign), outlineOf(disc), look::plainLabel});
    }
}

void addTrails(Drawing& drawing, const Replay& replay, TimeStep step)
{
    const StepRange steps{step - stepsIn(overlaySeconds, replay.scenario().dt), step};
    for (const Obstacle& obstacle : replay.scenario().obstacles) {
        if (obstacle.isFixed() || !obstacle.stateAt(step))
            continue;
        Polyline trail;
        for (auto state = std::ranges::lower_bound(obstacle.states, steps.first, {}, &ObstacleState::step);
             state != obstacle.states.end() && state->step <= step; ++state)
            trail.push_back(state->pose.position);
        drawing.addLine(std::move(trail), look::trail);
    }
    for (const Actor& actor : replay.actors()) {
        Polyline trail;
        for (auto state = std::ranges::lower_bound(actor.driven, replay.timeOf(steps.first) - traceTimeTolerance, {},
                                                   &TraceState::time);
             state != actor.driven.end() && state->time <= replay.timeOf(step) + traceTimeTolerance; ++state)
            trail.push_back(state->pose.position);
        drawing.addLine(std::move(trail), look::egoTrail);
    }
}

void addGhosts(Drawing& drawing, const Replay& replay, TimeStep step)
{
    for (int seconds = overlaySeconds; seconds > 0; --seconds) {
        const TimeStep later = step + stepsIn(seconds, replay.scenario().dt);
        for (const Obstacle& obstacle : replay.scenario().obstacles)
            if (const ObstacleState* state = obstacle.stateAt(later);
                state && !obstacle.isFixed() && obstacle.stateAt(step))
                for (const Shape& shape : obstacle.footprint(*state))
                    drawing.addLine(closedOutlineOf(shape), look::ghost(look::vehicle, seconds));
        for (const Actor& actor : replay.actors()) {
            const Actor planned{
                .length = actor.length, .width = actor.width, .driven = actor.planAt(replay.timeOf(step))};
            if (!planned.driven.empty() && replay.timeOf(later) <= planned.driven.back().time + traceTimeTolerance)
                drawing.addLine(closedOutlineOf(planned.footprintAt(replay.timeOf(later))),
                                look::ghost(look::ego, seconds));
        }
    }
}

void addCandidates(Drawing& drawing, const Replay& replay, TimeStep step, const Layers& layers)
{
    std::vector<FanLine> fan = fanAt(replay, step, layers);
    std::ranges::reverse(fan);
    for (FanLine& line : fan)
        drawing.addLine(std::move(line.path), line.stroke);
}

void addFailures(Drawing& drawing, const Replay& replay, TimeStep step)
{
    for (const Check& check : replay.checks())
        for (const Evidence& evidence : check.evidence)
            if (check.status == Status::Fail && evidence.place && evidence.steps)
                addFailure(drawing, replay.run(), check.name, evidence, step);
}

} // namespace egoscope

#include "app/drawing/StepDrawing.h"

#include "app/drawing/Look.h"
#include "app/drawing/Overlays.h"

#include <map>

namespace egoscope {
namespace {

/// For each obstacle that is hit at some step, whether it is being hit now.
using Hits = std::map<Id, bool>;

Hits hitsAt(const Replay& replay, TimeStep step)
{
    Hits hits;
    for (const Check& check : replay.checks())
        for (const Evidence& evidence : check.evidence)
            if (check.status == Status::Fail && evidence.obstacleId)
                hits[*evidence.obstacleId] |= evidence.steps && evidence.steps->contains(step);
    return hits;
}

Style styleOf(const Obstacle& obstacle, Style usual, const Hits& hits)
{
    const auto hit = hits.find(obstacle.id);
    if (hit == hits.end())
        return usual;
    return {hit->second ? look::alarm.withAlpha(usual.fill.alpha) : usual.fill, look::alarmOutline};
}

/// An arrowhead just inside the front of a body, which faces along `heading`.
void addFront(Drawing& drawing, const Shape& body, double heading)
{
    const LocalFrame frame({centreOf(body), heading});
    Bounds extent;
    for (const Point point : outlineOf(body))
        extent.add(Bounds::around(frame.toLocal(point)));
    const double size = std::min(extent.size().x, extent.size().y);
    const double tip = extent.high.x - size / 8;
    const double base = tip - size / 2;
    drawing.figures.push_back(
        {{frame.toWorld({tip, 0}), frame.toWorld({base, size * 3 / 8}), frame.toWorld({base, -size * 3 / 8})},
         look::front});
}

void addOccupancies(Drawing& drawing, const Obstacle& obstacle, TimeStep step, const Hits& hits)
{
    for (const Occupancy& occupancy : obstacle.occupancies)
        if (occupancy.steps.contains(step))
            drawing.addRegion(occupancy.region, styleOf(obstacle, look::occupancy, hits));
}

void addObstacle(Drawing& drawing, const Obstacle& obstacle, TimeStep step, const Hits& hits)
{
    const bool isHit = hits.contains(obstacle.id);
    const Style usual = look::bodyOf(obstacle);
    const Region region = isHit || usual != look::scenery ? obstacle.regionAt(step) : Region();
    if (region.empty())
        return;
    drawing.labels.push_back(
        {std::to_string(obstacle.id), pointsOf(region), isHit ? look::alarmLabel : look::plainLabel, isHit});

    if (obstacle.isFixed()) {
        if (isHit)
            drawing.addRegion(region, styleOf(obstacle, usual, hits));
    } else if (const ObstacleState* state = obstacle.stateAt(step)) {
        const Region body = obstacle.footprint(*state);
        drawing.addRegion(body, styleOf(obstacle, usual, hits));
        if (!body.empty())
            addFront(drawing, body.front(), state->pose.heading);
    }
}

/// One line for each stretch of one colour.
void addPlan(Drawing& drawing, const TraceStates& plan)
{
    for (std::size_t i = 0; i + 1 < plan.size(); ++i) {
        const Stroke stroke = look::plan(accelerationAfter(plan, i));
        if (i == 0 || drawing.figures.back().style.stroke != stroke)
            drawing.addLine({plan[i].pose.position}, stroke);
        drawing.figures.back().points.push_back(plan[i + 1].pose.position);
    }
}

void addActor(Drawing& drawing, const Actor& actor, double time)
{
    const Rectangle body = actor.footprintAt(time);
    drawing.addRegion({body}, look::ego);
    addFront(drawing, body, body.heading);
    drawing.labels.insert(drawing.labels.begin(), {oneLine(actor.name), outlineOf(body), look::egoLabel, true});
}

} // namespace

Drawing drawStep(const Replay& replay, TimeStep step, const Layers& layers, std::span<const Figure> underVehicles)
{
    const double time = replay.timeOf(step);
    const Hits hits = hitsAt(replay, step);
    std::vector<const Actor*> started;
    for (const Actor& actor : replay.actors())
        if (actor.driven.front().time < time + replay.scenario().dt / 2)
            started.push_back(&actor);

    Drawing drawing;
    if (layers.has(Layer::Lights))
        addLights(drawing, replay.scenario(), step);
    if (layers.has(Layer::Occupancies))
        for (const Obstacle& obstacle : replay.scenario().obstacles)
            addOccupancies(drawing, obstacle, step, hits);
    if (layers.has(Layer::Trails))
        addTrails(drawing, replay, step);
    if (layers.has(Layer::Ghosts))
        addGhosts(drawing, replay, step);
    if (layers.has(Layer::Candidates))
        addCandidates(drawing, replay, step, layers);
    if (layers.has(Layer::Plan))
        for (const Actor* actor : started)
            addPlan(drawing, actor->planAt(time));
    std::ranges::copy(underVehicles, std::back_inserter(drawing.figures));
    for (const Obstacle& obstacle : replay.scenario().obstacles)
        addObstacle(drawing, obstacle, step, hits);
    for (const Actor* actor : started)
        addActor(drawing, *actor, time);
    if (!layers.has(Layer::Ids))
        drawing.labels.clear();
    if (layers.has(Layer::Signs))
        addSigns(drawing, replay.scenario());
    if (layers.has(Layer::Failures))
        addFailures(drawing, replay, step);
    return drawing;
}

} // namespace egoscope

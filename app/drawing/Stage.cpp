#include "app/drawing/Stage.h"

#include "app/Csv.h"
#include "app/drawing/EditDrawing.h"
#include "app/drawing/Look.h"
#include "app/drawing/SceneDrawing.h"
#include "app/drawing/StepDrawing.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

Polyline pathOf(const Actor& actor)
{
    Polyline path(actor.driven.size());
    std::ranges::transform(actor.driven, path.begin(), [](const TraceState& state) { return state.pose.position; });
    return path;
}

void addComparison(Drawing& drawing, const Stage& stage, TimeStep step)
{
    for (const Actor& actor : stage.other->replay.actors()) {
        const Rectangle body = actor.footprintAt(stage.replay().timeOf(step));
        drawing.addLine(pathOf(actor), look::otherPath);
        drawing.addRegion({body}, look::otherEgo);
    }
    for (const Actor& actor : stage.replay().actors())
        drawing.addLine(pathOf(actor), look::egoPath);
}

void addSelection(Drawing& drawing, const Stage& stage, TimeStep step)
{
    for (const Polyline& outline : outlinesOf(stage.replay(), *stage.selected, step))
        for (const Stroke& stroke : {look::selectionHalo, look::selection})
            drawing.addLine(outline, stroke);
}

void addRows(std::string& text, const Presentation& run, const std::string& name)
{
    for (std::size_t i = 0; i < run.curves.size(); ++i) {
        const std::string start = csvCell(name) + ',' + csvCell(run.replay.actors()[i].name);
        for (const Reading& station : run.curves[i][Quantity::Station].readings) {
            text += fmt::format("{},{},{:.9g}", start, station.step, run.replay.timeOf(station.step));
            for (const Series& series : run.curves[i].series) {
                const std::optional<double> value = series.at(station.step);
                text += value ? fmt::format(",{:.9g}", *value) : ",";
            }
            text += '\n';
        }
    }
}

} // namespace

Presentation::Presentation(std::shared_ptr<const Run> run)
    : replay(std::move(run)), scene(drawScene(replay.scenario())), curves(curvesOf(replay))
{
}

const Obstacle* Stage::selectedObstacle() const
{
    return selected && selected->kind == Subject::Kind::Obstacle ? &replay().scenario().obstacles[selected->index]
                                                                 : nullptr;
}

Bounds Stage::drivenBounds() const
{
    Bounds bounds = replay().drivenBounds();
    if (other)
        bounds.add(other->replay.drivenBounds());
    return bounds;
}

StepRange Stage::steps() const
{
    return other ? replay().steps().joined(other->replay.steps()) : replay().steps();
}

std::optional<std::size_t> Stage::otherEgo() const
{
    if (!other || other->replay.actors().empty() || replay().actors().empty())
        return std::nullopt;
    const std::vector<Actor>& actors = other->replay.actors();
    const auto namesake = std::ranges::find(actors, replay().actors()[ego].name, &Actor::name);
    return namesake == actors.end() ? 0 : namesake - actors.begin();
}

std::optional<TimeStep> Stage::parting() const
{
    if (!otherEgo())
        return std::nullopt;
    const Actor& first = replay().actors()[ego];
    const Actor& second = other->replay.actors()[*otherEgo()];
    const double end = std::min(first.driven.back().time, second.driven.back().time);
    for (const TraceState& state : first.driven)
        if (state.time <= end + traceTimeTolerance &&
            distance(state.pose.position, second.stateAt(state.time).pose.position) > partingDistance)
            return replay().stepAt(state.time);
    const bool endTogether = replay().stepAt(first.driven.back().time) == replay().stepAt(second.driven.back().time);
    return endTogether ? std::nullopt : std::optional(replay().stepAt(end));
}

Drawing drawStage(const Stage& stage, TimeStep step)
{
    const bool isOfRoadUser = stage.selected && stage.selected->kind <= Subject::Kind::Obstacle;
    Drawing below;
    if (stage.original)
        addChanges(below, *stage.original, stage.replay().scenario(), step, look::unedited);
    if (stage.other)
        addComparison(below, stage, step);
    if (stage.selected && !isOfRoadUser)
        addSelection(below, stage, step);
    Drawing drawing = drawStep(stage.replay(), step, stage.layers, below.figures);
    if (isOfRoadUser)
        addSelection(drawing, stage, step);
    return drawing;
}

std::string curvesTable(const Stage& stage)
{
    std::string text = "run,vehicle,step,time";
    for (const QuantityName& name : quantityNames)
        text += fmt::format(",{}", name.key);
    text += '\n';
    addRows(text, *stage.shown, stage.replay().run().path().filename());
    if (stage.other)
        addRows(text, *stage.other, stage.otherName);
    return text;
}

} // namespace egoscope

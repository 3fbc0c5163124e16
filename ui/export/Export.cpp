#include "ui/export/Export.h"

#include "app/QtPaths.h"
#include "model/io/TraceReader.h"
#include "ui/export/Video.h"

#include <QBuffer>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

enum class Format { Png, Svg, Gif, Mp4, Csv };

Format formatOf(const fs::path& path)
{
    const qsizetype index =
        QStringList{".png", ".svg", ".gif", ".mp4", ".csv"}.indexOf(toQString(path.extension()).toLower());
    if (index < 0)
        throw InputError({path, 0, "names no format that can be written", "end it in .png, .svg, .gif, .mp4 or .csv"});
    return Format(index);
}

bool isVideo(Format format)
{
    return format == Format::Gif || format == Format::Mp4;
}

std::string bytesOf(const Shot& shot, const fs::path& path, const Progress& progress)
{
    switch (formatOf(path)) {
    case Format::Svg:
        return renderSvg(shot, shot.step);
    case Format::Gif:
        return encodeGif(shot, progress);
    case Format::Mp4:
        return encodeMp4(shot, progress);
    case Format::Csv:
        if (!shot.stage.replay().hasPlans())
            throw InputError(
                {shot.stage.replay().run().scenarioPath, 0, "has no solution or trace to plot", "plan it first"});
        return curvesTable(shot.stage);
    case Format::Png:
        break;
    }
    QBuffer png;
    if (!renderFrame(shot, shot.step).save(&png, "PNG"))
        throw InputError({path, 0, "cannot be encoded as PNG", "choose a smaller size"});
    return png.data().toStdString();
}

void refuseMisplacedOptions(const RenderRequest& request)
{
    const Format format = formatOf(request.output);
    if (request.step && format != Format::Png && format != Format::Svg)
        throw InputError(
            {request.output, 0, "is not a picture, so --step does not apply", "for a video use --from and --to"});
    if ((request.from || request.to || request.speed != 1) && !isVideo(format))
        throw InputError({request.output, 0, "is not a video, so --from, --to and --speed do not apply",
                          "for a picture use --step"});
    if (!Interval{0.01, 100}.contains(request.speed))
        throw InputError(
            {.problem = fmt::format("--speed cannot be {}", request.speed), .remedy = "choose from 0.01 to 100"});
}

Stage stageOf(const RenderRequest& request)
{
    const auto present = [](const OpenRequest& what) {
        return std::make_shared<const Presentation>(std::make_shared<const Run>(openRun(what)));
    };
    Stage stage{present({request.target})};
    if (!request.compare.empty()) {
        if (sniffFile(request.compare).value_or(FileHead()).kind == FileKind::Trace)
            std::ignore = readTrace(readFile(request.compare)); // Its fault is an error here, and not a notice.
        stage.other = present({stage.replay().run().scenarioPath, request.compare});
        stage.otherName = request.compare.filename() == stage.replay().run().path().filename()
                              ? request.compare
                              : request.compare.filename();
        const Run& other = stage.other->replay.run();
        if (other.path().empty() || (other.solution && !isSameScenario(other.solution->scenarioId, other.scenario->id)))
            throw InputError({request.compare, 0, "is not a readable run of " + inQuotes(other.scenario->id),
                              "compare two runs of one scenario"});
    }
    for (std::size_t i = 0; i < layerNames.size(); ++i)
        stage.layers.set(Layer(i),
                         (stage.layers.has(Layer(i)) || std::ranges::count(request.show, layerNames[i]) > 0) &&
                             std::ranges::count(request.hide, layerNames[i]) == 0);
    stage.layers.coloursByRank = request.coloursByRank;
    return stage;
}

void chooseSteps(Shot& shot, const RenderRequest& request)
{
    const Replay& replay = shot.stage.replay();
    const StepRange all = shot.stage.steps();
    shot.steps = {request.from.value_or(all.first), request.to.value_or(all.last)};
    shot.step = request.step.value_or(replay.failures().empty() ? all.first : replay.failures().front());
    for (const TimeStep step : {shot.step, shot.steps.first, shot.steps.last})
        if (!all.contains(step))
            throw InputError({replay.hasPlans() ? replay.run().path() : replay.run().scenarioPath, 0,
                              fmt::format("has no step {}", step), "choose from " + describe(all)});
    if (shot.steps.first > shot.steps.last)
        throw InputError({.problem = "--from is after --to", .remedy = "swap them"});
}

void aim(Shot& shot, const RenderRequest& request)
{
    const Stage& stage = shot.stage;
    const std::optional<Pose> ego = stage.egoPose(shot.step);
    if (request.view == "run" || request.view == "map" || !ego) {
        shot.camera = Camera::fitting(request.view == "run" ? stage.drivenBounds() : stage.replay().scenario().bounds(),
                                      shot.size());
        return;
    }
    // A video keeps one scale: the widest that any of its steps needs.
    double scale = std::numeric_limits<double>::infinity();
    for (const TimeStep step : isVideo(formatOf(request.output)) ? Frames(shot).steps : std::vector{shot.step})
        scale = std::min(scale, Camera::fitting(stage.replay().surroundings(step), shot.size()).scale);
    shot.following = request.view == "follow" ? Following::Ego : Following::EgoHeadingUp;
    shot.camera = Camera{.scale = scale}.on(*ego, shot.following, shot.size());
}

} // namespace

void exportShot(const Shot& shot, const fs::path& path, const Progress& progress)
{
    const FileContent file{path, bytesOf(shot, path, progress)};
    progress.report(1);
    writeFile(file);
}

Shot shotOf(const RenderRequest& request)
{
    refuseMisplacedOptions(request);

    // A large picture is the same one in finer detail, as on a screen of high density.
    constexpr QSizeF usualSize(1280, 720);
    Shot shot{stageOf(request),
              {request.width, request.height},
              std::max(1.0, std::min(request.width / usualSize.width(), request.height / usualSize.height()))};
    shot.speed = request.speed;
    chooseSteps(shot, request);
    aim(shot, request);
    return shot;
}

} // namespace egoscope

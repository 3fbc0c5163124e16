#include "ui/export/Shot.h"

#include "app/QtPaths.h"
#include "ui/map/MapKey.h"
#include "ui/map/MapPainting.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include <fmt/core.h>

namespace egoscope {
namespace {

void paintFrame(QPaintDevice& device, const Shot& shot, TimeStep step)
{
    const Stage& stage = shot.stage;
    const Replay& replay = stage.replay();
    const Projection projection(
        shot.following == Following::Nothing
            ? shot.camera
            : shot.camera.carried(*stage.egoPose(shot.step), *stage.egoPose(step), shot.following),
        shot.size());
    QPainter painter(&device);
    paintScene(painter, projection, projection.picture(), stage.shown->scene);
    paintStep(painter, projection, stage.shown->scene, drawStage(stage, step));
    paintMapKey(painter, projection, stage, step);
    paintCaption(painter, projection.picture(), replay, step,
                 {textOf(fmt::format("step {} · {}", step, describeTime(replay.timeOf(step), replay.scenario().dt))),
                  textOf(oneLine(replay.scenario().id))});
}

} // namespace

QImage renderFrame(const Shot& shot, TimeStep step)
{
    QImage image(shot.pixels, QImage::Format_RGB32);
    if (image.isNull())
        throw InputError(
            {.problem = fmt::format("cannot make an image of {}x{} pixels", shot.pixels.width(), shot.pixels.height()),
             .remedy = "choose another size"});
    image.setDevicePixelRatio(shot.density);
    paintFrame(image, shot, step);
    return image;
}

std::string renderSvg(const Shot& shot, TimeStep step)
{
    QBuffer text;
    QSvgGenerator svg;
    svg.setOutputDevice(&text);
    svg.setTitle("egoscope");
    svg.setDescription(QString("Step %1").arg(step));
    svg.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiY()); // Text is as large as in a PNG.
    svg.setSize(shot.pixels);
    svg.setViewBox(QRectF({}, shot.size()));
    paintFrame(svg, shot, step);
    return text.data().toStdString();
}

} // namespace egoscope

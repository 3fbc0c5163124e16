#include "ui/export/FrameImage.h"

#include "app/drawing/Look.h"
#include "app/drawing/SceneDrawing.h"
#include "app/drawing/StepDrawing.h"
#include "model/io/Files.h"
#include "ui/Theme.h"
#include "ui/map/Camera.h"
#include "ui/map/MapPainting.h"

#include <QBuffer>
#include <QPainter>

#include <fmt/core.h>

namespace egoscope {
namespace {

void paintCaption(QPainter& painter, const Replay& replay, TimeStep step)
{
    constexpr double gap = 6;
    QPointF corner(10, 10);
    const auto add = [&](const std::string& text, Colour background) {
        corner.setX(paintPlate(painter, corner, QString::fromStdString(text), background).right() + gap);
    };
    if (const std::optional<Verdict>& verdict = replay.run().verdict) {
        painter.setFont(theme::font(1.1, QFont::Bold));
        add(verdict->badge(), verdict->hasFailure() ? look::alarmLabel : look::goalLabel);
    }
    painter.setFont(theme::font(1.1));
    add(fmt::format("step {} · {}", step, describeTime(replay.timeOf(step), replay.scenario().dt)), look::caption);
    add(oneLine(replay.scenario().id), look::caption);
}

} // namespace

QImage renderFrame(const Replay& replay, QSize size, std::optional<TimeStep> step)
{
    const TimeStep shown = step.value_or(replay.failures().empty() ? replay.steps().first : replay.failures().front());
    if (!replay.steps().contains(shown))
        throw InputError({replay.run().solution ? replay.run().solutionPath : replay.run().scenarioPath, 0,
                          fmt::format("has no step {}", shown), "choose from " + describe(replay.steps())});
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        throw InputError({{},
                          0,
                          fmt::format("cannot make an image of {}x{} pixels", size.width(), size.height()),
                          "choose another size"});

    // A large image is the same picture in finer detail, as on a screen of high density.
    constexpr QSizeF usualSize(1280, 720);
    image.setDevicePixelRatio(
        std::max(1.0, std::min(size.width() / usualSize.width(), size.height() / usualSize.height())));
    const QRectF picture({}, image.deviceIndependentSize());
    const Camera camera = Camera::fitting(replay.surroundings(shown), picture.size());
    const Projection projection{
        camera.centre, camera.transform() * QTransform::fromTranslate(picture.center().x(), picture.center().y())};

    QPainter painter(&image);
    const Drawing scene = drawScene(replay.scenario());
    paintScene(painter, projection, picture, scene);
    paintStep(painter, projection, picture, scene, drawStep(replay, shown));
    if (replay.hasPlans())
        paintPlanLegend(painter, picture);
    paintCaption(painter, replay, shown);
    painter.end();
    return image;
}

void writePng(const QImage& image, const std::filesystem::path& path)
{
    QBuffer png;
    if (!image.save(&png, "PNG"))
        throw InputError({path, 0, "cannot be encoded as PNG", "choose a smaller size"});
    writeFile({path, png.data().toStdString()});
}

} // namespace egoscope

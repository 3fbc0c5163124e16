#include "ui/library/Thumbnails.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "app/drawing/SceneDrawing.h"
#include "app/drawing/StepDrawing.h"
#include "model/io/ScenarioReader.h"
#include "ui/Theme.h"
#include "ui/map/MapPainting.h"

#include <QPainter>

namespace egoscope {
namespace {

/// The ego and the road ahead of it, or the whole map when there is no ego.
Bounds subjectOf(const Replay& replay, TimeStep step)
{
    constexpr double metresAhead = 14;
    constexpr double metresAround = 25;
    const std::optional<Pose> ego = replay.egoPose(step);
    return ego ? Bounds::around(ego->position + metresAhead * direction(ego->heading)).grown(metresAround)
               : replay.scenario().bounds();
}

void paintStart(QImage& image, QSizeF size, const std::filesystem::path& file)
{
    const Replay replay(
        std::make_shared<Run>(Run{.scenario = std::make_shared<Scenario>(readScenario(readFile(file)))}));
    const TimeStep step = replay.steps().first;
    Layers layers;
    layers.set(Layer::Signs, false);
    Drawing traffic = drawStep(replay, step, layers);
    traffic.labels.clear();

    // A larger map, made smaller: lines that keep their width on screen would hide the road.
    constexpr double shrinking = 2.5;
    const Projection projection(Camera::fitting(subjectOf(replay, step), shrinking * size), shrinking * size);
    QImage large((projection.picture().size() * image.devicePixelRatio()).toSize(), image.format());
    large.setDevicePixelRatio(image.devicePixelRatio());
    QPainter painter(&large);
    paintScene(painter, projection, projection.picture(), drawScene(replay.scenario()));
    paintStep(painter, projection, {}, traffic);
    painter.end();
    image = large.scaled(image.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

QPixmap Thumbnails::of(const IndexEntry& entry, QSize size, double density)
{
    const QColor ground = theme::colourOf(look::ground);
    const QString key = QString::number(qHashMulti(qHashRange(entry.version.begin(), entry.version.end()), ground.rgb(),
                                                   size, density)) +
                        toQString(entry.file());
    if (const QPixmap* picture = m_pictures.object(key))
        return *picture;
    if (!std::exchange(m_isDrawing, true))
        m_worker.start([this, key, ground, size, density, file = entry.file()] {
            QImage image(size * density, QImage::Format_RGB32);
            image.setDevicePixelRatio(density);
            image.fill(ground);
            errorOf([&] { paintStart(image, size, file); }); // The index reports a file that has gone bad.
            QMetaObject::invokeMethod(this, [this, key, ground, image] {
                if (ground == theme::colourOf(look::ground))
                    m_pictures.insert(key, new QPixmap(QPixmap::fromImage(image)), image.sizeInBytes());
                m_isDrawing = false;
                emit drawn();
            });
        });
    return {};
}

} // namespace egoscope

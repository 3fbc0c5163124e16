#include "ui/map/MapView.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/map/MapKey.h"
#include "ui/map/MapPainting.h"

#include <QMouseEvent>
#include <QPainter>

namespace egoscope {

MapView::MapView(Workbench& bench) : m_bench(bench)
{
    setAccessibleName("Map");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 180);
    connect(&bench.clock, &PlaybackClock::stepChanged, this, &MapView::showStep);
    connect(&bench, &Workbench::stageChanged, this, &MapView::showStage);
    connect(&bench, &Workbench::revealed, this, &MapView::reveal);
    connect(&bench, &Workbench::causeShown, this, &MapView::widenFor);
    connect(&bench, &Workbench::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&bench, &Workbench::layersChanged, this, qOverload<>(&QWidget::update));
    connect(&bench.session, &Session::stalenessChanged, this, qOverload<>(&QWidget::update));
}

void MapView::resetCamera()
{
    m_measured.reset();
    fit(m_bench.stage().replay().surroundings(m_bench.clock.step(), m_bench.stage().ego));
    follow(Following::Ego);
}

void MapView::follow(Following following)
{
    m_following = m_ego ? following : Following::Nothing;
    setCamera(m_following == Following::Nothing ? m_camera : m_camera.on(*m_ego, m_following, size()));
    emit followingChanged(m_following);
}

void MapView::setMeasuring(bool isMeasuring)
{
    m_isMeasuring = isMeasuring;
    m_measured.reset();
    setCursor(isMeasuring ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

void MapView::fitRun()
{
    fit(m_bench.stage().drivenBounds());
}

void MapView::fitMap()
{
    fit(m_bench.stage().replay().scenario().bounds());
}

void MapView::zoom(double factor)
{
    setCamera(m_camera.zoomed(factor, m_camera.centre));
    follow(m_following);
}

void MapView::pan(QPointF pixels)
{
    follow(Following::Nothing);
    setCamera({projection().worldAt(QRectF(rect()).center() + pixels), m_camera.scale, m_camera.turn});
}

void MapView::paintEvent(QPaintEvent* /*event*/)
{
    const Stage& stage = m_bench.stage();
    if (!stage.shown)
        return;
    const TimeStep step = m_bench.clock.step();
    QPainter painter(this);
    const Projection used = m_scene.paint(painter, projection(), stage.shown->scene);
    paintStep(painter, used, stage.shown->scene, drawStage(stage, step));
    paintMapKey(painter, used, stage, step);
    paintCaption(painter, rect(), stage.replay(), step, remarks());
    paintRuler(painter, used);
    emit painted(painter, used);
}

void MapView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_scene.clear();
    QWidget::changeEvent(event);
}

void MapView::mousePressEvent(QMouseEvent* event)
{
    m_grip = event->position();
    m_isDragging = false;
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    // A click that slips a little is still a click.
    constexpr double slip = 4;
    if (!m_grip || (!m_isDragging && (*m_grip - event->position()).manhattanLength() <= slip))
        return;
    if (m_isMeasuring && event->buttons() == Qt::LeftButton) {
        m_measured = {m_isDragging && m_measured ? m_measured->from : projection().worldAt(*m_grip),
                      projection().worldAt(event->position())};
        update();
    } else {
        setCursor(Qt::ClosedHandCursor);
        pan(*m_grip - event->position());
    }
    m_grip = event->position();
    m_isDragging = true;
}

void MapView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_grip && !m_isDragging && event->button() == Qt::LeftButton)
        selectAt(event->position());
    m_grip.reset();
    setCursor(m_isMeasuring ? Qt::CrossCursor : Qt::ArrowCursor);
}

void MapView::wheelEvent(QWheelEvent* event)
{
    zoomAbout(projection().worldAt(event->position()), zoomOf(event->angleDelta().y()));
}

void MapView::showStage()
{
    const std::string& fingerprint = m_bench.stage().replay().scenario().fingerprint;
    if (std::exchange(m_sceneFingerprint, fingerprint) != fingerprint)
        m_scene.clear();
    m_ego = m_bench.stage().egoPose(m_bench.clock.step());
    if (m_bench.edits.draft()) // Its ego stands at the start, and the camera stays with what is being edited.
        follow(Following::Nothing);
    if (std::exchange(m_actor, m_bench.stage().ego) != m_bench.stage().ego || m_following == Following::EgoHeadingUp ||
        (m_following == Following::Ego && !(m_ego && isInView(m_ego->position))))
        follow(m_following);
    update();
}

void MapView::showStep()
{
    // The clock learns of a new run before `showStage` does, and the camera must not move for that.
    if (!m_bench.stage().shown || m_bench.clock.step() == std::exchange(m_step, m_bench.clock.step()))
        return;
    const std::optional<Pose> before = std::exchange(m_ego, m_bench.stage().egoPose(m_step));
    setCamera(before && m_ego ? m_camera.carried(*before, *m_ego, m_following) : m_camera);
}

void MapView::reveal(Subject subject)
{
    Bounds bounds;
    for (const Polyline& outline : outlinesOf(m_bench.stage().replay(), subject, m_bench.clock.step()))
        bounds.add(Bounds::of(outline));
    if (bounds.isEmpty() || isInView(bounds.centre()))
        return;
    if (subject.kind == Subject::Kind::Ego) {
        follow(m_following == Following::Nothing ? Following::Ego : m_following);
    } else {
        follow(Following::Nothing);
        setCamera({bounds.centre(), std::min(m_camera.scale, Camera::fitting(bounds, size()).scale)});
    }
}

/// A missed goal may lie far from the ego. Any other place is near it at some step of the failure.
void MapView::widenFor(const Cause& cause)
{
    constexpr double clearOfCaption = 70;
    const QRectF clear = QRectF(rect()).adjusted(20, clearOfCaption, -20, -clearOfCaption / 2);
    if (!cause.isMissedGoal || !cause.place || !m_ego || clear.contains(projection()(*cause.place)))
        return;
    follow(Following::Ego);
    const Bounds both = Bounds::of(std::array{*cause.place, 2 * m_ego->position - *cause.place});
    const QSizeF room(clear.width(), std::max(40.0, height() - 2 * clearOfCaption));
    setCamera({m_ego->position, std::min(m_camera.scale, Camera::fitting(both, room).scale)});
}

/// Another click on the same spot selects what lies below.
void MapView::selectAt(QPointF position)
{
    constexpr double reach = 4;
    const Stage& stage = m_bench.stage();
    const std::vector<Subject> subjects = subjectsAt(
        stage.replay(), m_bench.clock.step(), projection().worldAt(position), reach / m_camera.scale, stage.layers);
    const bool isRepeated = (std::exchange(m_lastClick, position) - position).manhattanLength() <= reach;
    m_bench.select(subjectAfter(isRepeated ? stage.selected : std::nullopt, subjects));
}

void MapView::fit(const Bounds& bounds)
{
    follow(Following::Nothing);
    setCamera(Camera::fitting(bounds, size()));
}

void MapView::zoomAbout(Point fixed, double factor)
{
    setCamera(m_camera.zoomed(factor, fixed));
    if (m_ego && !isInView(m_ego->position))
        follow(Following::Nothing);
}

void MapView::setCamera(Camera camera)
{
    m_camera = camera;
    update();
}

bool MapView::isInView(Point point) const
{
    const QMarginsF edge(width(), height(), width(), height());
    return (QRectF(rect()) - 0.05 * edge).contains(projection()(point));
}

QStringList MapView::remarks() const
{
    QStringList remarks;
    if (m_bench.session.isStale())
        remarks << "stale";
    if (m_bench.isEditing() || m_bench.edits.hasUnsavedWork())
        remarks << (m_bench.edits.hasUnsavedWork() ? "edited, not saved" : "editing");
    if (m_following != Following::Nothing)
        remarks << "following " +
                       fontMetrics().elidedText(
                           textOf(oneLine(m_bench.stage().replay().actors()[m_bench.stage().ego].name)), Qt::ElideRight,
                           160) +
                       (m_following == Following::EgoHeadingUp ? ", heading up" : "");
    if (m_isMeasuring)
        remarks << "drag to measure";
    return remarks;
}

void MapView::paintRuler(QPainter& painter, const Projection& projection) const
{
    if (!m_measured)
        return;
    const QLineF line(projection(m_measured->from), projection(m_measured->to));
    for (const Stroke& stroke : {look::selectionHalo, look::selection}) {
        painter.setPen(QPen(theme::colourOf(stroke.colour), stroke.pixels));
        painter.setBrush(Qt::NoBrush);
        painter.drawLine(line);
        for (const QPointF end : {line.p1(), line.p2()})
            painter.drawEllipse(end, 2, 2);
    }
    painter.setFont(theme::font(1, QFont::Bold));
    paintPlate(painter, line.center() + QPointF(8, line.dx() * line.dy() > 0 ? -26 : 8),
               QString::number(distance(m_measured->from, m_measured->to), 'f', 2) + " m", look::caption);
}

} // namespace egoscope

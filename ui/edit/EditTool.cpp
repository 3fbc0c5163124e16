#include "ui/edit/EditTool.h"

#include "app/QtPaths.h"
#include "app/drawing/EditDrawing.h"
#include "app/drawing/Look.h"
#include "app/edit/OperationText.h"
#include "app/sketch/SketchDrawing.h"
#include "ui/Workbench.h"
#include "ui/edit/EditMenu.h"
#include "ui/map/MapKey.h"
#include "ui/map/MapPainting.h"
#include "ui/map/MapView.h"

#include <QMenu>
#include <QMouseEvent>

namespace egoscope {

EditTool::EditTool(Workbench& bench, MapView& map) : QObject(&map), m_bench(bench), m_map(map)
{
    map.installEventFilter(this);
    connect(&map, &MapView::painted, this, &EditTool::paint);
    connect(&bench.edits, &EditSession::previewChanged, &map, qOverload<>(&QWidget::update));
    connect(&bench.edits, &EditSession::begun, this, &EditTool::cancel);
    connect(&bench.edits, &EditSession::draftChanged, this, [this] {
        if (m_drag) // An earlier edit has come in, and the list of obstacles may be another.
            m_drag->grip.subject.reset();
        if (m_drag && m_drag->grip.handle) // So may the road's points.
            cancel();
    });
    connect(&bench, &Workbench::editingChanged, this, [this](bool isEditing) {
        cancel();
        m_map.setMouseTracking(isEditing);
        m_map.setMeasuring(m_map.isMeasuring()); // For its cursor.
    });
}

bool EditTool::eventFilter(QObject* /*target*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
        return move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
        return release(*static_cast<QMouseEvent*>(event));
    case QEvent::ContextMenu:
        if (m_bench.isEditing() && !m_drag)
            showMenu(static_cast<QContextMenuEvent*>(event)->pos());
        return m_bench.isEditing();
    case QEvent::ShortcutOverride: // No command changes what is being dragged.
        event->setAccepted(isDragging());
        return isDragging();
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            cancel();
        return false;
    case QEvent::Resize:
        keepPicture(*static_cast<QResizeEvent*>(event));
        return false;
    default:
        return false;
    }
}

double EditTool::reach() const
{
    constexpr double pixels = 4;
    return pixels / m_map.camera().scale;
}

std::optional<Grip> EditTool::gripUnder(const QMouseEvent& event) const
{
    if (!m_bench.isEditing() || m_map.isMeasuring())
        return std::nullopt;
    const Point point = m_map.projection().worldAt(event.position());
    std::optional<Grip> ofRoad = roadGripAt(point);
    std::optional<Grip> other =
        gripAt(m_bench.stage(), m_bench.clock.step(), point, reach(), event.modifiers() & Qt::ShiftModifier);
    return ofRoad && !(other && ofRoad->handle->isNew) ? ofRoad : other;
}

std::optional<Grip> EditTool::roadGripAt(Point point) const
{
    return m_bench.edits.sketch() ? gripOfRoad(*m_bench.edits.sketch(), point, reach()) : std::nullopt;
}

Sketch EditTool::draggedSketch() const
{
    return withPoint(*m_bench.edits.sketch(), *m_drag->grip.handle, m_drag->anchor);
}

/// The map sees the press too, since it may turn out to be a click.
bool EditTool::press(const QMouseEvent& event)
{
    if (m_drag && event.button() != Qt::LeftButton) {
        cancel();
        return true;
    }
    m_drag.reset();
    if (const std::optional<Grip> grip = event.button() == Qt::LeftButton ? gripUnder(event) : std::nullopt) {
        m_bench.clock.setPlaying(false);
        m_drag = Drag{*grip, m_map.projection().worldAt(event.position()), grip->anchor};
    }
    return false;
}

bool EditTool::move(const QMouseEvent& event)
{
    if (event.buttons() == Qt::NoButton) {
        if (!m_map.isMeasuring())
            m_map.setCursor(gripUnder(event) ? Qt::SizeAllCursor : Qt::ArrowCursor);
        return true;
    }
    if (!m_drag || m_drag->isCancelled)
        return m_drag.has_value();
    const Point offset = m_map.projection().worldAt(event.position()) - m_drag->pressed;
    if (!m_drag->hasMoved && norm(offset) <= reach())
        return true;
    if (!std::exchange(m_drag->hasMoved, true) && m_drag->grip.subject)
        m_bench.select(m_drag->grip.subject);
    m_drag->anchor = m_drag->grip.anchor + offset;
    if (m_drag->grip.handle)
        m_bench.edits.tryOut(draggedSketch());
    else
        m_bench.edits.tryOut(m_drag->operation());
    m_map.update();
    return true;
}

bool EditTool::release(const QMouseEvent& event)
{
    if (!m_drag || event.button() != Qt::LeftButton)
        return m_drag.has_value();
    if (isDragging() && m_drag->grip.handle)
        m_bench.edits.redraw(draggedSketch());
    else if (isDragging())
        m_bench.edits.add(m_drag->operation());
    m_map.update();
    return std::exchange(m_drag, std::nullopt)->hasMoved;
}

void EditTool::cancel()
{
    if (!m_drag)
        return;
    m_drag->isCancelled = true;
    m_bench.edits.endPreview();
}

/// The plots go with the first edit and come back with a run, and what was just dropped must stay under the mouse.
void EditTool::keepPicture(const QResizeEvent& event)
{
    if (m_bench.isEditing() && m_map.following() == Following::Nothing && event.oldSize().isValid())
        m_map.pan({0, (event.size().height() - event.oldSize().height()) / 2.0});
}

void EditTool::showMenu(QPoint position)
{
    m_bench.clock.setPlaying(false);
    auto* menu = new QMenu(&m_map);
    menu->setObjectName("editMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Point point = m_map.projection().worldAt(position);
    if (const std::optional<Grip> grip = roadGripAt(point); grip && !grip->handle->isNew) {
        offerForRoadPoint(*menu, m_bench, *grip->handle);
    } else if (const std::optional<Subject> subject =
                   obstacleAt(m_bench.stage().replay(), m_bench.clock.step(), point, reach())) {
        m_bench.select(subject);
        offerForObstacle(*menu, m_bench, m_bench.stage().replay().scenario().obstacles[subject->index]);
    } else {
        offerForPoint(*menu, m_bench, point);
    }
    menu->popup(m_map.mapToGlobal(position));
}

void EditTool::paint(QPainter& painter, const Projection& projection) const
{
    if (!m_bench.isEditing())
        return;
    const EditSession::Preview& preview = m_bench.edits.preview();
    const bool isRefused = !preview.refusal.empty();
    const double radius = 1.5 * reach();
    Drawing drawing;
    addHandles(drawing, m_bench.stage(), radius);
    if (preview.scenario && isDragging() && m_drag->grip.handle)
        addLanelets(drawing, *preview.scenario);
    if (preview.scenario)
        addChanges(drawing, *preview.scenario, m_bench.stage().replay().scenario(), m_bench.clock.step(),
                   look::preview);
    if (m_bench.edits.sketch())
        addRoadHandles(drawing, *m_bench.edits.sketch(), radius);
    if (isDragging())
        addDragged(drawing, m_drag->grip.body, {m_drag->grip.anchor, m_drag->anchor}, radius, isRefused);
    paintStep(painter, projection, {}, drawing);
    if (isDragging())
        paintNoteBeside(painter, projection.picture(), projection(m_drag->anchor), textOf(note()),
                        isRefused || !preview.losses.empty() ? look::alarm : look::preview.stroke.colour);
}

std::string EditTool::note() const
{
    const EditSession::Preview& preview = m_bench.edits.preview();
    if (std::string trouble = preview.refusal + preview.losses; !trouble.empty())
        return trouble;
    if (const std::optional<RoadHandle>& handle = m_drag->grip.handle)
        return "road point " + describePoints({draggedSketch().roads[handle->road][handle->index]});
    return describe(m_drag->operation());
}

} // namespace egoscope

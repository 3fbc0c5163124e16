#pragma once

#include "app/session/Grip.h"

#include <QObject>
#include <QPointF>

class QMouseEvent;
class QPainter;
class QResizeEvent;

namespace egoscope {

class MapView;
class Projection;
class Workbench;

/// Dragging and the context menu on the map, in edit mode. Whatever takes hold of nothing is left to the map.
class EditTool : public QObject {
public:
    /// The map owns it.
    EditTool(Workbench& bench, MapView& map);

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    struct Drag {
        Grip grip;
        Point pressed;
        Point anchor; ///< Where it has been taken.
        bool hasMoved = false;
        bool isCancelled = false; ///< It stays until the button is let go, so that the map does not pan.

        [[nodiscard]] Operation operation() const { return placed(grip.operation, anchor); }
    };

    [[nodiscard]] double reach() const;
    [[nodiscard]] bool isDragging() const { return m_drag && m_drag->hasMoved && !m_drag->isCancelled; }
    [[nodiscard]] std::optional<Grip> gripUnder(const QMouseEvent& event) const;
    [[nodiscard]] std::optional<Grip> roadGripAt(Point point) const;
    [[nodiscard]] Sketch draggedSketch() const;
    [[nodiscard]] std::string note() const;
    bool press(const QMouseEvent& event);
    bool move(const QMouseEvent& event);
    bool release(const QMouseEvent& event);
    void cancel();
    void keepPicture(const QResizeEvent& event);
    void showMenu(QPoint position);
    void paint(QPainter& painter, const Projection& projection) const;

    Workbench& m_bench;
    MapView& m_map;
    std::optional<Drag> m_drag;
};

} // namespace egoscope

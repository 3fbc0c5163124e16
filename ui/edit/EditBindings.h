#pragma once

#include <functional>

class QWidget;

namespace egoscope {

class MapView;
class Workbench;
struct Commands;

/// What the Edit menu does and when it can, with the history to undo and the tool on the map.
void bindEditCommands(const Commands& commands, Workbench& bench, MapView& map, QWidget& window);

/// Calls `proceed` at once unless there are unsaved edits, and else once the user has saved or discarded them.
void whenEditsAreSafe(QWidget& window, Workbench& bench, const std::function<void()>& proceed);

} // namespace egoscope

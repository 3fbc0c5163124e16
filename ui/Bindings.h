#pragma once

class QWidget;

/// What the commands do, and when they can.
namespace egoscope {

class MapView;
class Workbench;
struct Commands;

void bindFileCommands(const Commands& commands, Workbench& bench, const MapView& map, QWidget& window);
void bindMapCommands(const Commands& commands, Workbench& bench, MapView& map);
void bindPlaybackCommands(const Commands& commands, Workbench& bench);
void bindAvailability(const Commands& commands, Workbench& bench);

} // namespace egoscope

#pragma once

#include <filesystem>

class QMainWindow;

/// The three ways to a new scenario.
namespace egoscope {

class MapView;
class Workbench;
struct Commands;

void askToDraw(QMainWindow& window, Workbench& bench);
void askToImport(QMainWindow& window, Workbench& bench, const std::filesystem::path& file);

/// `file` is an OpenStreetMap extract to start with, or empty.
void askToGenerate(QMainWindow& window, Workbench& bench, const Commands& commands, const std::filesystem::path& file);

/// To their commands, and to files that are opened but are no CommonRoad yet.
void bindCreateCommands(const Commands& commands, Workbench& bench, MapView& map, QMainWindow& window);

} // namespace egoscope

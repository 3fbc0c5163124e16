#pragma once

class QMainWindow;

namespace egoscope {

/// Opens a sheet of all the keys in the window's menus.
void showKeySheet(QMainWindow& window);

} // namespace egoscope

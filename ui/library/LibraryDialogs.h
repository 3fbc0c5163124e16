#pragma once

class QWidget;

namespace egoscope {

class Workbench;

void askForLibraryFolder(QWidget& parent, Workbench& bench);

/// Says what would be fetched and from where, and asks where to. Nothing is contacted before the user agrees.
void askToDownload(QWidget& parent, Workbench& bench);

} // namespace egoscope

#pragma once

#include "ui/export/Shot.h"

class QWidget;

namespace egoscope {

/// Asks for a file of one of the formats, such as `png`, and writes it on another thread, with progress and cancel.
void askAndExport(QWidget& window, const Shot& shot, const QStringList& formats);

} // namespace egoscope

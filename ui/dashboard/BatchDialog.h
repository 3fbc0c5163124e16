#pragma once

class QWidget;

namespace egoscope {

class Workbench;
struct BatchRequest;

/// Asks for a batch of one planner and starts it. It stays open with the reason if the batch is refused. `draft` has
/// one planner; with no paths the last ones are offered, and with no folder a free name.
void askForBatch(QWidget& parent, Workbench& bench, const BatchRequest& draft);

} // namespace egoscope

#pragma once

class QWidget;

namespace egoscope {

class PlannerPanel;
class Workbench;
struct Commands;

/// What the commands of the Batch menu do, and when they can. Those for the table are the dashboard's.
void bindBatchCommands(const Commands& commands, Workbench& bench, const PlannerPanel& planner, QWidget& window);

} // namespace egoscope

#pragma once

class QTableWidget;

/// The dashboard's small tables.
namespace egoscope {

struct Comparison;
struct WeightTable;

/// A heat map, with a column for each planner and preset.
void showWeights(QTableWidget& table, const WeightTable& weights);

/// How the cost and each measure have moved, and then the settings that differ.
void showDifferences(QTableWidget& table, const Comparison& comparison);

} // namespace egoscope

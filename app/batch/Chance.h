#pragma once

#include "model/scene/Ranges.h"

#include <string>

namespace egoscope {

/// The chance that a change with no effect would split the scenarios that it flips at least this unevenly: McNemar's
/// exact test, two-sided.
[[nodiscard]] double chanceOfSplit(std::size_t better, std::size_t worse);

/// Below this, a change counts as more than chance.
constexpr double significance = 0.05;

/// `more than chance (p = 0.004)`
[[nodiscard]] std::string describeChance(double chance);

/// The pass rates that could well have given this count: the Clopper-Pearson interval at 95%.
[[nodiscard]] Interval likelyRates(std::size_t passed, std::size_t total);

} // namespace egoscope

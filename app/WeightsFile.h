#pragma once

#include "model/io/Files.h"
#include "planner/CostWeights.h"

namespace egoscope {

constexpr std::size_t maxWeightsFileBytes = 1 << 20;

/// Sets the weights that a YAML file names, under `cost_weights` or at its top level. Throws a located `InputError`.
void applyWeightsFile(const FileContent& file, CostWeights& weights);

} // namespace egoscope

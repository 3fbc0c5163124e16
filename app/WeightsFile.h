#pragma once

#include "model/io/Files.h"
#include "planner/CostWeights.h"

/// YAML files of cost weights, which stand under `cost_weights` and `external_cost_weights` or at the top level. Faults
/// throw a located `InputError`.
namespace egoscope {

/// Sets the weights of `lattice` that the file names.
void applyWeightsFile(const FileContent& file, CostWeights& weights);

/// The weights of an outside planner, in the file's order. Whatever is no number is passed over, as is the top level of
/// a file that has `cost_weights`.
[[nodiscard]] NamedValues weightsIn(const FileContent& file);

/// These three change those of an outside planner, whatever the letter case. A name that it lacks is refused, except in
/// a preset, which returns whether it had any.
void setWeight(NamedValues& weights, std::string_view name, std::string_view value, const std::string& file = {},
               int line = 0);
void applyWeightsFile(const FileContent& file, NamedValues& weights);
bool applyPreset(std::string_view preset, NamedValues& weights);

/// Those of `after` that `before` does not have with the same value.
[[nodiscard]] NamedValues changesBetween(const NamedValues& before, NamedValues after);

/// The file with other values for some of `weightsIn`. Comments, order and all else stay as they are.
[[nodiscard]] std::string withWeights(const FileContent& file, const NamedValues& changes);

} // namespace egoscope

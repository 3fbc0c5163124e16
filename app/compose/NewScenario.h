#pragma once

#include "model/io/Files.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// An empty scenario of today, with steps of 0.1 s. Its id is `ZAM_NAME-1_NUMBER_T-1`, with only the ASCII letters and
/// digits of `name`. Its source is `egoscope ` and `origin`, which starts with the verb: `import of cut-in.xosc`.
[[nodiscard]] Scenario newScenario(std::string_view name, std::string_view origin, unsigned long long number = 1);

/// Throws `InputError` unless the path is free, empty, or holds a scenario that was made with this verb and not edited.
void refuseToReplaceOthers(const std::filesystem::path& path, std::string_view verb);

/// A goal of 6 × 2 m, or longer at speed, so that a vehicle cannot cross it between two steps.
[[nodiscard]] GoalState goalAround(Pose pose, double speed, StepRange steps);

} // namespace egoscope

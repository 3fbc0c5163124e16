#pragma once

#include "model/io/Files.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// The bytes of `file`, which `before` was read from, with the changes that lead to `after`: its id and source, its
/// obstacles' states, obstacles removed or added at the end, and its problems' starts and goals. All else stays, with
/// the file's version, encoding, layout, comments and unknown elements.
[[nodiscard]] std::string patchScenario(const FileContent& file, const Scenario& before, const Scenario& after);

} // namespace egoscope

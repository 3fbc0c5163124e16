#pragma once

#include "model/io/Files.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// Reads CommonRoad XML of versions 2017a to 2020a. Throws `InputError`.
[[nodiscard]] Scenario readScenario(const FileContent& file);

} // namespace egoscope

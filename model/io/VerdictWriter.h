#pragma once

#include "model/run/Verdict.h"

namespace egoscope {

/// The verdict as drawtonomy's JSON.
[[nodiscard]] std::string writeVerdict(const Verdict& verdict);

} // namespace egoscope

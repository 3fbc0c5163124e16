#pragma once

#include "app/sketch/Alignment.h"
#include "app/sketch/Sketch.h"

#include <optional>

namespace egoscope {

/// Where one road of a sketch runs.
struct SurveyedRoad {
    Alignment middle;
    std::optional<Interval> junction; ///< The stations at which it enters and leaves the crossing.
};

/// Throws an `InputError` that says why, and where, if the sketch makes no road that a car can drive.
[[nodiscard]] std::vector<SurveyedRoad> survey(const Sketch& sketch);

} // namespace egoscope

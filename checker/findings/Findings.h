#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

namespace egoscope {

/// Something that a user would want to know about a run, but that changes none of the seven statuses.
struct Finding {
    /// `swept_contact`, `speed_range`, `steering_range`, `unphysical_state`, `red_light`, `speed_limit` or `wrong_way`.
    std::string_view kind;
    Evidence evidence; ///< Always with its steps and its place.
};

/// In the order of their first steps.
[[nodiscard]] std::vector<Finding> findingsOf(const Scenario& scenario, std::span<const Ego> egos);

} // namespace egoscope

#pragma once

#include "app/drawing/Subject.h"

namespace egoscope {

/// What there is to say about a subject at one step, as plain text.
struct Attributes {
    std::string title;
    std::vector<std::pair<std::string, std::string>> rows;
};

/// Gaps, and the conditions of a goal, are those of the actor `ego`.
[[nodiscard]] Attributes attributesOf(const Replay& replay, Subject subject, TimeStep step, std::size_t ego = 0);

/// A speed limit in km/h, and any other sign by its name or code.
[[nodiscard]] std::string describe(const TrafficSign& sign);

} // namespace egoscope

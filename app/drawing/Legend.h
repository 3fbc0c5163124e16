#pragma once

#include "app/drawing/Stage.h"

namespace egoscope {

struct LegendEntry {
    std::string text;
    std::vector<Colour> colours; ///< Several make a scale, from left to right.
    bool isLine = false;

    bool operator==(const LegendEntry&) const = default;
};

/// What the colours on the map mean at a step: those that this scenario and these layers use.
[[nodiscard]] std::vector<LegendEntry> legendOf(const Stage& stage, TimeStep step);

} // namespace egoscope

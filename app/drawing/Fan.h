#pragma once

#include "app/drawing/Drawing.h"
#include "app/drawing/Layers.h"
#include "app/drawing/Replay.h"

namespace egoscope {

/// A candidate of the cycle at the playhead, as it is shown.
struct FanLine {
    const Candidate* candidate = nullptr;
    std::size_t actor = 0;
    std::size_t index = 0; ///< In its plan.
    int rank = 0;          ///< By cost among its actor's, from 1. Those with no cost come last, in the trace's order.
    Polyline path;         ///< Of the vehicle's centre.
    Stroke stroke;
    bool isChosen = false; ///< Known only of a bundled planner, which records that one first.
};

/// The candidates of each actor's latest plan, by actor and rank.
[[nodiscard]] std::vector<FanLine> fanAt(const Replay& replay, TimeStep step, const Layers& layers);

} // namespace egoscope

#pragma once

#include "planner/lattice/Costing.h"
#include "planner/lattice/EndConditions.h"
#include "planner/lattice/Validation.h"

namespace egoscope::lattice {

struct CycleRequest {
    const VehicleState& now;
    Situation situation;
    std::optional<Rejection> guideFault; ///< Why the guide may no longer be driven.
    bool optimisesLaterally = false;
    bool keepsGuide = false; ///< Whatever the others cost.
};

struct CycleResult {
    /// The cheapest valid candidate. None when that is the guide, or when there is none.
    std::optional<Motion> motion;

    /// With the states of that motion, if there is one.
    Plan plan;
};

/// One cycle of the lattice: it costs the candidates, and validates them in that order until one passes.
[[nodiscard]] CycleResult planCycle(Approach& approach, Costing& costing, const CycleRequest& request);

} // namespace egoscope::lattice

#pragma once

#include "app/generate/Sites.h"
#include "model/scene/Scenario.h"

namespace egoscope::generate {

/// Why one draw is no good. Another may be.
struct Misdraw : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Too few of the vehicles were left for the density.
struct Shortfall : Misdraw {
    using Misdraw::Misdraw;
};

/// What a draw does about the misdraws before it.
struct Leeway {
    bool isPushy = false; ///< The ego gets further in the time.
    int shortfalls = 0;   ///< For each of the first few, there are more vehicles to spare, and they are slower.
};

/// Of the lanelets outside junctions, which a density is counted on.
[[nodiscard]] double laneKilometresOf(const Scenario& scenario);

/// Fills an empty scenario with the road around a site, its traffic and a planning problem. What it leaves has no lint,
/// and `lattice` passes it. Throws `Misdraw`, `InputError` or `Cancelled`.
void drawScenario(Scenario& scenario, const Network& network, const Site& site, const Wishes& wishes, Leeway leeway,
                  Dice& dice, const std::stop_token& stop);

} // namespace egoscope::generate

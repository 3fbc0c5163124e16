#pragma once

#include "app/generate/Demand.h"
#include "model/scene/Obstacle.h"

namespace egoscope::generate {

struct Simulated {
    /// One for each journey, at its centre, with no id yet. It has no states if SUMO found no room for it at the start.
    std::vector<Obstacle> vehicles;

    /// The id of the lane that the first one's front is in, at each of its steps.
    std::vector<std::string> egoLanes;
};

/// Runs `sumo` for some steps. The first journey is the ego's, which changes lanes only when
/// it must. Throws `InputError` or `Cancelled`.
[[nodiscard]] Simulated simulate(const Network& network, const Stage& stage, std::span<const Journey> journeys,
                                 const LightOffsets& offsets, TimeStep steps, unsigned seed,
                                 const std::stop_token& stop);

} // namespace egoscope::generate

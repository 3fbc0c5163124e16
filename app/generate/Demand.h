#pragma once

#include "app/generate/Stage.h"
#include "planner/traffic/RoadUsers.h"

namespace egoscope::generate {

/// One vehicle's errand.
struct Journey {
    const traffic::Kind* kind = nullptr;
    Trip trip;
    std::size_t firstLane = 0;
    std::optional<std::size_t> lastLane;
    double speedFactor = 1; ///< Of the speed limit.
    bool isPushy = false;   ///< It starts late before its manoeuvre, has no one ahead at first, and does not yield.
};

/// Seconds that leave time to spare for a site's manoeuvre, and at least 20.
[[nodiscard]] double usualDurationAt(const Site& site);

/// Through a site, timed to end within the duration.
[[nodiscard]] Journey egoJourney(const Site& site, double duration, bool isPushy, Dice& dice);

/// Times the lights on a journey so that it meets them green, where they allow that.
[[nodiscard]] LightOffsets drawOffsets(const Journey& ego, Dice& dice);

/// Up to `count` vehicles that start apart from each other and from the ego, and drive until they leave the stage.
[[nodiscard]] std::vector<Journey> otherJourneys(const Stage& stage, const Journey& ego, std::size_t count,
                                                 std::span<const VehicleShare> mix, double duration, Dice& dice);

} // namespace egoscope::generate

#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

#include <functional>

namespace egoscope {

/// Consecutive states that break one rule, as indices into the ego's states.
struct Stretch {
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t worst = 0; ///< The earliest of equals.

    /// With the steps, and with the worst state's position as its place.
    [[nodiscard]] Evidence evidence(const Ego& ego) const;
};

/// The stretches of states whose `excess`, given the index, is positive.
[[nodiscard]] std::vector<Stretch> stretchesOf(const Ego& ego, const std::function<double(std::size_t)>& excess);

} // namespace egoscope

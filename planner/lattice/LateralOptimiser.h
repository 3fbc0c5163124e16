#pragma once

#include "planner/lattice/EndConditions.h"

namespace egoscope::lattice {

/// Apollo's piecewise-jerk problem: the offset over evenly spaced stations, with a constant third derivative between
/// them.
struct LateralProblem {
    static constexpr int intervals = 16;

    Interval stations;
    CurvePoint from;
    CurvePoint to;
    std::array<Interval, intervals + 1> bounds; ///< On the offset at each station.
    double maxThird = infinity;

    /// Of the squares of the offset and its three derivatives.
    std::array<double, 4> weights{};

    [[nodiscard]] double spacing() const { return stations.width() / intervals; }
};

/// The problem along the guide to the horizon, or to its goal: within the road, and on the guide's side of each
/// obstacle for all of that obstacle's length. None when the guide hardly moves.
[[nodiscard]] std::optional<LateralProblem> lateralProblem(Approach& approach, const Situation& situation);

/// One piece an interval. None when the bounds cannot be met to within a centimetre.
[[nodiscard]] std::optional<Curve> solve(const LateralProblem& problem);

} // namespace egoscope::lattice

#pragma once

#include "checker/measures/LaneLocator.h"

/// How an ego really drove: the common ground of measures and findings.
namespace egoscope {

/// Below this speed, in m/s, an ego stands, and its velocity says nothing about its direction.
constexpr double standstillSpeed = 0.1;

/// The ego with only the first state of a repeated step. A point mass that stands keeps the heading that it had.
[[nodiscard]] Ego steadied(const Ego& ego);

/// The heading of the velocity; that of the body at a standstill.
[[nodiscard]] double travelHeading(const VehicleState& state);

/// Consecutive states that drive along one lane.
struct LaneVisit {
    const Lane* lane = nullptr; ///< Null off the lanes, and across or against them.
    std::size_t begin = 0;      ///< An index into the states.
    std::size_t end = 0;        ///< One past the last. Equal to `begin` for a short lane passed between two states.
};

/// The lanes that the ego's centre drives along, in order and covering every state. Where lanes overlap, it picks the
/// connected sequence that fits the whole run best.
[[nodiscard]] std::vector<LaneVisit> visitsOf(const LaneLocator& locator, const Ego& ego);

} // namespace egoscope

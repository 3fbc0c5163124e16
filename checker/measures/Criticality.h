#pragma once

#include "checker/measures/Forecast.h"
#include "checker/measures/Measures.h"

namespace egoscope {

/// Seconds within which a collision, a leader or an encroachment counts.
constexpr double criticalityHorizon = forecastHorizon / 2;

/// Headway is sought this many metres ahead at the least, however slow the ego is.
constexpr double shortestHeadwayRange = 100;

/// One state of an ego among the obstacles of its step.
struct Situation {
    const Vehicle& vehicle;
    const VehicleState& state;
    const Course& course;                ///< Where the ego goes from here.
    std::span<const Forecast> obstacles; ///< Any order is right; the nearest first is fastest.
};

/// Metres along the course to the first obstacle in the way.
[[nodiscard]] std::optional<Reading> headwayIn(const Situation& situation);

/// The seconds that the ego needs for a headway.
[[nodiscard]] std::optional<Reading> timeHeadwayOf(std::optional<Reading> headway, const VehicleState& state);

/// How urgent a collision is. All are empty when none is coming.
struct Urgency {
    std::optional<Reading> timeToCollision;
    std::optional<Reading> requiredDeceleration;
    std::optional<Reading> timeToBrake;
};

[[nodiscard]] Urgency urgencyOf(const Situation& situation);

} // namespace egoscope

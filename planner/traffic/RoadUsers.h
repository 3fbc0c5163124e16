#pragma once

#include "planner/idm/Idm.h"

#include <span>
#include <string_view>

namespace egoscope::traffic {

/// For a driver who has no speed to go by, in m/s.
constexpr double townSpeed = 8;

/// How someone drives.
struct Style {
    std::string_view name;
    Idm idm;
    double speedFactor = 1;  ///< Of the speed limit.
    double impatience = 0.3; ///< From 0 to 1: how hard a lane change may make the new follower brake.
    double politeness = 0.5; ///< From 0 to 1: how much that braking counts against the change.
    double eagerness = 0.5;  ///< From 0 to 1: how small a gain is worth a change.
    double keepRight = 0.7;  ///< From 0 to 1: how much more it takes to pass on the right.
    double cornering = 3.5;  ///< The lateral acceleration at which bends are taken.
};

/// The six presets of PlannerForge.
[[nodiscard]] std::span<const Style> styles();

/// Close enough behind others, and fast enough in bends, to do what recorded drivers do.
constexpr Style recordedStyle{.name = "recorded", .idm = {3, 4, 0.5, 1}, .cornering = 6};

/// What a type of obstacle can do at most, and what a new one is like. In metres and seconds.
struct Kind {
    std::string_view type;
    double topSpeed = 0;
    double maxAcceleration = 0;
    double maxBraking = 0;
    double maxLateralAcceleration = 0;

    double length = 0;
    double width = 0;
    double usualTopSpeed = 0;
    Idm usualDriver;

    [[nodiscard]] bool isOnFoot() const { return type == "pedestrian"; }
};

[[nodiscard]] std::span<const Kind> kinds();

/// A car's for any type that is not among `kinds()`.
[[nodiscard]] const Kind& kindOf(std::string_view type);

} // namespace egoscope::traffic

#pragma once

#include "planner/traffic/Crowd.h"
#include "planner/traffic/Recording.h"
#include "planner/traffic/RoadUsers.h"

#include <functional>

namespace egoscope::traffic {

/// What a driver sets out to do. Traffic, bends and red lights can only slow it down.
struct Intent {
    ObstacleState start; ///< With a speed.
    Line line;
    double joinSeconds = 2; ///< To merge with the line.
    Style style = recordedStyle;

    /// In m/s, for a step and the metres driven by then.
    std::function<double(TimeStep, double)> wantedSpeed;
    /// The rate at which it gets to that speed. Without one, it approaches it as the IDM does.
    std::optional<double> rate;

    bool choosesLanes = false;

    /// It leaves the scene at the end of the line, or once it is both this late and this far.
    TimeStep leavingStep = lastPossibleStep;
    double leavingDistance = 0;
};

/// To go on from `start`, which is at `station`, along a recorded path, and to get back to the recording's timing
/// `delay` steps late.
[[nodiscard]] Intent keepingTo(Recording recording, ObstacleState start, double station, TimeStep delay = 0);

/// The states of one of the crowd, from the intent's start up to step `last`. It follows with the IDM, changes lanes
/// with MOBIL (Kesting, Treiber and Helbing, 2007), and knows where the others will be for a few seconds.
[[nodiscard]] std::vector<ObstacleState> drive(const Crowd& crowd, std::size_t driver, const Intent& intent,
                                               TimeStep last);

} // namespace egoscope::traffic

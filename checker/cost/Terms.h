#pragma once

#include "checker/cost/LaneTrack.h"

/// The terms that the benchmark's cost functions add up.
namespace egoscope::cost {

/// An ego with a planning problem and two states or more, each of which has its point of the track.
struct TrackedRun {
    const Scenario& scenario;
    const Ego& ego;
    std::span<const TrackPoint> track;
};

struct Term {
    std::string_view name;
    double (*valueOf)(const TrackedRun&);
    bool needsSteering = false;
    std::size_t fewestStates = 2;
};

extern const Term duration;
extern const Term inverseDuration;
extern const Term pathLength;
extern const Term acceleration;
extern const Term jerk;
extern const Term steeringAngle;
extern const Term steeringRate;
extern const Term speedOffset;
extern const Term longitudinalSpeedOffset;
extern const Term laneOffset;
extern const Term headingOffset;
extern const Term longitudinalJerk;
extern const Term lateralJerk;
extern const Term closeness;

} // namespace egoscope::cost

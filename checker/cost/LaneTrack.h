#pragma once

#include "checker/cost/LaneFrame.h"
#include "checker/cost/LaneMatch.h"

namespace egoscope::cost {

/// One state of a run in the frame of the lanes that it follows.
struct TrackPoint {
    const LaneFrame* frame = nullptr;
    LanePlace place;
    double headingError = 0;

    /// Metres along the lanes since the state before, in the direction that the ego faces. None where the two cannot
    /// be compared.
    std::optional<double> progress;
};

/// A run measured against its matched lanes. Each chain of successors among them has a frame, and the run moves on to
/// the next frame once that is nearer and about as well aligned.
class LaneTrack {
public:
    LaneTrack(const Scenario& scenario, const Ego& ego);
    LaneTrack(const LaneTrack&) = delete;
    LaneTrack& operator=(const LaneTrack&) = delete;

    /// One for each state, but only up to the first that lies outside the frames.
    [[nodiscard]] const std::vector<TrackPoint>& points() const { return m_points; }

private:
    [[nodiscard]] std::optional<TrackPoint> measure(Pose pose, std::size_t frame) const;

    std::vector<LaneFrame> m_frames;
    std::vector<TrackPoint> m_points;
};

} // namespace egoscope::cost

#pragma once

#include "checker/measures/Course.h"
#include "checker/measures/Drive.h"

namespace egoscope {

/// A body's pose and the heading that it moves towards.
struct Departure {
    Pose pose;
    double travelHeading = 0;
};

/// Predicts where a road user goes that keeps to its lane.
class LaneKeeping {
public:
    /// Follows the lane at `start` to `destination`, if there is one, and from there the straightest successors for
    /// `lookAhead` metres.
    LaneKeeping(const LaneletGraph& graph, Departure start, const Lane* destination, double lookAhead);

    /// `earlier`, then `start`, then `length` metres parallel to the lane; a drift across the lane fades within the
    /// first 10 m. A body that is far from the lane, or at a wide angle to it, goes straight on. Each start must lie
    /// near the one before, as the states of a run do.
    [[nodiscard]] Course courseFrom(Departure start, double length, std::vector<Pose> earlier = {});

private:
    Path m_centre{{Point{}}};
    Point m_lastPosition;
    double m_lastStation = 0;
};

/// The course of an ego from each of its states: it keeps its lane, and forks where the run does.
class EgoCourses {
public:
    /// Both must outlive this.
    EgoCourses(const LaneletGraph& graph, const Ego& ego);

    /// Ask for the states in order.
    [[nodiscard]] Course from(std::size_t index, double length);

private:
    [[nodiscard]] const Lane* destination(double length) const;

    const LaneletGraph& m_graph;
    const Ego& m_ego;
    std::vector<LaneVisit> m_visits;
    std::size_t m_visit = 0;
    std::optional<LaneKeeping> m_lane;
    double m_lookAhead = 0;
};

} // namespace egoscope

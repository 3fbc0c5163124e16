#pragma once

#include "checker/Ego.h"
#include "model/road/LaneletGraph.h"

namespace egoscope {

/// How a pose lies in or beside a lane.
struct LanePosition {
    const Lane* lane = nullptr;
    double gap = 0;          ///< To the lane's area; zero inside.
    double offset = 0;       ///< From its centre line, positive to the left.
    double headingError = 0; ///< From 0 to π. On a lane that motor vehicles may use both ways, to the nearer direction.
};

/// Finds the lanes for vehicles around the states of one run. It cuts long lanes into pieces, so that a look-up takes
/// no longer on a lane with thousands of points.
class LaneLocator {
public:
    /// No further than this from a state, in metres, is a lane found.
    static constexpr double reach = 0.5;

    /// The graph must outlive this.
    LaneLocator(const LaneletGraph& graph, const Ego& ego);

    /// Each lane once, in the scenario's order. The position must be that of one of the ego's states.
    [[nodiscard]] std::vector<LanePosition> around(Pose pose) const;

private:
    struct Piece {
        const Lane* lane;
        Polygon polygon;
        Interval stations;
    };

    void cut(const Lane& lane);

    std::vector<Piece> m_pieces;
    BoundsIndex m_index;
};

} // namespace egoscope

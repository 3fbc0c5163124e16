#pragma once

#include "app/generate/Stage.h"
#include "model/geometry/Segment.h"

namespace egoscope::generate {

/// The borders of the stage's lanes. Neighbours share theirs point for point, also across the middle of a road.
class Carriageways {
public:
    /// Edges are shortened where SUMO leaves no room in a junction for a lanelet from one to the next.
    Carriageways(const Network& network, const Stage& stage);

    [[nodiscard]] const Polyline& left(const Edge& edge, std::size_t lane) const;
    [[nodiscard]] const Polyline& right(const Edge& edge, std::size_t lane) const;

    /// Those of an edge whose two ends are on the stage.
    [[nodiscard]] std::vector<const Link*> linksOf(const Edge& edge) const;

    /// The left and right bound of a link, with as many points as those of any link between the same edges.
    [[nodiscard]] std::pair<Polyline, Polyline> boundsOf(const Edge& edge, const Link& link) const;

private:
    /// An edge and its twin.
    struct Road {
        const Edge* edge = nullptr;
        Interval stations; ///< Along that edge's inner lane.
    };

    [[nodiscard]] Segment entryOf(const Edge& edge, std::size_t lane) const;
    [[nodiscard]] Segment exitOf(const Edge& edge, std::size_t lane) const;
    [[nodiscard]] bool hasRoom(const Edge& edge, const Link& link) const;
    void shorten(const Edge& edge, bool atEnd);
    void draw(const Road& road);

    const Stage& m_stage;
    double m_inward;
    std::map<const Edge*, Road> m_roads;
    std::map<const Edge*, std::vector<Polyline>> m_borders; ///< From the kerb to the middle of the road.
};

} // namespace egoscope::generate

#pragma once

#include "model/geometry/BoundsIndex.h"
#include "model/geometry/Path.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// A lanelet with its geometry worked out and its links resolved. Links to nothing are left out.
struct Lane {
    const Lanelet* lanelet = nullptr;
    Path centre;
    Polygon polygon;
    std::vector<const Lane*> successors;
    std::vector<const Lane*> neighbours; ///< Those that run the same way.

    /// How far a pose faces away from the driving direction at its nearest point, from 0 to π.
    [[nodiscard]] double headingError(Pose pose) const;
};

/// Whether `next` is one of `lane`'s successors. False when either is null.
[[nodiscard]] bool leadsTo(const Lane* lane, const Lane* next);

/// Whether going from `lane` to `next` is a lane change.
[[nodiscard]] bool changesTo(const Lane* lane, const Lane* next);

/// The lanes of a scenario, which must outlive it.
class LaneletGraph {
public:
    explicit LaneletGraph(const Scenario& scenario);
    LaneletGraph(const LaneletGraph&) = delete;
    LaneletGraph& operator=(const LaneletGraph&) = delete;

    /// In the scenario's order.
    [[nodiscard]] const std::vector<Lane>& lanes() const { return m_lanes; }

    /// Null when there is none.
    [[nodiscard]] const Lane* find(Id lanelet) const;

    /// The lanes whose bounding boxes meet `window`.
    [[nodiscard]] std::vector<const Lane*> near(const Bounds& window) const;

    /// The lanes whose polygons contain `point`.
    [[nodiscard]] std::vector<const Lane*> at(Point point) const;

private:
    const std::vector<Lanelet>& m_lanelets;
    IdLookup<Lanelet> m_byId;
    std::vector<Lane> m_lanes;
    BoundsIndex m_index;
};

} // namespace egoscope

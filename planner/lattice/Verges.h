#pragma once

#include "checker/RoadArea.h"
#include "model/geometry/Box.h"
#include "model/vehicle/Vehicle.h"
#include "planner/lattice/ReferenceLine.h"

namespace egoscope::lattice {

/// No corner of any vehicle is further from its rear axle.
constexpr double bodyReach = 4.8;

/// The edge of the checker's road area along a line, sorted by station.
class Verges {
public:
    Verges() = default;

    /// Covers vehicles up to `reach` metres from the line. Edges that `start` already crosses are left out, so that a
    /// vehicle that begins over the map's end still gets a plan.
    Verges(const RoadArea& road, const ReferenceLine& line, double reach, const Box& start);

    /// Whether an edge touches the box of a vehicle whose rear axle is at `station`.
    [[nodiscard]] bool touch(const Box& box, double station) const;

    /// The points of the road's edge that are nearest to each quarter of a vehicle's sides, in the frame of its rear
    /// axle, which is at `station`. They may reach into its outline.
    struct Flanks {
        std::array<Point, 4> right;
        std::array<Point, 4> left;
    };
    [[nodiscard]] Flanks flanksOf(const Vehicle& vehicle, const LocalFrame& axle, double station) const;

private:
    struct Edge {
        Segment segment;
        Bounds local; ///< In the frame of its stretch.
    };

    struct Stretch {
        LocalFrame frame;
        std::vector<Edge> edges;
    };

    [[nodiscard]] const Stretch& stretchAt(double station) const;

    double m_reach = 0;
    std::vector<Stretch> m_stretches;
};

/// The vehicle's outline, grown by a margin, with its rear axle at a frame.
[[nodiscard]] inline Box bodyAt(const Vehicle& vehicle, const LocalFrame& axle, double margin = 0)
{
    return {{axle.toWorld({vehicle.centreToRearAxle, 0}), axle.ahead()},
            {vehicle.length / 2 + margin, vehicle.width / 2 + margin}};
}

/// As much of the road as verges along a line need from a station on, or along one that is up to `slack` metres from
/// it.
[[nodiscard]] RoadArea roadAlong(const RoadSections& road, const ReferenceLine& line, double from, double reach,
                                 double slack);

} // namespace egoscope::lattice

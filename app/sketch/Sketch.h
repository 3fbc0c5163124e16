#pragma once

#include "model/scene/Ranges.h"

#include <string>

namespace egoscope {

/// A drawn road, or two that cross. Traffic keeps to the right.
struct Sketch {
    static constexpr double laneWidth = 3.5;
    static constexpr int mostLanes = 4;
    static constexpr Interval speedLimits{10, 130};
    static constexpr std::size_t mostPoints = 30; ///< Of one road.

    std::vector<Polyline> roads; ///< The points that the middle of each runs through. The ego drives along the first.
    int lanes = 1;
    int oncomingLanes = 1;
    int speedLimit = 50; ///< km/h

    [[nodiscard]] double halfWidth() const { return (lanes + oncomingLanes) * laneWidth / 2; }

    /// How far left of the middle the line between the two directions lies.
    [[nodiscard]] double divider() const { return lanes * laneWidth - halfWidth(); }

    bool operator==(const Sketch&) const = default;
};

enum class RoadShape { Straight, Bend, Crossing };

/// Roads to start from, long enough for that limit in km/h.
[[nodiscard]] std::vector<Polyline> roadsOf(RoadShape shape, int speedLimit);

/// A place on the map at which a road can be taken hold of.
struct RoadHandle {
    std::size_t road = 0;
    std::size_t index = 0; ///< Of its point, or of the one that it would insert.
    bool isNew = false;
    Point position;
};

/// Every point, and then a new one halfway between each two.
[[nodiscard]] std::vector<RoadHandle> handlesOf(const Sketch& sketch);

/// For a new point there: in the road, or beyond the end, that it lengthens least.
[[nodiscard]] RoadHandle newHandleAt(const Sketch& sketch, Point point);

/// With a handle taken to a place, to a tenth of a metre.
[[nodiscard]] Sketch withPoint(Sketch sketch, const RoadHandle& handle, Point place);
[[nodiscard]] Sketch withoutPoint(Sketch sketch, const RoadHandle& handle);

/// `0,0 80,12.5`, which reads back as the same. Reading throws `InputError`.
[[nodiscard]] std::string describePoints(const Polyline& points);
[[nodiscard]] Polyline readPoints(std::string_view text);

/// `lanes=2 oncoming=1 limit=50 road=0,0 80,12.5`, likewise.
[[nodiscard]] std::string describe(const Sketch& sketch);
[[nodiscard]] Sketch readSketch(std::string_view text);

} // namespace egoscope

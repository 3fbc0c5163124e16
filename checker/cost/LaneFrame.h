#pragma once

#include "model/geometry/BoundsIndex.h"
#include "model/geometry/Path.h"
#include "model/scene/Ranges.h"

namespace egoscope::cost {

struct LanePlace {
    double station = 0;
    double offset = 0;  ///< Positive to the left.
    double heading = 0; ///< Of the lane there.

    /// From -π to π, except that the benchmark leaves one full turn in a difference below -3π.
    [[nodiscard]] double headingErrorOf(Pose pose) const
    {
        using std::numbers::pi;
        return std::fmod(pose.heading - heading + 3 * pi, 2 * pi) - pi;
    }
};

/// Coordinates along a smooth line. Unlike those of a `Path`, the normals turn evenly from each vertex to the next, so
/// that the station of a point beside the line never jumps.
class LaneFrame {
public:
    explicit LaneFrame(Path line);

    /// None beyond the ends, more than 20 m aside, or further inside any bend than the tightest one's radius that way.
    [[nodiscard]] std::optional<LanePlace> locate(Point point) const;

private:
    [[nodiscard]] std::optional<LanePlace> locateBeside(std::size_t segment, Point point) const;

    Path m_path;
    Polyline m_tangents; ///< A unit vector for each point of the path.
    Interval m_offsets;
    BoundsIndex m_segments;
};

} // namespace egoscope::cost

#pragma once

#include "model/road/Way.h"

/// The lines that other road users follow.
namespace egoscope::traffic {

/// The ways that someone at a pose can take, the straightest first. Empty when no lane nearby runs that way.
[[nodiscard]] std::vector<Way> waysFrom(const LaneletGraph& graph, Pose pose, double length);

/// The first lane of the straightest of those, or null.
[[nodiscard]] const Lane* laneAt(const LaneletGraph& graph, Pose pose);

/// The lane beside one, if it is for vehicles and runs the same way. `side` is positive to the left.
[[nodiscard]] const Lane* laneBeside(const LaneletGraph& graph, const Lane& lane, int side);

[[nodiscard]] Pose poseOn(const Path& path, FrenetPoint place);

/// The pose on a lane's centre line that is nearest to a point.
[[nodiscard]] Pose poseOn(const Lane& lane, Point point);

/// A path, and where on it someone is.
struct Line {
    Path path;
    double start = 0;
};

/// The centre line of a way that starts at a pose.
[[nodiscard]] Line lineAlong(const Way& way, Pose pose, double speed);

/// The centre line of the straightest lanes through a pose, as far behind and ahead of it as asked or as the map goes.
/// None when no lane nearby runs that way.
[[nodiscard]] std::optional<Line> lineThrough(const LaneletGraph& graph, Pose pose, double behind, double ahead);

/// Points a metre apart that leave `pose` in its heading, merge with the line within `joinLength` metres, and follow it
/// for `length` metres in all.
[[nodiscard]] Polyline joining(Pose pose, const Line& line, double joinLength, double length);

/// The same along the line with its kinks and noise smoothed out, so that it can be driven at speed.
[[nodiscard]] Path courseFrom(Pose pose, const Line& line, double joinLength, double length);

} // namespace egoscope::traffic

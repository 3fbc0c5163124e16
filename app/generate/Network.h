#pragma once

#include "app/generate/Extract.h"
#include "model/geometry/Path.h"
#include "model/io/XmlFile.h"
#include "model/scene/Road.h"

#include <map>
#include <stop_token>

namespace egoscope::generate {

constexpr double stepSeconds = 0.1;
constexpr double laneWidth = 3.25;

struct Edge;

/// One way across a junction, from a lane to a lane.
struct Link {
    std::size_t fromLane = 0;
    const Edge* to = nullptr;
    std::size_t toLane = 0;
    Polyline shape;
    char rightOfWay = 'M';         ///< SUMO's letter: `m` yields.
    std::string_view program;      ///< Of its light.
    std::vector<LightPhase> cycle; ///< Empty with no light.
};

/// The step at which each program of lights starts a cycle.
struct LightOffsets {
    TimeStep usual = 0;
    std::map<std::string_view, TimeStep> own;

    [[nodiscard]] TimeStep of(std::string_view program) const
    {
        return own.contains(program) ? own.at(program) : usual;
    }
};

/// One direction of a road between two junctions.
struct Edge {
    std::string id;
    std::string_view from; ///< The ids of junctions.
    std::string_view to;
    const OsmWay* way = nullptr;
    std::vector<Path> lanes; ///< From the kerb to the middle of the road.
    double length = 0;       ///< What SUMO's positions run up to. It may differ from the lanes' lengths.
    bool isInRoundabout = false;
    bool endsAtCrossing = false; ///< Three or more roads meet there.
    std::vector<Link> links;
    std::vector<const Edge*> sources; ///< Those with a link to it.
    const Edge* twin = nullptr;       ///< The other direction, if it runs right beside it.

    [[nodiscard]] const Path& inner() const { return lanes.back(); }
    [[nodiscard]] Pose poseAt(double position) const;
    [[nodiscard]] bool isFast() const { return way->isMotorway || way->isRamp(); }

    /// Each once.
    [[nodiscard]] std::vector<const Edge*> targets() const;
};

/// The angle between the end of one edge and the start of another, positive to the left.
[[nodiscard]] double turnBetween(const Edge& from, const Edge& to);

/// SUMO's network for an extract, whose map must outlive it.
struct Network {
    /// Runs `netconvert`. Throws `InputError` or `Cancelled`.
    Network(const Extract& extract, bool isLeftHand, const std::stop_token& stop);
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;

    FileContent file;
    XmlFile xml;
    bool drivesOnLeft = false;
    std::vector<Edge> edges;

    /// 1 where the middle of the road is on a driver's left, and -1 where it is on the right.
    [[nodiscard]] double inward() const { return drivesOnLeft ? -1 : 1; }
};

} // namespace egoscope::generate

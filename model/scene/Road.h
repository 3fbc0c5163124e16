#pragma once

#include "model/geometry/Segment.h"
#include "model/geometry/Shape.h"
#include "model/scene/Ranges.h"

#include <optional>
#include <string>

namespace egoscope {

/// A double line is named from left to right.
enum class LineMarking {
    Unknown,
    None,
    Dashed,
    Solid,
    BroadDashed,
    BroadSolid,
    SolidSolid,
    DashedDashed,
    SolidDashed,
    DashedSolid,
    Curb,
    LoweredCurb
};

struct Neighbour {
    Id lanelet = 0;
    bool sameDirection = true;

    bool operator==(const Neighbour&) const = default;
};

/// One side of a lanelet.
struct LaneletBound {
    Polyline points; ///< Two or more, in driving direction.
    LineMarking marking = LineMarking::Unknown;
    std::optional<Neighbour> neighbour;

    bool operator==(const LaneletBound&) const = default;
};

struct StopLine {
    Segment line; ///< The lanelet's end when the file gives no points.
    LineMarking marking = LineMarking::Unknown;
    std::vector<Id> signs;
    std::vector<Id> lights;

    bool operator==(const StopLine&) const = default;
};

/// References are as the file has them, and may name nothing.
struct Lanelet {
    Id id = 0;
    LaneletBound left;
    LaneletBound right;
    std::vector<Id> predecessors;
    std::vector<Id> successors;
    std::optional<StopLine> stopLine;
    std::vector<std::string> types; ///< `urban`, `sidewalk`, ...
    std::vector<std::string> oneWayUsers;
    std::vector<std::string> bidirectionalUsers;
    std::vector<Id> signs;
    std::vector<Id> lights;
    std::optional<double> speedLimit; ///< m/s: the lowest of its signs, or its own in a file from before 2020.

    [[nodiscard]] Polygon polygon() const;
    [[nodiscard]] Polyline centreLine() const;

    /// Whether `other`, the neighbour that `side` of this lanelet names, names it back on the facing side and with the
    /// same direction.
    [[nodiscard]] bool isNamedBack(const LaneletBound& side, const Lanelet& other) const;

    /// False for sidewalks and crosswalks.
    [[nodiscard]] bool isForVehicles() const;

    bool operator==(const Lanelet&) const = default;
};

struct SignElement {
    std::string code; ///< The national number, such as `274` or `R2-1`.
    std::vector<std::string> values;

    [[nodiscard]] bool isSpeedLimit() const;

    bool operator==(const SignElement&) const = default;
};

struct TrafficSign {
    Id id = 0;
    std::vector<SignElement> elements;
    std::optional<Point> position;
    bool isVirtual = false;

    /// Whether there is something to see, and a place for it.
    [[nodiscard]] bool stands() const { return position && !isVirtual && !elements.empty(); }

    bool operator==(const TrafficSign&) const = default;
};

enum class LightColour { Inactive, Red, RedYellow, Green, Yellow };

struct LightPhase {
    LightColour colour = LightColour::Inactive;
    TimeStep duration = 0;

    bool operator==(const LightPhase&) const = default;
};

struct TrafficLight {
    Id id = 0;
    std::vector<LightPhase> cycle;
    TimeStep offset = 0; ///< A step at which the cycle starts.
    std::optional<Point> position;
    std::string direction = "all"; ///< The turns that it governs: `left`, `straightRight`, ...
    bool active = true;

    [[nodiscard]] LightColour colourAt(TimeStep step) const;

    bool operator==(const TrafficLight&) const = default;
};

struct Incoming {
    Id id = 0;
    std::vector<Id> lanelets;
    std::vector<Id> successorsRight;
    std::vector<Id> successorsStraight;
    std::vector<Id> successorsLeft;
    std::optional<Id> isLeftOf;

    bool operator==(const Incoming&) const = default;
};

struct Intersection {
    Id id = 0;
    std::vector<Incoming> incomings;
    std::vector<Id> crossings;

    bool operator==(const Intersection&) const = default;
};

} // namespace egoscope

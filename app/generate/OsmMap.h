#pragma once

#include "app/generate/GeoBox.h"
#include "model/io/Files.h"
#include "model/scene/Ranges.h"

#include <vector>

namespace egoscope {

constexpr std::string_view osmCredit = "© OpenStreetMap contributors, ODbL, https://www.openstreetmap.org/copyright";

/// The values of OpenStreetMap's `highway` that cars drive on, the most important first. A link counts as its class.
constexpr std::array<std::string_view, 10> roadClasses{"motorway", "trunk",        "primary",     "secondary",
                                                       "tertiary", "unclassified", "residential", "living_street",
                                                       "service",  "track"};

struct OsmNode {
    Point position;
    bool hasSignals = false;
    bool givesWay = false; ///< It has a stop sign or a yield sign.
};

/// A road, or an unbroken piece of one.
struct OsmWay {
    Id id = 0;
    std::string_view roadClass; ///< One of `roadClasses`.
    bool isLink = false;
    bool isOneWay = false; ///< In the order of its nodes.
    bool isRoundabout = false;
    bool isUrban = false;  ///< By its tags, or by what is mapped around it.
    double speedLimit = 0; ///< In m/s: as tagged, or as is usual for such a road.
    std::vector<std::size_t> nodes;
    std::vector<std::pair<std::string, std::string>> laneTags; ///< `lanes` and the like.

    /// A main carriageway with no crossing traffic.
    bool isMotorway = false;

    [[nodiscard]] bool isRamp() const { return isLink && (roadClass == "motorway" || roadClass == "trunk"); }
};

struct TurnRule {
    Id from = 0;
    std::size_t via = 0;
    Id to = 0;
    std::string restriction; ///< `no_left_turn`, `only_straight_on`, ...
};

/// The roads of an OpenStreetMap extract.
struct OsmMap {
    std::string name; ///< Of the file or the place.
    std::string fingerprint;
    GeoProjection projection;
    Bounds area; ///< What was asked for, or else what the roads cover.
    bool drivesOnLeft = false;
    std::vector<OsmNode> nodes;
    std::vector<OsmWay> ways; ///< One or more.
    std::vector<TurnRule> turnRules;
};

[[nodiscard]] Bounds boundsOfRoads(const OsmMap& map);

/// Throws `InputError`, also when there is no road, or Overpass has noted an error in the file.
[[nodiscard]] OsmMap readOsm(const FileContent& file);

} // namespace egoscope

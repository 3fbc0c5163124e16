#pragma once

#include "app/generate/OsmMap.h"
#include "model/geometry/Path.h"

namespace egoscope::generate {

/// The speed at which the tightest bend between two stations is taken, in m/s.
[[nodiscard]] double bendSpeedOf(const Path& path, Interval stations);

/// A piece of a way with no junction in it.
struct Stretch {
    const OsmWay* way = nullptr;
    std::vector<std::size_t> nodes;
    bool givesWay = false; ///< It has a sign that says so.
    int bendPart = 0;      ///< From 1, for the parts of one with a tight bend.
};

struct Stretches {
    std::vector<OsmNode> nodes; ///< The map's, and then new ones.
    std::vector<Stretch> all;
};

/// The roads of some classes, cut off at the map's area, with their corners rounded. One with a tight bend is in parts
/// of about 100 m, so that it need not be slow as a whole.
[[nodiscard]] Stretches stretchesOf(const OsmMap& map, std::span<const std::string_view> classes);

} // namespace egoscope::generate

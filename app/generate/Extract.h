#pragma once

#include "app/generate/OsmMap.h"

namespace egoscope::generate {

/// The part of a map that goes to `netconvert`.
struct Extract {
    FileContent file;
    std::vector<const OsmWay*> ways; ///< What each of the file's ways is a piece of. Their ids count from 1.
};

/// The roads of some classes, cut off at the map's area, with their corners rounded and a speed limit each.
[[nodiscard]] Extract extractOf(const OsmMap& map, std::span<const std::string_view> classes);

} // namespace egoscope::generate

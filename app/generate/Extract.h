#pragma once

#include "app/generate/OsmMap.h"

namespace egoscope::generate {

/// The part of a map that goes to `netconvert`.
struct Extract {
    FileContent file;
    FileContent types;               ///< Of its ways: their right of way, and their lanes where no tag gives them.
    std::vector<const OsmWay*> ways; ///< What each of the file's ways is a piece of. Their ids count from 1.
};

[[nodiscard]] Extract extractOf(const OsmMap& map, std::span<const std::string_view> classes);

} // namespace egoscope::generate

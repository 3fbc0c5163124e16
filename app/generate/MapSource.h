#pragma once

#include "app/generate/OsmMap.h"
#include "planner/Progress.h"

#include <optional>

namespace egoscope {

constexpr double mostSquareKilometres = 100;

/// `EGOSCOPE_NOMINATIM_URL` and `EGOSCOPE_OVERPASS_URL`, or else the public services.
[[nodiscard]] std::string defaultNominatim();
[[nodiscard]] std::string defaultOverpass();

/// A file, a place or a box. A box may also go with a file, and is then the area to use of it.
struct MapSource {
    std::filesystem::path file;
    std::string place;
    std::optional<GeoBox> box;
    double size = 600; ///< The side of the box around a place, in metres.
    std::string nominatim = defaultNominatim();
    std::string overpass = defaultOverpass();
};

/// Asks the web only for a place, or a box with no file, and only what it has not cached. It blocks, and may wait for
/// its turn under the services' rules. What it waits for or has found goes to `progress.onOutput`. Throws `InputError`
/// or `Cancelled`.
[[nodiscard]] OsmMap loadMap(const MapSource& source, const Progress& progress = {});

} // namespace egoscope

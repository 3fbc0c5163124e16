#include "app/drawing/PathPieces.h"

namespace egoscope {

Polyline stretchOf(const Path& path, Interval stations)
{
    const std::vector<double>& all = path.stations();
    Polyline points{path.pointAt(stations.low)};
    for (auto inner = std::ranges::upper_bound(all, stations.low); inner != all.end() && *inner < stations.high;
         ++inner)
        points.push_back(path.points()[inner - all.begin()]);
    points.push_back(path.pointAt(stations.high));
    return points;
}

int pieceCount(const Path& path, double spacing)
{
    constexpr double mostPieces = 2000;
    return int(std::clamp(std::round(path.length() / spacing), 1.0, mostPieces));
}

} // namespace egoscope

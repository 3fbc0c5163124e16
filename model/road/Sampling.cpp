#include "model/road/Sampling.h"

namespace egoscope {

std::vector<double> stationsBetween(double from, double to)
{
    const int count = int(std::clamp(std::ceil((to - from) / sampleSpacing), 1.0, double{maxSamples}));
    std::vector<double> stations;
    for (int i = 0; i <= count; ++i)
        stations.push_back(std::lerp(from, to, double(i) / count));
    return stations;
}

std::optional<Interval> stretchInside(const Path& path, Interval stations, const Region& region)
{
    const Bounds bounds = boundsOf(region);
    std::optional<Interval> stretch;
    for (const double station : stationsBetween(stations.low, std::max(stations.low, stations.high))) {
        const Point point = path.pointAt(station);
        if (bounds.meets(Bounds::around(point)) && contains(region, point))
            stretch = {stretch ? stretch->low : station, station};
        else if (stretch)
            break;
    }
    return stretch;
}

} // namespace egoscope

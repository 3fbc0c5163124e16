#include "app/generate/DrivingSide.h"

#include "model/geometry/Polygon.h"

namespace egoscope {
namespace {

/// In degrees east and north. Coasts are generous, and land borders may be off by some tens of kilometres.
const std::vector<Polyline>& leftHandRegions()
{
    static const std::vector<Polyline> regions{
        // The British Isles, the Channel Islands, Malta and Cyprus.
        {{-11, 51}, {-6, 49.7}, {0.9, 50.5}, {2.2, 51.5}, {2.2, 53}, {0, 61.2}, {-3, 61}, {-11, 56}},
        {{-2.8, 49.1}, {-1.95, 49.1}, {-2.1, 49.8}, {-2.8, 49.8}},
        {{14.1, 35.7}, {14.7, 35.7}, {14.7, 36.2}, {14.1, 36.2}},
        {{32, 34.4}, {34.8, 34.4}, {34.8, 35.8}, {32, 35.4}},
        // Japan, Hong Kong and Macau.
        {{123.5, 24},
         {132, 24},
         {146, 36},
         {146, 44},
         {141.5, 45.7},
         {139, 43},
         {132, 36.5},
         {129.1, 34.7},
         {128, 32.5}},
        {{113.82, 22.15}, {114.5, 22.15}, {114.4, 22.55}, {114.1, 22.53}, {113.85, 22.42}},
        {{113.53, 22.1}, {113.6, 22.1}, {113.6, 22.215}, {113.53, 22.215}},
        // From Pakistan to Bangladesh, and Sri Lanka.
        {{61.6, 24.5},
         {72, 0},
         {83, 5},
         {92.3, 20.7},
         {93.3, 22.8},
         {97, 28},
         {88, 28},
         {81, 30.3},
         {78, 35.5},
         {74.5, 37},
         {71.5, 36},
         {71, 34},
         {69.3, 31.9},
         {66.3, 30.9},
         {66.2, 29.8},
         {61, 29.8},
         {63.2, 27}},
        // Thailand.
        {{97.6, 19},
         {100, 20.4},
         {101.2, 19.5},
         {101, 17.6},
         {102.6, 17.9},
         {104, 18.2},
         {105.6, 15.6},
         {105.2, 14.4},
         {102.9, 14.2},
         {102.4, 13.4},
         {102.9, 11.6},
         {102.5, 6},
         {98, 6},
         {98.3, 9.6},
         {99.6, 11.8},
         {98.3, 15},
         {98.6, 16.7}},
        // From Malaysia and Indonesia to Australia and New Zealand, without New Caledonia and Vanuatu.
        {{94.5, 6.3},
         {118, 7.3},
         {119.5, 4.6},
         {128, 4.6},
         {163, -4},
         {162, -26},
         {180, -26},
         {180, -50},
         {110, -45},
         {104, -8}},
        // Southern and eastern Africa.
        {{11.5, -17.3}, {22, -17.6},  {22, -13},    {24, -11},   {28.9, -13.3}, {28.5, -9},  {30.6, -8.2}, {29.5, -4.6},
         {30.9, -3},    {30.7, -1.1}, {29.6, -1.4}, {29.9, 1},   {31.2, 2.2},   {30.9, 3.6}, {35, 4.7},    {39, 3.5},
         {41.8, 4},     {41, 2.7},    {41, -1},     {41.5, -15}, {33, -35.5},   {17, -35.5}},
        // Mauritius, Jamaica, the Bahamas, from Grenada to Saint Lucia, Trinidad and Tobago, and Guyana with Suriname.
        {{57.2, -20.6}, {57.9, -20.6}, {57.9, -19.9}, {57.2, -19.9}},
        {{-78.5, 17.6}, {-76, 17.6}, {-76, 18.6}, {-78.5, 18.6}},
        {{-79.4, 24}, {-73, 21}, {-71, 21}, {-77, 27.3}, {-79.2, 27}},
        {{-62, 11.9}, {-59.3, 11.9}, {-59.3, 14.2}, {-62, 14.2}},
        {{-61.8, 10}, {-60.4, 10}, {-60.4, 11.4}, {-61.75, 10.9}},
        {{-59.8, 8.3}, {-61, 6}, {-59.7, 4}, {-59.5, 1.5}, {-54.4, 2.3}, {-54.05, 5.5}, {-54, 6.3}},
        // Dominica, Saint Kitts to Antigua, the Virgin and the Cayman Islands, Bermuda, the Seychelles, Fiji, and
        // Tonga with Samoa.
        {{-61.6, 15.1}, {-61.1, 15.1}, {-61.1, 15.7}, {-61.6, 15.7}},
        {{-62.9, 16.6}, {-61.6, 16.6}, {-61.6, 17.8}, {-62.9, 17.45}},
        {{-65.1, 17.6}, {-64.2, 17.6}, {-64.2, 18.8}, {-65.1, 18.8}},
        {{-81.5, 19.2}, {-79.6, 19.2}, {-79.6, 19.8}, {-81.5, 19.8}},
        {{-65, 32.2}, {-64.6, 32.2}, {-64.6, 32.5}, {-65, 32.5}},
        {{55, -5}, {56, -5}, {56, -4}, {55, -4}},
        {{176.5, -19.5}, {180, -19.5}, {180, -16}, {176.5, -16}},
        {{-176, -22}, {-171.2, -22}, {-171.2, -13.3}, {-176, -13.3}},
    };
    return regions;
}

} // namespace

bool drivesOnLeft(const OsmMap& map)
{
    constexpr double nearby = 2000;
    double turning = 0;
    for (const OsmWay& way : map.ways) {
        const auto at = [&](std::size_t i) { return map.nodes[way.nodes[i]].position; };
        for (std::size_t i = 2; way.isRoundabout && map.area.distanceTo(at(0)) < nearby && i < way.nodes.size(); ++i)
            turning += wrapAngle(headingOf(at(i) - at(i - 1)) - headingOf(at(i - 1) - at(i - 2)));
    }
    if (std::abs(turning) > std::numbers::pi / 2)
        return turning < 0;
    const GeoPoint centre = map.projection.toGeo(map.area.centre());
    return std::ranges::any_of(leftHandRegions(), [centre](const Polyline& outline) {
        return Polygon(outline).encloses({centre.longitude, centre.latitude});
    });
}

} // namespace egoscope

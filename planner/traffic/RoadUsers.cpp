#include "planner/traffic/RoadUsers.h"

#include <algorithm>
#include <array>

namespace egoscope::traffic {

std::span<const Style> styles()
{
    static constexpr std::array all{
        Style{"balanced", {2.5, 4.5, 1.2, 2.0}, 1.00, 0.3, 0.5, 0.5, 0.7},
        Style{"eco", {1.2, 2.5, 1.8, 3.0}, 0.95, 0.1, 0.8, 0.1, 0.9},
        Style{"emergency", {4.0, 6.0, 0.5, 1.0}, 1.30, 0.8, 0.0, 1.0, 0.2},
        Style{"cautious", {1.5, 3.0, 2.0, 4.0}, 0.95, 0.1, 0.9, 0.2, 0.8},
        Style{"aggressive", {3.0, 5.0, 0.8, 1.5}, 1.05, 0.7, 0.0, 1.0, 0.3},
        Style{"speeder", {2.5, 4.5, 1.0, 2.0}, 1.10, 0.4, 0.5, 0.5, 0.6},
    };
    return all;
}

std::span<const Kind> kinds()
{
    static constexpr std::array all{
        Kind{"car", 60, 5, 10, 8, 4.5, 1.8, 33, {1.2, 4.5, 1, 2.5}},
        Kind{"truck", 36, 3, 8, 6, 12, 2.4, 25, {0.8, 4.5, 1, 3}},
        Kind{"bus", 36, 3, 8, 6, 15, 2.5, 20, {0.6, 4, 1, 3}},
        Kind{"motorcycle", 60, 6, 9, 8, 2.2, 0.9, 33, {2.5, 4.5, 1, 2.5}},
        Kind{"bicycle", 14, 2, 5, 5, 1.8, 0.6, 5, {1, 3, 1, 1}},
        Kind{"pedestrian", 7, 4, 5, 8, 0.6, 0.6, 1.4, {2, 3, 0.5, 0.5}},
    };
    return all;
}

const Kind& kindOf(std::string_view type)
{
    const auto found = std::ranges::find(kinds(), type, &Kind::type);
    return found == kinds().end() ? kinds().front() : *found;
}

} // namespace egoscope::traffic

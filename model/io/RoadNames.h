#pragma once

#include <array>
#include <string_view>

/// How files spell the enumerations of `Road.h`, in their order.
namespace egoscope {

constexpr std::array<std::string_view, 12> markingNames{"unknown",      "no_marking",   "dashed",      "solid",
                                                        "broad_dashed", "broad_solid",  "solid_solid", "dashed_dashed",
                                                        "solid_dashed", "dashed_solid", "curb",        "lowered_curb"};

constexpr std::array<std::string_view, 5> colourNames{"inactive", "red", "redYellow", "green", "yellow"};

} // namespace egoscope

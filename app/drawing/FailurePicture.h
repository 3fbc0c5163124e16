#pragma once

#include "app/drawing/Replay.h"

namespace egoscope {

constexpr int failurePictureWidth = 480;
constexpr int failurePictureHeight = 270;

/// The ego and its surroundings at the first failure, or else at the end, as an SVG document of a few kilobytes. Unlike
/// the window's export it needs no fonts and no display, and leaves out all that is out of sight.
[[nodiscard]] std::string failurePicture(const Replay& replay);

} // namespace egoscope

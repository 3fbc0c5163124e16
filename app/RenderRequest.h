#pragma once

#include "model/scene/Ranges.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace egoscope {

/// What `render` is asked for.
struct RenderRequest {
    std::filesystem::path target;
    std::filesystem::path output;  ///< Its extension names the format.
    std::filesystem::path compare; ///< A solution or trace of the same scenario to overlay.
    std::optional<TimeStep> step;  ///< Of a picture.
    std::optional<TimeStep> from;  ///< Of a video.
    std::optional<TimeStep> to;
    double speed = 1;
    int width = 1600;
    int height = 900;
    std::string view = "follow"; ///< Or `heading-up`, `run`, `map`.
    std::string theme = "dark";
    std::vector<std::string> show; ///< Names of layers.
    std::vector<std::string> hide;
    bool coloursByRank = false;
};

} // namespace egoscope

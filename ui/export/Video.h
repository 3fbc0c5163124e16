#pragma once

#include "planner/Progress.h"
#include "ui/export/Shot.h"

/// Each returns the bytes of a file, or throws `InputError` or `Cancelled`.
namespace egoscope {

constexpr std::size_t maxVideoFrames = 20'000;

/// The steps that a video shows: each one, or every few where that would be over 50 a second. The last is always there.
struct Frames {
    explicit Frames(const Shot& shot);

    std::vector<TimeStep> steps;
    double seconds = 0; ///< For each.
};

/// It rests on its last frame for a second, and repeats.
[[nodiscard]] std::string encodeGif(const Shot& shot, const Progress& progress);

/// Through the program `ffmpeg`.
[[nodiscard]] std::string encodeMp4(const Shot& shot, const Progress& progress);

} // namespace egoscope

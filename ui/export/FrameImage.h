#pragma once

#include "app/drawing/Replay.h"

#include <QImage>

namespace egoscope {

/// The map around the ego at one step, with a caption. By default that is the first failure, or else the first step.
/// Throws `InputError` for a step outside the run, or a size that there is no memory for.
[[nodiscard]] QImage renderFrame(const Replay& replay, QSize size, std::optional<TimeStep> step = {});

/// Throws `InputError`, and has then replaced nothing.
void writePng(const QImage& image, const std::filesystem::path& path);

} // namespace egoscope

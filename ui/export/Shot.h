#pragma once

#include "app/drawing/Stage.h"
#include "ui/map/Camera.h"

#include <QImage>

namespace egoscope {

/// What a picture or a video shows.
struct Shot {
    Stage stage;
    QSize pixels;
    double density = 1; ///< Pixels to one of the window's, which sets the size of text and lines.
    TimeStep step = 0;  ///< Of a picture.
    Camera camera;      ///< At that step.
    Following following = Following::Nothing;
    StepRange steps;  ///< Of a video.
    double speed = 1; ///< As a multiple of real time.

    [[nodiscard]] QSizeF size() const { return QSizeF(pixels) / density; }
};

/// The map at a step, captioned with the badge, the time and the scenario's id. Safe on any thread. Throws `InputError`
/// when there is no memory for it.
[[nodiscard]] QImage renderFrame(const Shot& shot, TimeStep step);

/// The same picture as an SVG document.
[[nodiscard]] std::string renderSvg(const Shot& shot, TimeStep step);

} // namespace egoscope

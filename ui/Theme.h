#pragma once

#include "app/drawing/Drawing.h"
#include "model/run/Verdict.h"

#include <QColor>
#include <QFont>
#include <QIcon>

/// The look of the window, and how the map's colours come out in it.
namespace egoscope::theme {

enum class Scheme { Dark, Light };

/// For the functions below. It is all that a picture needs.
void choose(Scheme scheme);

/// Chooses, and sets the application's style, palette and icon.
void apply(Scheme scheme);

/// One of `resources/icons`, without its extension. It follows the scheme.
[[nodiscard]] QIcon icon(const QString& name);

[[nodiscard]] QColor colourOf(Colour colour);

/// Reads well on the window's background, and under the palette's base colour.
[[nodiscard]] QColor colourOf(Status status);

/// A sign that tells the statuses apart without colour.
[[nodiscard]] QString symbolOf(Status status);

/// For findings, which are neither a pass nor a failure.
[[nodiscard]] QColor findingColour();

/// The application's font, at a multiple of its size.
[[nodiscard]] QFont font(double scale, QFont::Weight weight = QFont::Normal);

/// For a program's output.
[[nodiscard]] QFont fixedFont();

} // namespace egoscope::theme

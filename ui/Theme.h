#pragma once

#include "app/drawing/Drawing.h"
#include "model/run/Verdict.h"

#include <QColor>
#include <QFont>
#include <QIcon>

/// The look of the window around the map.
namespace egoscope::theme {

/// Sets the application's style, palette and icon.
void apply();

/// One of `resources/icons`, without its extension.
[[nodiscard]] QIcon icon(const QString& name);

[[nodiscard]] QColor colourOf(Colour colour);

/// Reads well on the window's background, and under dark text.
[[nodiscard]] QColor colourOf(Status status);

/// For findings, which are neither a pass nor a failure.
[[nodiscard]] QColor findingColour();

/// The application's font, at a multiple of its size.
[[nodiscard]] QFont font(double scale, QFont::Weight weight = QFont::Normal);

} // namespace egoscope::theme

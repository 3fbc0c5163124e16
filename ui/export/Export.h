#pragma once

#include "app/RenderRequest.h"
#include "planner/Progress.h"
#include "ui/export/Shot.h"

namespace egoscope {

/// Writes the format that the extension names. Throws `InputError` or `Cancelled`, and has then replaced nothing.
void exportShot(const Shot& shot, const std::filesystem::path& path, const Progress& progress = {});

/// Opens the request's runs and aims the camera. Throws `InputError` for what cannot be shown.
[[nodiscard]] Shot shotOf(const RenderRequest& request);

} // namespace egoscope

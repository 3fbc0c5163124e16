#pragma once

#include "app/import/Element.h"
#include "app/import/Network.h"

namespace egoscope::openx {

/// It has one lane or more. Adds a line to `notices` for each kind of thing that is not carried over.
[[nodiscard]] Network readOpenDrive(Sources& sources, FileContent file, std::vector<std::string>& notices);

} // namespace egoscope::openx

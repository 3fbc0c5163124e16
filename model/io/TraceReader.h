#pragma once

#include "model/io/Files.h"
#include "model/run/Trace.h"

namespace egoscope {

/// Reads a drawtonomy planning trace, deriving absent headings. Throws `InputError`.
[[nodiscard]] Trace readTrace(const FileContent& file);

} // namespace egoscope

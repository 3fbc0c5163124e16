#pragma once

#include "model/io/Files.h"
#include "model/run/Verdict.h"

namespace egoscope {

/// Reads a drawtonomy verdict from any tool, with whichever checks it holds. Throws `InputError`.
[[nodiscard]] Verdict readVerdict(const FileContent& file);

} // namespace egoscope

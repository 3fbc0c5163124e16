#pragma once

#include "app/batch/Summary.h"

namespace egoscope {

/// Writes `report.html`: one file with no script, that asks for nothing else.
void writeHtmlReport(const std::filesystem::path& batch, const BatchRecord& record, std::span<const Summary> summaries);

} // namespace egoscope
